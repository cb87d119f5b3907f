package dev.plumbline.llm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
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

/** The HTTP client under LangChain4j. Unlike the stock one it keeps Retry-After, and bounds each call's time and length. */
final class LlmHttpClient implements dev.langchain4j.http.client.HttpClient, HttpClientBuilder {

    /** Room for a reply's other fields, and for reasoning that a server does not count against the token cap. */
    private static final int BYTES_BESIDE_THE_TEXT = 256 << 10;

    /** Several times what a token takes, even as JSON's escapes. */
    private static final int BYTES_A_TOKEN = 32;

    private record Bounds(Duration timeout, int bytes) {}

    private static final ThreadLocal<Bounds> BOUNDS = new ThreadLocal<>();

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
    <T> T within(Duration timeout, int tokenCap, Supplier<T> work) {
        BOUNDS.set(new Bounds(
                timeout, (int) Math.min(1 << 30, BYTES_BESIDE_THE_TEXT + (long) BYTES_A_TOKEN * tokenCap)));
        try {
            return work.get();
        } finally {
            BOUNDS.remove();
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
                    BOUNDS.get().timeout(),
                    BOUNDS.get().bytes());
        } catch (IOException | TimeoutException e) {
            throw new CompletionException(e);
        }
        if (!reply.isSuccess()) {
            throw new Rejection(reply.status(), reply.body(), reply.retryAfter());
        }
        return SuccessfulHttpResponse.builder()
                .statusCode(reply.status())
                .body(plain(reply.body()))
                .build();
    }

    /** Mends the replies on which LangChain4j would fail. */
    private static String plain(String body) {
        JsonNode reply = new Reply(body, false).json();
        JsonNode content = reply.at("/choices/0/message/content");
        // Gemini adds its reason to the word, and sends no message.
        if (reply.at("/choices/0/finish_reason").asText().startsWith("content_filter")
                || (content.isArray()
                        && content.valueStream()
                                .anyMatch(part -> part.path("type").asText().equals("refusal")))) {
            throw new ContentFilteredException("content_filter");
        }
        if (!content.isArray()) {
            return body;
        }
        // Mistral's and Databricks' reasoning models send a list of parts, of which only the text is the reply.
        ((ObjectNode) reply.at("/choices/0/message"))
                .put(
                        "content",
                        content.valueStream()
                                .filter(part -> part.isTextual()
                                        || part.path("type").asText("text").matches("(?:output_)?text"))
                                .map(part -> (part.isTextual() ? part : part.path("text")).asText(""))
                                .collect(joining()));
        return reply.toString();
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
        return null;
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
