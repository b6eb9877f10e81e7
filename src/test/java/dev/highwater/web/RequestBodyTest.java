package dev.highwater.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RequestBodyTest extends HttpTest {

    private static final int MAX_BYTES = 1 << 20;

    @Test
    void bindsEveryKindOfValueAndKeepsNumbersExact() {
        String form = """
                {"name":"é😀","on":true,"size":5,"share":2.5,"transform":"emptyToNull","allow":["EMPTY_SOURCE"],\
                "default":[1.500,0.1234567890123456789012,null],"parts":[{"name":null,"type":"guid"}]}""";
        assertThat(post(PROBE, form).body()).isEqualTo(form);
    }

    @Test
    void listsEveryFault() {
        Answer answer = post(PROBE, """
                {"nmae": 1, "name": 5, "on": "true", "size": "5", "share": "2", "transform": "TRIM", "allow": "x",
                 "default": {"a": ["\\u0000", 1e999999]},
                 "parts": [null, 7, {"name": "\\ud800", "\\u0000": 1}]}""");
        answer.problem(400, "INVALID_REQUEST");
        assertThat(answer.errors())
                .containsExactly(
                        "nmae is not a known field; known here: name, on, size, share, transform, allow, default, parts",
                        "name must be a string",
                        "on must be true or false",
                        "size must be an integer",
                        "share must be a number",
                        "transform must be one of trim, lower, upper, emptyToNull, stripNul, hash",
                        "allow must be an array",
                        "default.a[0] must not contain U+0000 or half of a surrogate pair",
                        "default.a[1] is out of range",
                        "parts[0] must not be null",
                        "parts[1] must be an object",
                        "parts[2].? is not a known field; known here: name, type",
                        "parts[2].name must not contain U+0000 or half of a surrogate pair");
    }

    @Test
    void neverRoundsANumberToFit() {
        assertThat(post(PROBE, "{\"size\": 2147483648, \"share\": 1e400}").errors())
                .containsExactly("size is out of range", "share is out of range");
        assertThat(post(PROBE, "{\"size\": 1.5}").errors()).containsExactly("size must be an integer");
    }

    @Test
    void bindsTheRestAndKeepsIndexes() {
        Answer answer = post(PROBE + "/rest", """
                {"name": 5, "size": 3, "parts": [7, {"name": "b", "type": "text"}]}""");
        assertThat(answer.body()).isEqualTo("""
                {"size":3,"parts":[null,{"name":"b","type":null}]}""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"name": hunter2}             | not valid JSON, near line 1
            {"name": "a"                  | not valid JSON
            {"share": 1e99999999999}      | not valid JSON
            {"name": "a", "name": "b"}    | a field twice
            {"default": {"a":{},"a":{}}}  | a field twice
            {} {}                         | goes on after
            []                            | must be a JSON object
            null                          | must be a JSON object
            ' '                           | must be a JSON object
            ''                            | is missing
            """)
    void refusesWhatIsNotOneJsonObject(String body, String cause) {
        assertThat(post(PROBE, body).problem(400, "INVALID_REQUEST"))
                .contains(cause)
                .doesNotContain("hunter2");
    }

    @Test
    void readsOnlyValidText() {
        byte[] latin = "{\"name\":\"é\"}".getBytes(StandardCharsets.ISO_8859_1);
        assertThat(post(PROBE, BodyPublishers.ofByteArray(latin)).problem(400, "INVALID_REQUEST"))
                .contains("UTF-8");
        assertThat(post(PROBE, "\uFEFF{}").body()).isEqualTo("{}");
    }

    @Test
    void limitsTheSizeAlsoOfAChunkedBody() {
        String largest = "{}" + " ".repeat(MAX_BYTES - 2);
        assertThat(post(PROBE, largest).status()).isEqualTo(200);
        post(PROBE, largest + " ").problem(413, "LIMIT_EXCEEDED");
        post(PROBE, BodyPublishers.ofInputStream(() -> new ByteArrayInputStream((largest + " ").getBytes(UTF_8))))
                .problem(413, "LIMIT_EXCEEDED");
    }

    @Test
    void limitsNesting() {
        IntFunction<String> nested = depth -> "{\"default\":" + "[".repeat(depth - 1) + "]".repeat(depth - 1) + "}";
        assertThat(post(PROBE, nested.apply(200)).status()).isEqualTo(200);
        assertThat(post(PROBE, nested.apply(201)).problem(400, "LIMIT_EXCEEDED"))
                .contains("nested over 200");
    }

    @Test
    void anEmptyOptionalBodyIsAbsentWhateverItsType() {
        String optional = PROBE + "/optional";
        assertThat(post(optional, "").body()).isEqualTo("true");
        assertThat(send(request(optional).POST(BodyPublishers.noBody())).body()).isEqualTo("true");
        assertThat(send(request(optional)
                                .header("Content-Type", "application/x-www-form-urlencoded")
                                .POST(BodyPublishers.noBody()))
                        .body())
                .isEqualTo("true");
        assertThat(post(optional, "{}").body()).isEqualTo("false");
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/x-www-form-urlencoded", "text/plain", "multipart/form-data", "nonsense"})
    void asksForJson(String type) {
        Answer answer =
                send(request(PROBE).header("Content-Type", type).POST(BodyPublishers.ofString("{\"name\":\"a\"}")));
        assertThat(answer.problem(415, "UNSUPPORTED_MEDIA_TYPE")).contains("Content-Type: application/json");
    }
}
