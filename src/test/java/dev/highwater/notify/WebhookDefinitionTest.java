package dev.highwater.notify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.definition.SigningKey;
import dev.highwater.storage.AllowedHosts;
import dev.highwater.testing.Api;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class WebhookDefinitionTest extends WebhookTest {

    @Test
    void signsTheExampleOfTheReferenceLibraries() {
        SigningKey key = SigningKey.of("whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw").orElseThrow();

        assertThat(key.sign("msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330, "{\"test\": 2432232314}"))
                .isEqualTo("v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=");
    }

    @Test
    void theSecretIsNeitherShownNorStoredInTheClear() {
        Api.Answer saved = put(hook(receiver.url(), "events: ['refresh.failed']"));

        JsonNode shown = Api.json("[{url: '%s', events: ['refresh.failed']}]".formatted(receiver.url()));
        assertThat(saved.expect(200).path("webhooks")).isEqualTo(shown);
        assertThat(api.get(source).path("webhooks")).isEqualTo(shown);
        assertThat(query("""
                select cast(w as text) from highwater.webhook w
                union all select cast(s as text) from highwater.source s
                union all select cast(e as text) from highwater.edit e"""))
                .anyMatch(row -> row.contains(receiver.url()))
                .noneMatch(row -> row.contains(SECRET.substring("whsec_".length())) || row.contains(KEY));
    }

    @Test
    void aPutWithoutTheSecretKeepsItAndOneWithAnotherReplacesIt() throws GeneralSecurityException {
        subscribe(hook(receiver.url(), "events: ['refresh.failed']"));
        subscribe(hook(receiver.url() + "/first", "events: ['source.stale']"), "{url: '%s'}".formatted(receiver.url()));
        load("");
        assertSigned(receiver.await(1), KEY);

        subscribe("{url: '%s', secret: 'a secret in plain text'}".formatted(receiver.url()));
        refresh();
        assertSigned(receiver.await(2), "a secret in plain text");
    }

    @Test
    void aPutThatChangesNothingWritesNothing() {
        String versions = "select xmin from highwater.webhook where url = '%s'".formatted(receiver.url());
        subscribe(hook(receiver.url(), ""));
        List<String> before = query(versions);

        subscribe(hook(receiver.url(), ""));
        api.put(source, api.get(source)).expect(200);

        assertThat(query(versions)).hasSize(1).isEqualTo(before);
    }

    @Test
    void aChangedUrlNeedsTheSecretAgain() {
        subscribe(hook(receiver.url(), ""));

        assertThat(refusedFields("{url: '%s/other'}".formatted(receiver.url()))).containsExactly("webhooks[0].secret");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://unlisted.invalid/hook",
                "ftp://127.0.0.1/hook",
                "http://user:password@127.0.0.1/hook",
                "http://127.0.0.1/hook#password",
                "http://127.0.0.1/pass word",
                "http://127.0.0.1/caf\u00e9",
                "http://127.0.0.1:70000/hook",
                "/hook",
                ""
            })
    void refusesAUrl(String url) {
        // For an event that never comes, so that nothing would be sent even if the URL were taken.
        Api.Answer answer = put(hook(url, "events: ['verify.failed']"));

        assertThat(answer.problem(400, "INVALID_REQUEST")).containsExactly("webhooks[0].url");
        assertThat(answer.body()).doesNotContain("password");
    }

    @Test
    void aStorageDomainIsAWebhookHostOnlyIfItIsListed() {
        URI storage = URI.create("https://a.blob.core.windows.net/hook");

        assertThat(new AllowedHosts(List.of()).names(storage)).isFalse();
        assertThat(new AllowedHosts(List.of(storage.getHost())).names(storage)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "too-short", "whsec_c2hvcnQ=", "whsec_this is not Base64, though long enough"})
    void refusesASecret(String secret) {
        assertThat(refusedFields("{url: '%s', secret: '%s'}".formatted(receiver.url(), secret)))
                .containsExactly("webhooks[0].secret");
    }

    @Test
    void listsEveryFaultAtItsPlace() {
        assertThat(refusedFields(
                        "null",
                        "{}",
                        hook(receiver.url(), "events: []"),
                        hook(receiver.url(), "events: ['refresh.failed', 'refresh.began']")))
                .containsExactlyInAnyOrder(
                        "webhooks[0]",
                        "webhooks[1].url",
                        "webhooks[1].secret",
                        "webhooks[2].events",
                        "webhooks[3].url",
                        "webhooks[3].events[1]");
        assertThat(refusedFields(IntStream.range(0, 11)
                        .mapToObj(number -> hook(receiver.url() + number, ""))
                        .toArray(String[]::new)))
                .containsExactly("webhooks");
    }

    @Test
    void aSourceCanBeCreatedAndDeletedWithItsWebhooks() {
        String stored = "select id from highwater.webhook where url = '%s'".formatted(receiver.url());
        api.delete(source).expect(204);

        put(hook(receiver.url(), "")).expect(201);
        assertThat(query(stored)).hasSize(1);

        api.delete(source).expect(204);
        assertThat(query(stored)).isEmpty();
    }

    private Api.Answer put(String... hooks) {
        return api.put(source, sourceDefinition("webhooks: [" + String.join(", ", hooks) + "]"));
    }

    private List<String> refusedFields(String... hooks) {
        return put(hooks).problem(400, "INVALID_REQUEST");
    }
}
