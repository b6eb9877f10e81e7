package dev.highwater.catalog;

import static dev.highwater.testing.MockCatalog.SECRET;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.testing.Api;
import dev.highwater.testing.MockCatalog;
import dev.highwater.testing.ServiceTest;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.node.ObjectNode;

class IcebergCatalogDefinitionTest extends ServiceTest {

    private static final String BEARER = "type: 'bearer', token: '" + SECRET + "'";
    private static final String CLIENT = "type: 'clientCredentials', clientId: 'highwater'";
    private static final String CLIENT_AND_SECRET = CLIENT + ", clientSecret: '" + SECRET + "'";

    private final MockCatalog server = new MockCatalog();

    @Autowired
    private Catalog catalog;

    @AfterEach
    void closeServer() {
        server.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            token        | type: 'bearer'
            clientSecret | type: 'clientCredentials', clientId: 'highwater', scope: 'PRINCIPAL_ROLE:ALL'
            """)
    void aSecretIsWriteOnlyStoredEncryptedAndKept(String field, String auth) {
        server.requireNewToken(401);
        ObjectNode shown = sourceDefinition("name: '%s', %s".formatted(schema, server.definition(auth)));
        ObjectNode sent = shown.deepCopy();
        sent.withObject("/icebergCatalog/auth").put(field, SECRET);
        assertThat(api.put(source, shown).problem(400, "INVALID_REQUEST"))
                .containsExactly("icebergCatalog.auth." + field);

        assertThat(api.put(source, sent).expect(200)).isEqualTo(shown);
        String row = storedRow();
        api.put(source, sent).expect(200);
        api.put(source, shown).expect(200);

        assertThat(api.get(source)).isEqualTo(shown);
        assertThat(storedRow()).isEqualTo(row).contains("v1:").doesNotContain(SECRET);
        shown.withObject("icebergCatalog").put("warehouse", "other");
        api.put(source, shown).expect(200);
        askCatalog();

        put("").expect(200);
        assertThat(storedRow()).doesNotContain("v1:");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            clientSecret | uri: '$/other', auth: {type: 'clientCredentials', clientId: 'highwater', tokenEndpoint: '$/v1/oauth/tokens'}
            clientSecret | uri: '$', auth: {type: 'clientCredentials', clientId: 'highwater', tokenEndpoint: '$/other'}
            clientSecret | uri: '$', auth: {type: 'clientCredentials', clientId: 'other'}
            token        | uri: '$', auth: {type: 'bearer'}
            """)
    void aKeptSecretDoesNotFollowToAnotherAddressOrUse(String field, String changed) {
        put(server.definition(CLIENT_AND_SECRET)).expect(200);

        assertThat(putCatalog(changed).problem(400, "INVALID_REQUEST")).containsExactly("icebergCatalog.auth." + field);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            uri                | warehouse: 'w'
            uri                | uri: 'https://catalog.example'
            uri                | uri: 'https://s3.amazonaws.com'
            uri                | uri: '$?token=TopSecret'
            uri                | uri: '$/../admin'
            warehouse          | uri: '$', warehouse: ''
            auth.type          | uri: '$', auth: {token: 'TopSecret'}
            auth.token         | uri: '$', auth: {type: 'none', token: 'TopSecret'}
            auth.token         | uri: '$', auth: {type: 'bearer', token: 'Bearer TopSecret'}
            auth.scope         | uri: '$', auth: {type: 'bearer', token: 'TopSecret', scope: 'all'}
            auth.clientId      | uri: '$', auth: {type: 'clientCredentials', clientSecret: 'TopSecret'}
            auth.clientSecret  | uri: '$', auth: {type: 'clientCredentials', clientId: 'c', clientSecret: ' '}
            auth.tokenEndpoint | uri: '$', auth: {type: 'clientCredentials', clientId: 'c', clientSecret: 'TopSecret', tokenEndpoint: 'https://login.example/token'}
            """)
    void aFaultIsRefusedAtItsFieldWithoutQuotingIt(String field, String fields) {
        Api.Answer answer = putCatalog(fields);

        assertThat(answer.problem(400, "INVALID_REQUEST")).containsExactly("icebergCatalog." + field);
        assertThat(answer.body()).doesNotContain("TopSecret");
        assertThat(server.takeRequests()).isEmpty();
    }

    @Test
    void aLimitedTokenMayReplaceTheSecretAndNothingElse() {
        Api limited = api.withToken("name: '%1$s', scopes: ['admin'], sources: ['%1$s']".formatted(schema));
        limited.put(source, sourceDefinition(server.definition(""))).problem(403, "FORBIDDEN");
        put(server.definition("type: 'bearer', token: 'old'")).expect(200);
        askCatalog();

        ObjectNode otherWarehouse = sourceDefinition(server.definition(BEARER));
        otherWarehouse.withObject("icebergCatalog").put("warehouse", "other");
        limited.put(source, otherWarehouse).problem(403, "FORBIDDEN");
        limited.put(source, sourceDefinition(server.definition(CLIENT_AND_SECRET)))
                .problem(403, "FORBIDDEN");
        limited.put(source, sourceDefinition("")).problem(403, "FORBIDDEN");

        limited.put(source, sourceDefinition(server.definition(BEARER))).expect(200);
        server.requireNewToken(401);
        askCatalog();
    }

    @Test
    void aSecretThatCannotBeDecryptedStopsOnlyWhatNeedsTheCatalog() {
        put(server.definition(BEARER)).expect(200);
        sql("update highwater.source set sealed_catalog_secret = 'v1:other' where name = '" + schema + "'");
        full("a.csv", "1,a,2024-03-01T00:00:00Z");
        define("");

        refresh();

        assertThat(rows()).containsExactly("1=a");
        assertThatThrownBy(this::askCatalog).hasMessageContaining("HIGHWATER_SECRET_KEY");
        assertThat(server.takeRequests()).isEmpty();
    }

    private void askCatalog() {
        assertThat(requireNonNull(catalog.lakeOf(catalog.source(schema)).catalog())
                        .namespacesIn(List.of())
                        .isWhole())
                .isTrue();
    }

    private Api.Answer put(String fields) {
        return api.put(source, sourceDefinition(fields));
    }

    /** {@code $} stands for the catalog's address. */
    private Api.Answer putCatalog(String fields) {
        return put("icebergCatalog: {" + fields.replace("$", server.uri().toString()) + "}");
    }

    private String storedRow() {
        return query("select concat(xmin, s) from highwater.source s where name = '" + schema + "'")
                .get(0);
    }
}
