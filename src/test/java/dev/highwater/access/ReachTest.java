package dev.highwater.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

/** An admin of some sources runs those, and cannot get at more. */
class ReachTest extends ServiceTest {

    private Api owner;

    @BeforeEach
    void createToken() {
        owner = api.withToken("name: 'owner', scopes: ['admin'], sources: ['%1$s', '%1$s_new']".formatted(schema));
    }

    @Test
    void runsItsOwnSource() {
        full("a.csv", "1,a,2024-01-01");

        owner.put(source, sourceDefinition("partitionedCompute: {maxParallelism: 1}"))
                .expect(200);
        owner.put(table, definition("")).expect(201);
        owner.awaitEnd(
                owner.post(source + "/refreshes", "{}").expect(202).path("id").stringValue());

        assertThat(owner.get(table + "/rows").path("items")).hasSize(1);
        assertThat(Api.texts(owner.get("/sources?limit=1").path("items"), "name"))
                .containsExactly(schema);
        assertThat(Api.texts(owner.get("/usage").path("items"), "source")).containsExactly(schema);
    }

    @Test
    void cannotMoveItsSourceOverOthersFolders() {
        ObjectNode moved = sourceDefinition("");
        moved.withObject("storage").put("path", lake.getParent().toString());

        owner.put(source, moved).problem(403, "FORBIDDEN");

        assertThat(api.get(source).at("/storage/path").stringValue()).isEqualTo(lake.toString());
    }

    @Test
    void mayRenewASecretButNotUseItOrTheHostsIdentityElsewhere() {
        String key = "type: 'accessKey', id: 'id'";
        api.put(source, bucket("own", key + ", secret: 'first'")).expect(200);

        owner.put(source, bucket("own", key + ", secret: 'second'")).expect(200);
        owner.put(source, bucket("others", key)).problem(403, "FORBIDDEN");
        owner.put(source, bucket("own", "type: 'ambient'")).problem(403, "FORBIDDEN");
    }

    @Test
    void cannotCreateASourceEvenUnderOneOfItsNames() {
        owner.post("/sources", sourceDefinition("name: '%s_new'".formatted(schema)))
                .problem(403, "FORBIDDEN");
        owner.put(source + "_new", sourceDefinition("")).problem(403, "FORBIDDEN");

        api.call("GET", source + "_new", null).problem(404, "NOT_FOUND");
    }

    @Test
    void cannotLeaveItsFolder() {
        owner.call("GET", source + "/browse?path=..", null).expect(400);
        owner.post(source + "/discover", "{path: '..'}").expect(400);
        ObjectNode outside = definition("input: {type: 'hourly', root: '../s1/t', format: 'csv'}");
        owner.post(source + "/preview", outside).expect(400);
        owner.put(table, outside).expect(400);
    }

    @Test
    void cannotMakeItselfAnotherToken() {
        owner.post("/tokens", "{name: 'wider', scopes: ['admin']}").problem(403, "FORBIDDEN");
        owner.post("/tokens", "{name: 'spare', scopes: ['admin'], sources: ['%s']}".formatted(schema))
                .problem(403, "FORBIDDEN");
    }

    /** The source has no tables, so nothing calls the endpoint. */
    private ObjectNode bucket(String name, String auth) {
        return sourceDefinition("storage: {type: 's3', endpoint: 'http://127.0.0.1:%d', bucket: '%s', auth: {%s}}"
                .formatted(api.port(), name, auth));
    }
}
