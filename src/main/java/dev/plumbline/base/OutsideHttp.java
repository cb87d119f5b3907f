package dev.plumbline.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.api.client.http.HttpTransport;
import com.google.api.client.http.apache.v5.Apache5HttpTransport;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.hc.client5.http.DnsResolver;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.config.RequestConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.impl.routing.SystemDefaultRoutePlanner;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.HttpClientResponseHandler;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.core.env.Environment;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.stereotype.Component;

/**
 * The one HTTP client. It goes through the environment's proxy, and neither
 * retries nor follows redirects. Java 17's own client drops the Authorization header when a proxy has a password.
 */
@Component
public final class OutsideHttp implements AutoCloseable {
    private static final int CONNECT_SECONDS = 10;
    private static final int MOST_CONNECTIONS = 1000;
    private static final int LONGEST_REPLY = 32 << 20;

    /** A reply, read whole. */
    public record Reply(int status, String retryAfter, String body) {
        public static Reply of(HttpUriRequestBase request, ClassicHttpResponse response, int mostBytes)
                throws IOException {
            return new Reply(
                    response.getCode(),
                    Optional.ofNullable(response.getFirstHeader("Retry-After"))
                            .map(Header::getValue)
                            .orElse(""),
                    new String(bodyOf(request, response, mostBytes).readAllBytes(), UTF_8));
        }

        public boolean isSuccess() {
            return status / 100 == 2;
        }
    }

    /** A reply that went on beyond its bound. The rest of it is not read. */
    public static final class TooLong extends IOException {
        private static final long serialVersionUID = 1L;

        TooLong(int mostBytes) {
            super("its reply was cut off after " + (mostBytes >> 10) + " KB");
        }
    }

    private final ExecutorService threads = Executors.newCachedThreadPool(Threads.daemons("http"));
    private final CloseableHttpClient client;

    @Autowired
    public OutsideHttp(Environment environment) {
        this(new Proxies(environment), SystemDefaultDnsResolver.INSTANCE);
    }

    /** With no proxies every connection is direct. The resolver is asked for each, so it can refuse an address. */
    public OutsideHttp(@Nullable Proxies proxies, DnsResolver resolver) {
        client = HttpClients.custom()
                .setRoutePlanner(proxies == null ? null : new SystemDefaultRoutePlanner(proxies))
                .setDefaultCredentialsProvider(proxies)
                .setUserAgent("Plumbline")
                .setDefaultRequestConfig(config(Duration.ofSeconds(CONNECT_SECONDS)))
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableConnectionState()
                .setConnectionManager(PoolingHttpClientConnectionManagerBuilder.create()
                        .useSystemProperties()
                        .setDnsResolver(resolver)
                        .setMaxConnTotal(MOST_CONNECTIONS)
                        .setMaxConnPerRoute(MOST_CONNECTIONS)
                        .setDefaultConnectionConfig(ConnectionConfig.custom()
                                .setConnectTimeout(CONNECT_SECONDS, TimeUnit.SECONDS)
                                .setValidateAfterInactivity(TimeValue.ofSeconds(1))
                                .build())
                        .build())
                .build();
    }

    public static HttpUriRequestBase post(String url, Map<String, String> headers, byte[] body, String mediaType) {
        HttpPost request = new HttpPost(url);
        headers.forEach(request::setHeader);
        request.setEntity(new ByteArrayEntity(body, ContentType.create(mediaType)));
        return request;
    }

    public Reply send(HttpUriRequestBase request, Duration time) throws IOException, TimeoutException {
        return send(request, time, LONGEST_REPLY);
    }

    public Reply send(HttpUriRequestBase request, Duration time, int mostBytes) throws IOException, TimeoutException {
        return send(request, time, response -> Reply.of(request, response, mostBytes), pending -> {});
    }

    /**
     * Closes the connection when the time is up, or when this thread's work fails or is cancelled.
     *
     * @param reader runs on another thread
     * @param meanwhile runs on this one
     */
    public <T> T send(
            HttpUriRequestBase request,
            Duration time,
            HttpClientResponseHandler<T> reader,
            Consumer<CompletableFuture<T>> meanwhile)
            throws IOException, TimeoutException {
        CompletableFuture<T> pending = new CompletableFuture<>();
        threads.execute(() -> {
            try {
                pending.complete(stream(request, time.plusSeconds(1), reader));
            } catch (IOException | RuntimeException e) {
                pending.completeExceptionally(e);
            }
        });
        try {
            meanwhile.accept(pending.orTimeout(time.toMillis(), TimeUnit.MILLISECONDS));
            return Cancellation.await(pending);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof TimeoutException late) {
                throw late;
            }

            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.of(e);
        } finally {
            if (!pending.isDone() || pending.isCompletedExceptionally()) {
                request.cancel();
            }
        }
    }

    /** Reading beyond the bound throws {@link TooLong}. */
    public static InputStream bodyOf(HttpUriRequestBase request, ClassicHttpResponse response, int mostBytes)
            throws IOException {
        return BoundedInputStream.builder()
                .setInputStream(
                        response.getEntity() == null
                                ? InputStream.nullInputStream()
                                : response.getEntity().getContent())
                .setMaxCount(mostBytes + 1L)
                .setOnMaxCount((most, read) -> {
                    request.cancel(); // merely closing the reply would read it to its end
                    throw new TooLong(mostBytes);
                })
                .get();
    }

    /** For Google's own clients. */
    public HttpTransport forGoogle() {
        return new Apache5HttpTransport(client);
    }

    /** For Spring's own clients. A call fails when the server is silent for ten seconds. */
    public ClientHttpRequestFactory forSpring() {
        return new HttpComponentsClientHttpRequestFactory(client);
    }

    /** For a reply of any length. It fails when the server is silent for the given time. */
    public <T> T stream(HttpUriRequestBase request, Duration silence, HttpClientResponseHandler<T> reader)
            throws IOException {
        request.setConfig(config(silence));
        return client.execute(request, reader);
    }

    private static RequestConfig config(Duration silence) {
        return RequestConfig.custom()
                .setResponseTimeout(Timeout.ofMilliseconds(Math.max(1, silence.toMillis())))
                .setProtocolUpgradeEnabled(false) // some local servers drop a request that offers to upgrade
                .build();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        client.close(CloseMode.IMMEDIATE);
    }
}
