package dev.highwater.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest.BodyPublishers;
import org.junit.jupiter.api.Test;

class FormTest extends HttpTest {

    @Test
    void aFormMayHaveFieldsForEveryColumnOfAWideTable() {
        assertThat(submit("/fields", "field=a&".repeat(18_000)).body()).isEqualTo("18000");
    }

    @Test
    void aFormHasTheLimitOfABody() {
        Answer answer = submit("/fields", "field=" + "a".repeat(1 << 20));

        assertThat(answer.problem(413, "LIMIT_EXCEEDED")).contains("HIGHWATER_LIMITS_MAX_BODY_BYTES");
    }

    @Test
    void aRouteThatTakesJsonTakesNoForm() {
        submit("", "name=a").problem(415, "UNSUPPORTED_MEDIA_TYPE");
    }

    private Answer submit(String path, String form) {
        return send(request(PROBE + path)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(form)));
    }
}
