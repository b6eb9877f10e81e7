package dev.highwater.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ApiDocumentTest extends HttpTest {

    private JsonNode document;

    @BeforeEach
    void fetch() {
        document = get("/v3/api-docs").json();
    }

    @Test
    void showsBodiesAsTheyAreSent() {
        assertThat(document.path("paths")
                        .path(PROBE)
                        .at("/post/requestBody/content/application~1json/schema/$ref")
                        .asString())
                .isEqualTo("#/components/schemas/Form");
        JsonNode form = document.at("/components/schemas/Form/properties");
        assertThat(form.at("/transform/enum").toString()).contains("\"emptyToNull\"");
        assertThat(form.path("default").propertyNames()).containsExactly("description");
        assertThat(document.at("/components/schemas").propertyNames())
                .noneMatch(name -> name.matches("Submitted.*|Violations|JsonNode|PageRequest"));
    }

    @Test
    void showsPagingAndProblems() {
        JsonNode list = document.path("paths").path(PROBE + "/letters").path("get");
        assertThat(list.path("parameters").findValuesAsString("name")).containsExactly("limit", "cursor");
        assertThat(list.at("/responses/4XX/content").has("application/problem+json"))
                .isTrue();
        assertThat(document.at("/components/schemas/Problem/properties").propertyNames())
                .contains("code", "errors");
    }

    @Test
    void showsTheVersionsOfAKeyBesideItsState() {
        assertThat(document.at("/components/schemas/ExplainedKey/properties").propertyNames())
                .contains("state", "versions", "versionsOmitted");
    }

    @Test
    void everyReferenceResolves() {
        assertThat(document.findValuesAsString("$ref"))
                .isNotEmpty()
                .allSatisfy(reference -> assertThat(
                                document.at(reference.substring(1)).isObject())
                        .as(reference)
                        .isTrue());
    }

    @Test
    void offersToSendTheToken() {
        assertThat(document.at("/components/securitySchemes/token/scheme").stringValue())
                .isEqualTo("bearer");
        assertThat(document.at("/security/0").has("token")).isTrue();
    }
}
