package dev.highwater.notify;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.Waiting;
import java.security.GeneralSecurityException;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterEach;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

/** The running service and a receiver. Tests do the chores themselves, too, as a second instance would. */
abstract class WebhookTest extends ServiceTest {

    static final String KEY = "the 32 bytes of this test's key.";
    static final String SECRET = "whsec_" + Base64.getEncoder().encodeToString(KEY.getBytes(UTF_8));

    final Receiver receiver = new Receiver();

    @Autowired
    Announcer announcer;

    @Autowired
    Courier courier;

    @AfterEach
    void closeReceiver() {
        receiver.close();
    }

    static String hook(String url, String moreFields) {
        return "{url: '%s', secret: '%s'%s}".formatted(url, SECRET, moreFields.isEmpty() ? "" : ", " + moreFields);
    }

    void subscribe(String... hooks) {
        api.put(source, sourceDefinition("webhooks: [" + String.join(", ", hooks) + "]"))
                .expect(200);
    }

    /** Defines {@code t} and loads a row into it. */
    void load(String fields) {
        full("a.csv", "1,one,2024-01-01T00:00:00Z");
        define(fields);
        refresh();
        catchUp();
    }

    void catchUp() {
        Waiting.until(
                () -> {
                    announcer.announceRefreshes();
                    return query("""
                            select r.id from highwater.refresh r join highwater.source s on s.id = r.source_id
                            where not announced and s.name = '%s'""".formatted(schema));
                },
                List::isEmpty);
        announcer.announceStaleness();
        courier.sendDue();
    }

    /** Newest first. */
    List<JsonNode> deliveries() {
        return api.all(source + "/deliveries", 2);
    }

    /** The newest delivery, once this attempt at it has been recorded. */
    JsonNode afterAttempt(int number) {
        courier.sendDue();
        Waiting.until(
                () -> query("""
                        select attempts from highwater.delivery where id = '%s' and lease_until is null""".formatted(deliveries().get(0).path("id").stringValue())),
                List.of(Integer.toString(number))::equals);
        return deliveries().get(0);
    }

    /** Checks the signature as a receiver would. */
    static void assertSigned(Receiver.Request request, String key) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
        String signed = request.header("webhook-id") + "." + request.header("webhook-timestamp") + "." + request.body();
        assertThat(request.header("webhook-signature"))
                .isEqualTo("v1," + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8))));
    }
}
