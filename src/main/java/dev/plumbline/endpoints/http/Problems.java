package dev.plumbline.endpoints.http;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Principal;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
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
public class Problems {

    @ExceptionHandler
    ResponseEntity<Problem.Details> handle(Exception failure, HttpServletRequest request) {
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
        Problem problem = of(failure, request);
        return reply(problem.details(), headers(problem));
    }

    /** The problem behind a failure, as the request's caller is told it. */
    public static Problem of(Throwable failure, HttpServletRequest request) {
        Problem problem = Problem.of(failure);
        return request.getAttribute(Principals.ATTRIBUTE) instanceof Principal known ? known.told(problem) : problem;
    }

    /** For a filter, which runs before any handler of exceptions. */
    public static void send(Problem cause, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        Problem problem = of(cause, request);
        boolean openAi = request.getServletPath().startsWith("/v1/");
        response.setStatus(problem.details().status());
        response.setContentType(openAi ? MediaType.APPLICATION_JSON_VALUE : MediaType.APPLICATION_PROBLEM_JSON_VALUE);
        retryAfter(problem).ifPresent(seconds -> response.setHeader(HttpHeaders.RETRY_AFTER, seconds));
        response.getOutputStream().write(Json.bytes(openAi ? openAiError(problem) : problem.details()));
    }

    static Optional<String> retryAfter(Problem problem) {
        return problem.retryAfter()
                .map(wait -> String.valueOf(Math.max(1, (wait.toMillis() + 999) / 1000)))
                .or(() -> Optional.of("5").filter(seconds -> problem.kind() == Problem.Kind.UNAVAILABLE));
    }

    public static HttpHeaders headers(Problem problem) {
        HttpHeaders headers = new HttpHeaders();
        retryAfter(problem).ifPresent(seconds -> headers.set(HttpHeaders.RETRY_AFTER, seconds));
        if (problem.isLasting()) {
            headers.set("x-should-retry", "false"); // or OpenAI's clients try any 5xx twice more
        }
        return headers;
    }

    private static ResponseEntity<Problem.Details> reply(Problem.Details details, HttpHeaders headers) {
        return ResponseEntity.status(details.status())
                .headers(headers)
                .contentType(MediaType.APPLICATION_PROBLEM_JSON)
                .body(details);
    }

    /** The shape of an error under /v1. */
    public static Map<String, Object> openAiError(Problem problem) {
        return Map.of(
                "error",
                Json.object(
                        "message",
                        problem.detail(),
                        "type",
                        problem.details().status() < 500 ? "invalid_request_error" : "server_error",
                        "code",
                        problem.kind().name().toLowerCase(Locale.ROOT)));
    }
}
