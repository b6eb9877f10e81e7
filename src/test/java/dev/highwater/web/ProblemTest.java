package dev.highwater.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemTest extends HttpTest {

    @ParameterizedTest
    @CsvSource({
        "PATH_NOT_ALLOWED, 400, false",
        "NOT_FOUND, 404, false",
        "PRECONDITION_FAILED, 412, false",
        "TARGET_EXISTS, 409, false",
        "BAD_ROW, 422, false",
        "STORAGE_ERROR, 503, true",
        "DATABASE_ERROR, 500, false"
    })
    void aFailureKeepsItsCodeAndPlace(String code, int status, boolean retryable) {
        Answer answer = get(PROBE + "/failure?code=" + code);
        assertThat(answer.problem(status, code)).isEqualTo("a.csv, line 3, column ts: is wrong");
        assertThat(answer.body())
                .contains(
                        "\"relativePath\":\"a.csv\"", "\"line\":3", "\"column\":\"ts\"", "\"retryable\":" + retryable);
    }

    @Test
    void unknownRoutesAndMethods() {
        get("/api/v1/nothing").problem(404, "NOT_FOUND");
        get("/actuator/env").problem(404, "NOT_FOUND");
        Answer answer = send(request(PROBE + "/stamp").DELETE());
        assertThat(answer.problem(405, "METHOD_NOT_ALLOWED")).contains("only GET");
        assertThat(answer.header("Allow")).isEqualTo("GET");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/html", "application/yaml", "nonsense"})
    void answersAreOnlyJson(String accept) {
        send(request(PROBE + "/stamp").header("Accept", accept)).problem(406, "NOT_ACCEPTABLE");
    }

    @Test
    void aWrongParameterIsNamed() {
        assertThat(get(PROBE + "/stamp?loud=very").errors()).containsExactly("loud must be true or false");
        assertThat(get(PROBE + "/failure").errors()).containsExactly("code is required");
    }

    @ParameterizedTest
    @ValueSource(strings = {"//stamp", "/stamp;a=b", "/../probe/stamp", "/a%2Fb", "/a%00", "/stamp?loud=%ff"})
    void aMalformedAddressIsAProblemToo(String path) {
        get(PROBE + path).problem(400, "INVALID_REQUEST");
    }

    @Test
    void aBugShowsNoInternals() {
        Answer answer = get(PROBE + "/bug");
        answer.problem(500, "INTERNAL_ERROR");
        assertThat(answer.body()).doesNotContain("internal matter", "Exception");
    }

    @Test
    void anOutageOfTheDatabaseCanBeRetried() {
        Answer answer = get(PROBE + "/outage");
        answer.problem(503, "DATABASE_UNAVAILABLE");
        assertThat(answer.body()).contains("\"retryable\":true").doesNotContain("127.0.0.1");
    }
}
