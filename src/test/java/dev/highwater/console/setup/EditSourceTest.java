package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.AzureLake;
import dev.highwater.testing.S3Lake;
import dev.highwater.testing.StorageProxy;
import dev.highwater.testing.TestLake;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class EditSourceTest extends FormsTest {

    private static final String SECRET = "TopSecret123";

    private final StorageProxy server = new StorageProxy(StorageProxy.error(403, "AuthenticationFailed"));

    @AfterEach
    void closeServer() throws IOException {
        server.close();
    }

    @Test
    void anUntouchedFormChangesNothingAndAnEditKeepsTheRest() {
        String hook =
                "webhooks: [{url: '%s/hook', secret: 'whsec_%s'}]".formatted(server.address(), "c2VjcmV0".repeat(4));
        ObjectNode before = (ObjectNode) api.put(
                        source,
                        sourceDefinition(
                                "schedule: {enabled: false, cron: '5 * * * *', timeZone: 'UTC'}, partitionedCompute: {enabled: true}, "
                                        + hook))
                .expect(200);
        int edits = api.all(source + "/edits", 100).size();

        Tab tab = open(source + "/edit").next().next();
        assertThat(tab.text()).contains("Nothing has changed");
        tab.next();
        assertThat(api.get(source)).isEqualTo(before);
        assertThat(api.all(source + "/edits", 100)).hasSize(edits);

        open(source + "/edit")
                .next()
                .type("partitionedCompute.maxParallelism", "5")
                .next()
                .next();
        before.withObject("partitionedCompute").put("maxParallelism", 5);
        assertThat(api.get(source)).isEqualTo(before);
    }

    @Test
    void aConcurrentEditIsNeitherOverwrittenNorCostsWhatWasTyped() {
        Tab tab = open(source + "/edit")
                .next()
                .type("partitionedCompute.maxParallelism", "5")
                .next();
        Tab duplicate = new Tab(visitor, tab.address());
        ObjectNode theirs =
                (ObjectNode) api.put(source, sourceDefinition("schedule: {enabled: false, lookback: 'P7D'}"))
                        .expect(200);

        assertThat(tab.next().text()).contains("someone has changed the schedule");
        assertThat(api.get(source)).isEqualTo(theirs);
        duplicate.post(duplicate.address(), "go", "next").expect(412);

        tab.next();
        theirs.withObject("partitionedCompute").put("maxParallelism", 5);
        assertThat(api.get(source)).isEqualTo(theirs);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            token        | type: 'adls', account: 'a', container: 'c', path: 'p', auth: {type: 'sas'}
            key          | type: 'azureBlob', account: 'a', container: 'c', auth: {type: 'accountKey'}
            clientSecret | type: 'adls', account: 'a', container: 'c', auth: {type: 'servicePrincipal', tenantId: 't', clientId: 'c'}
                         | type: 'azureBlob', account: 'a', container: 'c', auth: {type: 'ambient', clientId: 'c'}
            secret       | type: 's3', bucket: 'b', region: 'eu-west-1', auth: {type: 'accessKey', id: 'i'}
                         | type: 's3', bucket: 'b', region: 'eu-west-1', auth: {type: 'ambient'}
            """)
    void everyWayOfSigningInIsSavedWithoutItsSecretComingBack(String secretField, String fields) {
        JsonNode storage = Api.json("{" + fields + "}");
        Tab tab = typeInto(open(source + "/edit"), "storage", storage);
        if (secretField != null) {
            assertThat(tab.next().noteAt("storage.auth." + secretField)).contains("is required");
            tab.type("storage.auth." + secretField, SECRET);
        }

        List<String> pages = List.of(
                tab.html(),
                tab.next().html(),
                tab.press("storage").html(),
                tab.press("save").html());
        assertThat(tab.text().contains("\"<secret>\"")).isEqualTo(secretField != null);
        tab.next();

        assertThat(pages).noneMatch(page -> page.contains(SECRET));
        assertThat(api.get(source).path("storage")).isEqualTo(storage);
    }

    @Test
    void aStoredSecretGoesOnlyWhereTheApiWouldSendIt() {
        api.put(
                        source,
                        sourceDefinition(
                                "storage: {type: 'adls', account: 'a', container: 'c', endpoint: '%s', auth: {type: 'sas', token: 'sv=1&sig=%s'}}"
                                        .formatted(server.address(), SECRET)))
                .expect(200);

        Tab tab = open(source + "/edit")
                .type("storage.auth.token", "half typ")
                .reload()
                .press("test");
        assertThat(tab.text()).contains("Not connected").doesNotContain(SECRET);
        assertThat(server.takeRequests()).isNotEmpty().allMatch(request -> SECRET.equals(request.parameter("sig")));

        assertThat(tab.type("storage.account", "b").press("test").noteAt("storage.auth.token"))
                .contains("must be sent again");
        tab.type("storage.endpoint", server.address().replace("127.0.0.1", "localhost"), "storage.auth.token", "sig=x");
        assertThat(tab.press("test").noteAt("storage.endpoint")).contains("HIGHWATER_ALLOWED_HOSTS");
        assertThat(tab.type("storage.endpoint", server.address() + "?sig=" + SECRET)
                        .press("test")
                        .html())
                .doesNotContain(SECRET);
        assertThat(server.takeRequests()).isEmpty();
    }

    @Tag("external")
    @ParameterizedTest
    @ValueSource(strings = {"azureBlob", "adls", "s3"})
    void aNewSourceInTheCloudIsBrowsedPreviewedAndLoaded(String type) {
        TestLake cloud = type.equals("s3") ? new S3Lake() : type.equals("adls") ? AzureLake.adls() : AzureLake.blob();
        cloud.put("t/FullData/a.csv", "id,v,ts\n1,one," + TS + "\n");

        Tab tab = typeInto(open("/new-source").type("name", fresh), "storage", cloud.definition());
        assertThat(tab.press("test").text()).contains("Connected. It holds t");
        assertThat(tab.next().next().next().preview().text()).contains("1 one");
        saveUnscheduled(tab.next());

        awaitLoad(freshRoute);
        assertThat(query("select v from " + fresh + ".t")).containsExactly("one");
    }

    private static Tab typeInto(Tab tab, String field, JsonNode value) {
        value.properties().forEach(part -> typeInto(tab, field + "." + part.getKey(), part.getValue()));
        return value.isObject() ? tab : tab.type(field, value.stringValue());
    }
}
