package dev.plumbline.llm;

import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Proxies;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The HTTP client under LangChain4j. Unlike the stock one it keeps Retry-After, and takes a timeout for each call. */
final class LlmHttpClient implements dev.langchain4j.http.client.HttpClient, HttpClientBuilder {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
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

    private final HttpClient client;

    LlmHttpClient(Proxies proxies, String scheme) {
        // HTTP/1.1, because some local servers drop a request that offers to upgrade.
        HttpClient.Builder builder = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(proxies)
                .connectTimeout(CONNECT_TIMEOUT);
        proxies.authenticator(scheme).ifPresent(builder::authenticator);
        client = builder.build();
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
        java.net.http.HttpRequest.Builder post = java.net.http.HttpRequest.newBuilder(URI.create(request.url()))
                .POST(java.net.http.HttpRequest.BodyPublishers.ofString(request.body()));
        request.headers().forEach((name, values) -> values.forEach(value -> post.header(name, value)));
        CompletableFuture<HttpResponse<String>> pending =
                client.sendAsync(post.build(), HttpResponse.BodyHandlers.ofString());
        try {
            HttpResponse<String> response = pending.get(TIMEOUT.get().toMillis(), TimeUnit.MILLISECONDS);
            if (response.statusCode() / 100 != 2) {
                throw new Rejection(
                        response.statusCode(),
                        response.body(),
                        response.headers().firstValue("retry-after").orElse(""));
            }
            return SuccessfulHttpResponse.builder()
                    .statusCode(response.statusCode())
                    .headers(response.headers().map())
                    .body(response.body())
                    .build();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.of(e);
        } catch (ExecutionException | TimeoutException e) {
            throw new CompletionException(e);
        } finally {
            pending.cancel(true);
        }
    }

    @Override
    public void execute(
            dev.langchain4j.http.client.HttpRequest request,
            ServerSentEventParser parser,
            ServerSentEventListener listener) {
        throw new UnsupportedOperationException("Replies are checked whole, so they are never streamed");
    }

    @Override
    public Duration connectTimeout() {
        return CONNECT_TIMEOUT;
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
