package dev.plumbline.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.langchain4j.exception.ContentFilteredException;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.plumbline.base.OutsideHttp;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The HTTP client under LangChain4j. Unlike the stock one it keeps Retry-After, and takes a timeout for each call. */
final class LlmHttpClient implements dev.langchain4j.http.client.HttpClient, HttpClientBuilder {

    private static final ThreadLocal<Duration> TIMEOUT = new ThreadLocal<>();

    /** A reply that is not a success. */
    static final class Rejection extends RuntimeException {
        private static final long serialVersionUID = 1L;

        final int status;
        final String body;
        final String retryAfter;

        Rejection(int status, String body, String retryAfter) {
            super("HTTP " + status);
            this.status = status;
            this.body = body;
            this.retryAfter = retryAfter;
        }
    }

    private final OutsideHttp http;

    LlmHttpClient(OutsideHttp http) {
        this.http = http;
    }

    /** Runs work that calls this client on the same thread. */
    <T> T within(Duration timeout, Supplier<T> work) {
        TIMEOUT.set(timeout);
        try {
            return work.get();
        } finally {
            TIMEOUT.remove();
        }
    }

    @Override
    public SuccessfulHttpResponse execute(dev.langchain4j.http.client.HttpRequest request) {
        Map<String, String> headers = new HashMap<>();
        request.headers().forEach((name, values) -> headers.put(name, String.join(", ", values)));
        OutsideHttp.Reply reply;
        try {
            reply = http.send(
                    OutsideHttp.post(request.url(), headers, request.body().getBytes(UTF_8), "application/json"),
                    TIMEOUT.get());
        } catch (IOException | TimeoutException e) {
            throw new CompletionException(e);
        }
        if (!reply.isSuccess()) {
            throw new Rejection(reply.status(), reply.body(), reply.retryAfter());
        }
        // Gemini adds its reason to the word and sends no message, on which LangChain4j would fail.
        if (new Reply(reply.body(), false)
                .json()
                .at("/choices/0/finish_reason")
                .asText()
                .startsWith("content_filter")) {
            throw new ContentFilteredException("content_filter");
        }
        return SuccessfulHttpResponse.builder()
                .statusCode(reply.status())
                .body(reply.body())
                .build();
    }

    @Override
    public void execute(
            dev.langchain4j.http.client.HttpRequest request,
            ServerSentEventParser parser,
            ServerSentEventListener listener) {
        throw new UnsupportedOperationException("Replies are checked whole, so they are never streamed");
    }

    @Override
    public @Nullable Duration connectTimeout() {
        return null;
    }

    @Override
    public HttpClientBuilder connectTimeout(Duration ignored) {
        return this;
    }

    @Override
    public @Nullable Duration readTimeout() {
        return TIMEOUT.get();
    }

    @Override
    public HttpClientBuilder readTimeout(Duration ignored) {
        return this;
    }

    @Override
    public LlmHttpClient build() {
        return this;
    }
}
