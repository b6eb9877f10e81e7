package dev.highwater.web;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;

/** An error answer as RFC 9457 has it. The type is left at its default, since {@code code} tells problems apart. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(description = "An error, as RFC 9457 describes. Programs should go by its code.")
public record Problem(
        String title,
        int status,
        ErrorCode code,
        String detail,

        @Schema(description = "The path of the request.") @Nullable
        String instance,

        @Schema(description = "Whether the same request may succeed later.")
        boolean retryable,

        @Schema(description = "Every invalid field.") @Nullable
        List<Violations.Violation> errors,

        @Nullable String relativePath,
        @Nullable Long line,
        @Nullable String column) {

    static final String SEND_JSON = "The body must be JSON, sent with the header Content-Type: application/json.";
    static final String FORM_TOO_LARGE = "The form is over the limit that HIGHWATER_LIMITS_MAX_BODY_BYTES sets.";
    static final String SEE_LOG = "Highwater failed to answer this request. The cause is in its log.";

    private static final String RETRY_AFTER_SECONDS = "5";

    static Problem of(HighwaterException exception, @Nullable String path) {
        List<Violations.Violation> errors = exception instanceof Violations.Refusal refusal
                        && !refusal.violations().isEmpty()
                ? refusal.violations()
                : null;
        return of(statusOf(exception), exception.failure(), errors, path);
    }

    /** For errors that come from the server or the framework, with a status and no code. */
    static Problem of(HttpStatus status, String detail, @Nullable String path) {
        return of(status, Failure.of(codeOf(status), detail), null, path);
    }

    private static Problem of(
            HttpStatus status, Failure failure, @Nullable List<Violations.Violation> errors, @Nullable String path) {
        return new Problem(
                status.getReasonPhrase(),
                status.value(),
                failure.code(),
                failure.message(),
                path,
                failure.retryable(),
                errors,
                failure.relativePath(),
                failure.line(),
                failure.column());
    }

    /** The media type is set here, so that a problem is sent whatever the client accepts. */
    ResponseEntity<Problem> toResponse(HttpHeaders headers) {
        return ResponseEntity.status(status)
                .headers(headers)
                .headers(own -> {
                    if (code == ErrorCode.SERVICE_BUSY) {
                        own.set(HttpHeaders.RETRY_AFTER, RETRY_AFTER_SECONDS);
                    }
                })
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(this);
    }

    private static HttpStatus statusOf(HighwaterException exception) {
        if (exception instanceof BodyReader.TooLarge) {
            return HttpStatus.CONTENT_TOO_LARGE;
        }
        ErrorCode code = exception.failure().code();
        return switch (code.category()) {
            case INVALID -> statusOfInvalid(code);
            case MISSING -> HttpStatus.NOT_FOUND;
            case GONE -> HttpStatus.GONE;
            case STALE -> HttpStatus.PRECONDITION_FAILED;
            case CONFLICT -> HttpStatus.CONFLICT;
            case DATA ->
                exception instanceof Violations.Refusal ? HttpStatus.BAD_REQUEST : HttpStatus.UNPROCESSABLE_CONTENT;
            case TRANSIENT ->
                code == ErrorCode.SERVICE_BUSY ? HttpStatus.TOO_MANY_REQUESTS : HttpStatus.SERVICE_UNAVAILABLE;
            case INTERNAL -> HttpStatus.INTERNAL_SERVER_ERROR;
        };
    }

    private static HttpStatus statusOfInvalid(ErrorCode code) {
        return switch (code) {
            case UNAUTHORIZED -> HttpStatus.UNAUTHORIZED;
            case FORBIDDEN -> HttpStatus.FORBIDDEN;
            case UNSUPPORTED_MEDIA_TYPE -> HttpStatus.UNSUPPORTED_MEDIA_TYPE;
            default -> HttpStatus.BAD_REQUEST;
        };
    }

    private static ErrorCode codeOf(HttpStatus status) {
        return switch (status) {
            case UNAUTHORIZED -> ErrorCode.UNAUTHORIZED;
            case FORBIDDEN -> ErrorCode.FORBIDDEN;
            case NOT_FOUND -> ErrorCode.NOT_FOUND;
            case METHOD_NOT_ALLOWED -> ErrorCode.METHOD_NOT_ALLOWED;
            case NOT_ACCEPTABLE -> ErrorCode.NOT_ACCEPTABLE;
            case CONTENT_TOO_LARGE -> ErrorCode.LIMIT_EXCEEDED;
            case UNSUPPORTED_MEDIA_TYPE -> ErrorCode.UNSUPPORTED_MEDIA_TYPE;
            default -> status.is4xxClientError() ? ErrorCode.INVALID_REQUEST : ErrorCode.INTERNAL_ERROR;
        };
    }
}
