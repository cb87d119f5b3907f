package dev.plumbline.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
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
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.jspecify.annotations.Nullable;

/** The HTTP client under LangChain4j. Unlike the stock one it keeps Retry-After, and bounds each call's time and length. */
final class LlmHttpClient implements dev.langchain4j.http.client.HttpClient, HttpClientBuilder {

    /** Room for a reply's other fields, and for reasoning that a server does not count against the token cap. */
    private static final int BYTES_BESIDE_THE_TEXT = 256 << 10;

    /** Several times what a token takes, even as JSON's escapes. */
    private static final int BYTES_A_TOKEN = 32;

    /** In a stream, each token comes in an event of a few hundred bytes. */
    private static final int TIMES_AS_LONG_STREAMED = 16;

    private record Bounds(Duration timeout, int bytes, Runnable caughtUp) {}

    private static final ThreadLocal<Bounds> BOUNDS = new ThreadLocal<>();

    /** A reply that is not a success. */
    static final class Rejection extends IOException {
        private static final long serialVersionUID = 1L;

        final int status;
        final String body;
        final String retryAfter;

        Rejection(OutsideHttp.Reply reply) {
            super("HTTP " + reply.status());
            this.status = reply.status();
            this.body = reply.body();
            this.retryAfter = reply.retryAfter();
        }
    }

    private final OutsideHttp http;

    LlmHttpClient(OutsideHttp http) {
        this.http = http;
    }

    /** Runs work that calls this client on the same thread. A streamed call runs {@code caughtUp} there too, between its events. */
    <T> T within(Duration timeout, int tokenCap, Runnable caughtUp, Supplier<T> work) {
        BOUNDS.set(new Bounds(
                timeout, (int) Math.min(1 << 26, BYTES_BESIDE_THE_TEXT + (long) BYTES_A_TOKEN * tokenCap), caughtUp));
        try {
            return work.get();
        } finally {
            BOUNDS.remove();
        }
    }

    @Override
    public SuccessfulHttpResponse execute(dev.langchain4j.http.client.HttpRequest request) {
        OutsideHttp.Reply reply;
        try {
            reply = http.send(
                    post(request), BOUNDS.get().timeout(), BOUNDS.get().bytes());
        } catch (IOException | TimeoutException e) {
            throw new CompletionException(e);
        }
        if (!reply.isSuccess()) {
            throw new CompletionException(new Rejection(reply));
        }
        JsonNode json = Reply.jsonIn(reply.body());
        RawReplies.mend(json, "message");
        return SuccessfulHttpResponse.builder()
                .statusCode(reply.status())
                .body(json.isMissingNode() ? reply.body() : json.toString())
                .build();
    }

    /** Returns once the reply is whole, and throws if it is not. */
    @Override
    public void execute(
            dev.langchain4j.http.client.HttpRequest request,
            ServerSentEventParser parser,
            ServerSentEventListener listener) {
        Bounds bounds = BOUNDS.get();
        HttpUriRequestBase post = post(request);
        ReplyStream stream = new ReplyStream();
        try {
            http.send(
                    post,
                    bounds.timeout(),
                    response -> {
                        if (response.getCode() / 100 != 2) {
                            throw new Rejection(OutsideHttp.Reply.of(post, response, bounds.bytes()));
                        }
                        stream.read(
                                OutsideHttp.bodyOf(post, response, TIMES_AS_LONG_STREAMED * bounds.bytes()),
                                String.valueOf(response.getFirstHeader("Content-Type")),
                                parser);
                        return true;
                    },
                    reading -> stream.relay(reading, listener, bounds.caughtUp()));
        } catch (IOException | TimeoutException e) {
            if (!stream.isFinished()) {
                throw stream.hasBegun() && e instanceof IOException && !(e instanceof OutsideHttp.TooLong)
                        ? new ReplyStream.BrokenOff("")
                        : new CompletionException(e);
            }
        }
        if (!stream.isFinished()) {
            throw stream.hasBegun() ? new ReplyStream.BrokenOff("") : new IllegalStateException("No chat reply came");
        }
        listener.onClose();
    }

    private static HttpUriRequestBase post(dev.langchain4j.http.client.HttpRequest request) {
        Map<String, String> headers = new HashMap<>();
        request.headers().forEach((name, values) -> headers.put(name, String.join(", ", values)));
        return OutsideHttp.post(request.url(), headers, request.body().getBytes(UTF_8), "application/json");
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
