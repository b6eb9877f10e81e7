package dev.highwater.web;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.Causes;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Violations;
import dev.highwater.model.WireName;
import dev.highwater.store.sql.DatabaseErrors;
import jakarta.servlet.http.HttpServletRequest;
import java.util.regex.Pattern;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.security.web.firewall.RequestRejectedException;
import org.springframework.util.ClassUtils;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Words any exception of a route for its caller, whether as JSON or on a page. */
public final class Problems {

    private static final Logger log = LoggerFactory.getLogger(Problems.class);

    /** A time beyond PostgreSQL's range, or byte 0 in a text. */
    private static final Pattern BAD_VALUE = Pattern.compile("2200[789]|22021");

    private Problems() {}

    /** What is not the caller's fault goes to the log, and the problem shows none of its internals. */
    public static Problem of(Exception exception, HttpServletRequest request) {
        String path = request.getRequestURI();
        HighwaterException known = exception instanceof HighwaterException own ? own : badInput(exception);
        if (known == null
                && exception instanceof ErrorResponse refusal
                && refusal.getStatusCode().is4xxClientError()) {
            return Problem.of(HttpStatus.valueOf(refusal.getStatusCode().value()), explain(refusal, request), path);
        }
        if (known == null) {
            known = ofDatabase(exception, request);
        }
        if (known == null || known.failure().code().category() == ErrorCode.Category.INTERNAL) {
            log.error("{} {} failed", request.getMethod(), path, exception);
        }
        return known == null
                ? Problem.of(HttpStatus.INTERNAL_SERVER_ERROR, Problem.SEE_LOG, path)
                : Problem.of(known, path);
    }

    private static @Nullable HighwaterException badInput(Exception exception) {
        if (exception instanceof MethodArgumentTypeMismatchException wrong) {
            return Violations.refusal(
                    wrong.getName(), expectation(wrong.getParameter().getParameterType()));
        } else if (exception instanceof MissingServletRequestParameterException missing) {
            return Violations.refusal(missing.getParameterName(), "is required");
        } else if (exception instanceof HttpMessageNotReadableException) {
            return invalid("The body is missing or was cut off. This route needs a JSON object.");
        } else if (exception instanceof InvalidParameterException form
                && form.getErrorCode() == HttpStatus.CONTENT_TOO_LARGE.value()) {
            return new BodyReader.TooLarge(Problem.FORM_TOO_LARGE);
        } else if (exception instanceof InvalidParameterException || exception instanceof RequestRejectedException) {
            // Both are thrown only when a route first looks at the parameter or header.
            return invalid("A parameter or header is not properly encoded, or holds a control character.");
        }
        return null;
    }

    private static @Nullable HighwaterException ofDatabase(Exception exception, HttpServletRequest request) {
        if (DatabaseErrors.isBusy(exception)) {
            return new HighwaterException(
                    ErrorCode.TABLE_BUSY,
                    "A refresh of the table is committing. Try again when it has ended, or cancel it.");
        }
        if (DatabaseErrors.hasState(exception, BAD_VALUE)) {
            return invalid("A parameter or the cursor holds a value that is out of range.");
        }
        if (!DatabaseErrors.isOutage(exception)) {
            return DatabaseErrors.within(exception)
                    .filter(error -> error.failure().code() == ErrorCode.DISK_FULL)
                    .orElse(null);
        }
        log.warn(
                "{} {} found no database: {}",
                request.getMethod(),
                request.getRequestURI(),
                Causes.innermost(exception).getMessage());
        return new HighwaterException(
                ErrorCode.DATABASE_UNAVAILABLE, "The database is not available. Try again shortly.");
    }

    private static HighwaterException invalid(String message) {
        return new HighwaterException(ErrorCode.INVALID_REQUEST, message);
    }

    private static String explain(ErrorResponse refusal, HttpServletRequest request) {
        return switch (HttpStatus.valueOf(refusal.getStatusCode().value())) {
            case NOT_FOUND -> "There is no such route. They are all listed at /swagger-ui.html.";
            case METHOD_NOT_ALLOWED ->
                "This route does not take %s, only %s."
                        .formatted(request.getMethod(), refusal.getHeaders().getFirst(HttpHeaders.ALLOW));
            case NOT_ACCEPTABLE -> "Answers are JSON: let the Accept header allow application/json.";
            case UNSUPPORTED_MEDIA_TYPE -> Problem.SEND_JSON;
            default -> requireNonNullElse(refusal.getBody().getDetail(), "The request is not valid.");
        };
    }

    private static String expectation(Class<?> declared) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(declared);
        if (type == Boolean.class) {
            return "must be true or false";
        } else if (type == Integer.class || type == Long.class) {
            return "must be an integer";
        } else if (type.isEnum()) {
            return "must be one of " + String.join(", ", WireName.allOf(type));
        }
        return "is not a valid " + type.getSimpleName();
    }
}
