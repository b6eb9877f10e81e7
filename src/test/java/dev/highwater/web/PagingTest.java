package dev.highwater.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class PagingTest extends HttpTest {

    private static final String LETTERS = PROBE + "/letters";

    @Test
    void theCursorLeadsThroughTheListAndEndsWithIt() {
        JsonNode first = get(LETTERS + "?limit=2").json();
        assertThat(first.path("items").valueStream().map(JsonNode::stringValue)).containsExactly("a", "b \"/,");
        assertThat(get(LETTERS + "?limit=2&cursor=" + first.path("next").stringValue())
                        .body())
                .isEqualTo("{\"items\":[\"c\",\"é\"],\"next\":null}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1001", "-1", "ten", "99999999999", ""})
    void refusesALimitOutOfRange(String limit) {
        assertThat(get(LETTERS + "?limit=" + limit).errors())
                .containsExactly("limit must be an integer from 1 to 1000");
    }

    @ParameterizedTest
    @ValueSource(strings = {"no json", "[]", "[1]", "[null]", "{\"a\":\"b\"}", "[\"\\u0000\"]"})
    void refusesACursorThatItDidNotGive(String content) {
        Answer answer = get(LETTERS + "?cursor=" + Base64.getUrlEncoder().encodeToString(content.getBytes(UTF_8)));
        assertThat(answer.problem(400, "INVALID_REQUEST")).startsWith("cursor ");
    }
}
