package dev.highwater.web;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.table.ErrorCode;
import dev.highwater.table.HighwaterException;
import dev.highwater.table.Violations;
import jakarta.servlet.http.HttpServletRequest;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.security.web.firewall.RequestRejectedException;
import org.springframework.util.ClassUtils;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.MissingServletRequestParameterException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

/** Answers every exception of a route with a {@link Problem}. */
@RestControllerAdvice
class ProblemAdvice {

    private static final Logger log = LoggerFactory.getLogger(ProblemAdvice.class);

    /** SQL states: a failed connection, too many of them, and a server that is stopping or starting. */
    private static final Pattern UNAVAILABLE = Pattern.compile("08...|53300|57P0[123]");

    /** A lock that did not come in time, or a deadlock. */
    private static final Pattern LOCKED = Pattern.compile("55P03|40P01");

    /** A time beyond PostgreSQL's range, or byte 0 in a text. */
    private static final Pattern BAD_VALUE = Pattern.compile("2200[789]|22021");

    private static final int MAX_CAUSES = 20;

    @ExceptionHandler
    ResponseEntity<Problem> refused(HighwaterException exception, HttpServletRequest request) {
        if (exception.failure().code().category() == ErrorCode.Category.INTERNAL) {
            log.error("{} {} failed", request.getMethod(), request.getRequestURI(), exception);
        }
        return Problem.of(exception, request.getRequestURI()).toResponse(HttpHeaders.EMPTY);
    }

    @ExceptionHandler
    ResponseEntity<Problem> wrongParameter(MethodArgumentTypeMismatchException exception, HttpServletRequest request) {
        return refused(
                Violations.refusal(
                        exception.getName(),
                        expectation(exception.getParameter().getParameterType())),
                request);
    }

    @ExceptionHandler
    ResponseEntity<Problem> missingParameter(
            MissingServletRequestParameterException exception, HttpServletRequest request) {
        return refused(Violations.refusal(exception.getParameterName(), "is required"), request);
    }

    @ExceptionHandler(HttpMessageNotReadableException.class)
    ResponseEntity<Problem> missingBody(HttpServletRequest request) {
        return badRequest("The body is missing or was cut off. This route needs a JSON object.", request);
    }

    /** Both are thrown only when a route first looks at the parameter or header. */
    @ExceptionHandler({InvalidParameterException.class, RequestRejectedException.class})
    ResponseEntity<Problem> malformed(HttpServletRequest request) {
        return badRequest("A parameter or header is not properly encoded, or holds a control character.", request);
    }

    @ExceptionHandler(AsyncRequestNotUsableException.class)
    void clientLeft() {
        // Nobody is there to answer.
    }

    @ExceptionHandler
    ResponseEntity<Problem> other(Exception exception, HttpServletRequest request) {
        String path = request.getRequestURI();
        if (exception instanceof ErrorResponse refusal
                && refusal.getStatusCode().is4xxClientError()) {
            return Problem.of(HttpStatus.valueOf(refusal.getStatusCode().value()), explain(refusal, request), path)
                    .toResponse(refusal.getHeaders());
        }
        if (causes(exception).anyMatch(cause -> hasState(cause, LOCKED))) {
            return refused(
                    new HighwaterException(
                            ErrorCode.TABLE_BUSY,
                            "A refresh of the table is committing. Try again when it has ended, or cancel it."),
                    request);
        }
        if (causes(exception).anyMatch(cause -> hasState(cause, BAD_VALUE))) {
            return badRequest("A parameter or the cursor holds a value that is out of range.", request);
        }
        Optional<Throwable> outage =
                causes(exception).filter(ProblemAdvice::isOutage).findFirst();
        if (outage.isPresent()) {
            log.warn(
                    "{} {} found no database: {}",
                    request.getMethod(),
                    path,
                    outage.get().getMessage());
            return refused(
                    new HighwaterException(
                            ErrorCode.DATABASE_UNAVAILABLE, "The database is not available. Try again shortly."),
                    request);
        }
        log.error("{} {} failed", request.getMethod(), path, exception);
        return Problem.of(HttpStatus.INTERNAL_SERVER_ERROR, Problem.SEE_LOG, path)
                .toResponse(HttpHeaders.EMPTY);
    }

    private static Stream<Throwable> causes(Throwable thrown) {
        return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause).limit(MAX_CAUSES);
    }

    private static boolean hasState(Throwable cause, Pattern states) {
        return cause instanceof SQLException sql
                && states.matcher(String.valueOf(sql.getSQLState())).matches();
    }

    private ResponseEntity<Problem> badRequest(String message, HttpServletRequest request) {
        return refused(new HighwaterException(ErrorCode.INVALID_REQUEST, message), request);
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
            return "must be one of " + String.join(", ", RecordBinder.namesOf(type));
        }
        return "is not a valid " + type.getSimpleName();
    }

    private static boolean isOutage(Throwable cause) {
        return cause instanceof SQLTransientConnectionException || hasState(cause, UNAVAILABLE);
    }
}
