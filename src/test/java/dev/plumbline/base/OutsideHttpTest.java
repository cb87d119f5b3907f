package dev.plumbline.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Samples;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import org.apache.hc.client5.http.auth.AuthScope;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;

class OutsideHttpTest {
    private static final Duration TIME = Duration.ofSeconds(20);

    private static HttpUriRequestBase request(String url) {
        return OutsideHttp.post(url, Map.of("Authorization", "Bearer key"), "{}".getBytes(UTF_8), "application/json");
    }

    @Test
    void aProxyGetsItsPasswordAndTheServerStillGetsItsKey() throws Exception {
        String password = "Basic " + Base64.getEncoder().encodeToString("ann:p@ss".getBytes(UTF_8));
        try (LoopbackServer proxy = new LoopbackServer(exchange -> {
                    exchange.getResponseHeaders().add("Proxy-Authenticate", "Basic realm=\"proxy\"");
                    LoopbackServer.send(
                            exchange,
                            password.equals(exchange.getRequestHeaders().getFirst("Proxy-Authorization")) ? 200 : 407,
                            (exchange.getRequestURI() + " "
                                            + exchange.getRequestHeaders().getFirst("Authorization"))
                                    .getBytes(UTF_8));
                });
                OutsideHttp http = new OutsideHttp(new MockEnvironment()
                        .withProperty("HTTP_PROXY", proxy.url().replace("//", "//ann:p%40ss@")))) {
            assertThat(http.send(request("http://llm.invalid/v1"), TIME))
                    .isEqualTo(new OutsideHttp.Reply(200, "", "http://llm.invalid/v1 Bearer key"));
        }
    }

    private static Proxies proxiesExempting(String hosts) {
        return new Proxies(new MockEnvironment()
                .withProperty("HTTP_PROXY", "http://ann:pass@proxy.invalid:3128")
                .withProperty("NO_PROXY", hosts));
    }

    @Test
    void theProxysPasswordGoesToNoOtherServer() {
        Proxies proxies = proxiesExempting("");
        assertThat(proxies.getCredentials(new AuthScope("proxy.invalid", 3128), null))
                .isNotNull();
        assertThat(proxies.getCredentials(new AuthScope("llm.invalid", 3128), null))
                .isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            other, .invalid | hub.invalid      | DIRECT
            .Corp.invalid   | hub.corp.invalid | DIRECT
            corp.invalid    | hub.CORP.invalid | DIRECT
            corp.invalid    | ourcorp.invalid  | HTTP
            ''              | hub.invalid.     | HTTP
            """)
    void onlyExemptHostsGoDirect(String exempt, String host, Proxy.Type way) {
        assertThat(proxiesExempting(exempt).select(URI.create("http://" + host + "/")))
                .extracting(Proxy::type)
                .containsExactly(way);
    }

    @Test
    void cancelledWorkHangsUpOnTheServer() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Throwable stopped = Cancellation.until(
                    Instant.now().plusSeconds(1),
                    "Too late.",
                    () -> catchThrowable(
                            () -> Samples.HTTP.send(request("http://127.0.0.1:" + silent.getLocalPort()), TIME)));

            assertThat(stopped).isInstanceOf(Cancellation.Stopped.class).hasMessage("Too late.");
            try (Socket client = silent.accept()) {
                client.setSoTimeout(5000);
                Throwable ending = catchThrowable(() -> client.getInputStream().readAllBytes());
                assertThat(ending instanceof SocketTimeoutException)
                        .as("the connection is still open")
                        .isFalse();
            }
        }
    }
}
