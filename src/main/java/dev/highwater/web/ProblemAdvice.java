package dev.highwater.web;

import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;

/** Answers every exception of a route with a {@link Problem}. It comes last, so an advice with an order can show pages. */
@RestControllerAdvice
class ProblemAdvice {

    @ExceptionHandler
    ResponseEntity<Problem> answer(Exception exception, HttpServletRequest request) {
        return Problems.of(exception, request)
                .toResponse(exception instanceof ErrorResponse refusal ? refusal.getHeaders() : HttpHeaders.EMPTY);
    }

    @ExceptionHandler(AsyncRequestNotUsableException.class)
    void clientLeft() {
        // Nobody is there to answer.
    }
}
