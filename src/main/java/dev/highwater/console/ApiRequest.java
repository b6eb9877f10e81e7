package dev.highwater.console;

import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;
import tools.jackson.databind.json.JsonMapper;

/**
 * The request to the API that a form stands for.
 *
 * @param route below {@code /api/v1}, with its query encoded
 * @param body is shown as JSON, so it must hold no secret
 */
public record ApiRequest(
        String purpose,
        String method,
        String route,
        @Nullable Object body) {

    /** A command for a POSIX shell. */
    public String curl() {
        String address = ServletUriComponentsBuilder.fromCurrentContextPath().toUriString();
        String call = "curl -X %s %s \\\n  -H \"Authorization: Bearer $TOKEN\""
                .formatted(method, quoted(address + "/api/v1" + route));
        return body == null
                ? call
                : call + " \\\n  -H 'Content-Type: application/json' \\\n  -d "
                        + quoted(JsonMapper.shared()
                                .writerWithDefaultPrettyPrinter()
                                .writeValueAsString(body));
    }

    /** The answer to the fragment {@code liveRequest}. */
    public ModelAndView fragment() {
        return new ModelAndView("console/parts :: command").addObject("call", this);
    }

    private static String quoted(String word) {
        return "'" + word.replace("'", "'\\''") + "'";
    }
}
