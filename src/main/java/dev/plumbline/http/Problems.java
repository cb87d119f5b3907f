package dev.plumbline.http;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Problem;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.ErrorResponse;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.resource.NoResourceFoundException;

/** Gives every failure outside the Camel routes the same shape as theirs. */
@RestControllerAdvice
class Problems {

    @ExceptionHandler
    ResponseEntity<Problem.Details> handle(Exception failure) {
        if (failure instanceof ErrorResponse known) {
            int status = known.getStatusCode().value();
            String detail = failure instanceof NoResourceFoundException
                    ? "There is nothing at this path. Questions go to POST /api/v1/ask."
                    : requireNonNullElse(known.getBody().getDetail(), "The request took too long. Try again.");
            return reply(
                    new Problem.Details(
                            "about:blank", HttpStatus.valueOf(status).getReasonPhrase(), status, detail),
                    known.getHeaders());
        }
        return reply(Problem.of(failure).details(), new HttpHeaders());
    }

    private static ResponseEntity<Problem.Details> reply(Problem.Details details, HttpHeaders headers) {
        return ResponseEntity.status(details.status())
                .headers(headers)
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(details);
    }
}
