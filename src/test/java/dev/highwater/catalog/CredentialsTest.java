package dev.highwater.catalog;

import static dev.highwater.testing.StorageProxy.answer;
import static dev.highwater.testing.StorageProxy.error;
import static dev.highwater.testing.StorageProxy.hangUp;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.definition.SourceDefinition;
import dev.highwater.definition.StoredJson;
import dev.highwater.storage.Storage;
import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.StorageProxy;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.node.ObjectNode;

/** Sources in the cloud as definitions. Only those whose endpoint is this test's own server get a table. */
@ExtendWith(OutputCaptureExtension.class)
class CredentialsTest extends ServiceTest {

    private static final String SECRET = "TopSecret123";
    private static final String SAS = "auth: {type: 'sas', token: 'sv=1&sig=" + SECRET + "'}";
    private static final String AZURE = "type: 'adls', account: 'a', container: 'c', ";

    private final StorageProxy server = new StorageProxy(error(403, "AuthenticationFailed"));
    private final String here = AZURE + "endpoint: '" + server.address() + "', ";

    @Autowired
    private Catalog catalog;

    @Autowired
    private LoggingSystem logging;

    @AfterEach
    void closeServer() throws IOException {
        server.close();
        logging.setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.WARN);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            token        | type: 'adls', account: 'a', container: 'c', path: 'p', auth: {type: 'sas'}
            key          | type: 'azureBlob', account: 'a', container: 'c', auth: {type: 'accountKey'}
            clientSecret | type: 'adls', account: 'a', container: 'c', auth: {type: 'servicePrincipal', tenantId: 't', clientId: 'c'}
            secret       | type: 's3', bucket: 'b', region: 'eu-west-1', auth: {type: 'accessKey', id: 'i'}
            """)
    void aSecretIsWriteOnlyAndStoredEncrypted(String field, String storage) {
        ObjectNode shown = sourceDefinition("name: '%s', storage: {%s}".formatted(schema, storage));
        ObjectNode sent = shown.deepCopy();
        sent.withObject("storage").withObject("auth").put(field, SECRET);
        assertThat(api.put(source, shown).problem(400, "INVALID_REQUEST")).containsExactly("storage.auth." + field);
        api.delete(source).expect(204);

        assertThat(api.post("/sources", sent).expect(201)).isEqualTo(shown);
        List<String> row = storedRow();

        assertThat(api.get(source)).isEqualTo(shown);
        assertThat(api.all("/sources", 100)).contains(shown);
        assertThat(api.put(source, sent).expect(200)).isEqualTo(shown);
        assertThat(api.put(source, shown).expect(200)).isEqualTo(shown);
        assertThat(storedRow()).as("neither PUT has written").isEqualTo(row);
        assertThat(row.toString()).contains("v1:").doesNotContain(SECRET);
        assertThat(StoredJson.read(sent.toString(), SourceDefinition.class)
                        .storage()
                        .auth()
                        .toString())
                .doesNotContain(SECRET);
    }

    @Test
    void aSecretIsKeptUntilItIsReplacedAndShowsInNoETag() {
        String eTag = put(here + SAS).header("ETag");
        define("");

        put(here + "path: 'moved', auth: {type: 'sas'}").expect(200);
        assertThat(signatureInUse()).isEqualTo(SECRET);

        assertThat(put(here + "auth: {type: 'sas', token: 'sig=next'}").header("ETag"))
                .isEqualTo(eTag);
        assertThat(signatureInUse()).isEqualTo("next");
    }

    @ParameterizedTest
    @ValueSource(strings = {"account: 'other'", "account: 'a', endpoint: 'http://127.0.0.1:1/a'"})
    void aSecretDoesNotFollowToAnotherEndpointOrAccount(String change) {
        put(AZURE + SAS).expect(200);

        assertThat(put("type: 'adls', container: 'c', auth: {type: 'sas'}, " + change)
                        .problem(400, "INVALID_REQUEST"))
                .containsExactly("storage.auth.token");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            account       | type: 'adls', account: 'example.net/', container: 'c', auth: {type: 'ambient'}
            container     | type: 'adls', account: 'a', container: '../c', auth: {type: 'ambient'}
            endpoint      | type: 'adls', account: 'a', container: 'c', endpoint: 'https://example.net', auth: {type: 'ambient'}
            endpoint      | type: 'adls', account: 'a', container: 'c', endpoint: 'http://127.0.0.1:1', auth: {type: 'ambient'}
            endpoint      | type: 'adls', account: 'a', container: 'c', endpoint: 'https://127.0.0.1/?sig=TopSecret123', auth: {type: 'ambient'}
            auth.tenantId | type: 'adls', account: 'a', container: 'c', auth: {type: 'servicePrincipal', tenantId: '../t', clientId: 'c', clientSecret: 's'}
            auth.type     | type: 'adls', account: 'a', container: 'c', auth: {type: 'accessKey'}
            auth          | type: 'adls', account: 'a', container: 'c'
            region        | type: 's3', bucket: 'b', region: 'example.net/', auth: {type: 'ambient'}
            region        | type: 's3', bucket: 'b', region: 'elb', auth: {type: 'ambient'}
            bucket        | type: 's3', bucket: 'example.net/b', region: 'eu-west-1', auth: {type: 'ambient'}
            bucket        | type: 's3', bucket: 'b--usw2-az1--x-s3', region: 'eu-west-1', auth: {type: 'ambient'}
            path          | type: 's3', bucket: 'b', region: 'eu-west-1', path: '../p', auth: {type: 'ambient'}
            account       | type: 's3', bucket: 'b', region: 'eu-west-1', account: 'a', auth: {type: 'ambient'}
            auth.secret   | type: 's3', bucket: 'b', region: 'eu-west-1', auth: {type: 'ambient', secret: 'TopSecret123'}
            """)
    void aFaultIsNamedAndNotQuoted(String field, String storage) {
        Api.Answer answer = put(storage);

        assertThat(answer.problem(400, "INVALID_REQUEST")).containsExactly("storage." + field);
        assertThat(answer.body()).doesNotContain(SECRET);
    }

    @Test
    void theHostIsCheckedAgainAtUse() {
        put(here + SAS).expect(200);
        define("");

        sql("update highwater.source set definition = replace(definition, '127.0.0.1', 'localhost') where name = '%s'"
                .formatted(schema));

        failure("HOST_NOT_ALLOWED", "");
        assertThat(server.takeRequests()).isEmpty();
    }

    @Test
    void aSecretUnderAnotherKeyIsAClearErrorThatAPutMends() {
        put(here + SAS).expect(200);
        define("");
        sql("update highwater.source set sealed_secret = 'v1:%s' where name = '%s'".formatted("A".repeat(60), schema));

        assertThat(failure("WRONG_SECRET_KEY", "").path("message").stringValue())
                .contains("HIGHWATER_SECRET_KEY");

        put(here + SAS).expect(200);
        assertThat(signatureInUse()).isEqualTo(SECRET);
    }

    @Test
    void aClientLastsUntilItsStorageChanges() {
        put(here + SAS).expect(200);
        Storage first = catalog.lakeOf(catalog.source(schema)).storage();

        put(here + SAS).expect(200);
        assertThat(catalog.lakeOf(catalog.source(schema)).storage()).isSameAs(first);

        put(here + "path: 'p', " + SAS).expect(200);
        assertThat(catalog.lakeOf(catalog.source(schema)).storage()).isNotSameAs(first);
    }

    @Test
    void aSasIsInNoErrorAndNoLog(CapturedOutput output) {
        logging.setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.DEBUG);
        put(here + SAS).expect(200);
        define("");

        failure("CREDENTIALS_REJECTED", "");
        server.fromNowOn(
                answer(400, "<Error><Message>sig=" + SECRET + "</Message></Error>", "x-ms-error-code: sig=" + SECRET));
        failure("STORAGE_REFUSED", "");
        server.fromNowOn(hangUp());
        failure("STORAGE_ERROR", "");

        assertThat(server.takeRequests()).allMatch(request -> request.line().contains(SECRET));
        assertThat(api.get(source + "/refreshes").toString() + status()).doesNotContain(SECRET);
        assertThat(output.getAll().lines())
                .anyMatch(line -> line.contains("DEBUG"))
                .noneMatch(line -> line.contains(SECRET));
    }

    private Api.Answer put(String storage) {
        return api.put(source, sourceDefinition("storage: {" + storage + "}"));
    }

    private String signatureInUse() {
        server.takeRequests();
        failure("CREDENTIALS_REJECTED", "");
        return server.takeRequests().get(0).parameter("sig");
    }

    private List<String> storedRow() {
        return query("select concat(xmin, s) from highwater.source s where name = '" + schema + "'");
    }
}
