package dev.highwater.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.Writer;
import org.apache.catalina.connector.Request;
import org.apache.catalina.connector.Response;
import org.apache.catalina.valves.ErrorReportValve;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes a {@link Problem} in place of Tomcat's error page, for requests that never reach a route: those that Tomcat
 * cannot parse, and those that a filter refuses with {@code sendError}, whose message becomes the detail.
 */
final class ProblemValve extends ErrorReportValve {

    private static final String MALFORMED = "The path or a header is malformed, or too long. A path must not hold "
            + "an empty segment, a dot segment, a semicolon, or an encoded slash, backslash or percent sign.";

    @Override
    protected void report(Request request, Response response, @Nullable Throwable thrown) {
        HttpStatus status = HttpStatus.resolve(response.getStatus());
        if (status == null || !status.isError() || response.getContentWritten() > 0 || !response.setErrorReported()) {
            return;
        }
        Problem problem = Problem.of(status, detail(status, response.getMessage()), request.getRequestURI());
        response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        response.setCharacterEncoding(UTF_8);
        try {
            Writer writer = response.getReporter();
            if (writer != null) {
                writer.write(JsonMapper.shared().writeValueAsString(problem));
                response.finishResponse();
            }
        } catch (IOException clientLeft) {
            // Nobody is there to answer.
        }
    }

    private static String detail(HttpStatus status, @Nullable String message) {
        if (status == HttpStatus.INTERNAL_SERVER_ERROR) {
            return Problem.SEE_LOG;
        } else if (status == HttpStatus.BAD_REQUEST) {
            return MALFORMED;
        } else if (status == HttpStatus.CONTENT_TOO_LARGE) {
            return Problem.FORM_TOO_LARGE;
        }
        return message != null && !message.isBlank() ? message : status.getReasonPhrase() + ".";
    }
}
