package dev.plumbline.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.models.Manifest;
import dev.plumbline.testing.LoopbackServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.mock.env.MockEnvironment;

class ModelCacheTest {
    private static final byte[] WEIGHTS = "0123456789".repeat(20_000).getBytes(UTF_8);
    private static final byte[] TOKENIZER = "{}".getBytes(UTF_8);
    private static final List<Manifest.Asset> FILES = List.of(
            new Manifest.Asset("model.safetensors", WEIGHTS.length, Hashes.of(WEIGHTS)),
            new Manifest.Asset("tokenizer.json", 2, Hashes.of(TOKENIZER)));

    @TempDir
    Path home;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final AtomicInteger probes = new AtomicInteger();
    private final MockEnvironment environment = new MockEnvironment();

    private Path fetch(String endpoint) throws IOException {
        environment.withProperty("HF_HOME", home.toString()).setProperty("HF_ENDPOINT", endpoint);
        return new ModelCache(null, environment, new Hub(environment, new OutsideHttp(environment)))
                .fetch("owner/name", "abc", FILES);
    }

    /** Sends at most {@code most} bytes of each reply, then hangs up. */
    private LoopbackServer hub(byte[] weights, int most) {
        return new LoopbackServer(exchange -> {
            if (exchange.getRequestMethod().equals("HEAD")) {
                probes.incrementAndGet();
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            String range = exchange.getRequestHeaders().getFirst("Range");
            requests.add(exchange.getRequestURI() + " " + range + " "
                    + exchange.getRequestHeaders().getFirst("Authorization"));
            byte[] file = exchange.getRequestURI().getPath().endsWith(".json") ? TOKENIZER : weights;
            int from = range == null ? 0 : Integer.parseInt(range.replaceAll("\\D", ""));
            LoopbackServer.send(
                    exchange,
                    range == null ? 200 : 206,
                    Arrays.copyOfRange(file, from, Math.min(file.length, from + most)));
        });
    }

    @Test
    void resumesABrokenDownloadAndThenNeedsNoHub() throws IOException {
        try (LoopbackServer hub = hub(WEIGHTS, 150_000)) {
            Path folder = fetch(hub.url());
            assertThat(folder).isEqualTo(home.resolve("hub/models--owner--name/snapshots/abc"));
            assertThat(folder.resolve("model.safetensors")).hasBinaryContent(WEIGHTS);
            assertThat(requests).hasSize(3).contains("/owner/name/resolve/abc/model.safetensors bytes=150000- null");

            assertThat(probes.getAndSet(0)).isPositive();
            fetch(hub.url());
            assertThat(requests).hasSize(3);
            assertThat(probes).hasValue(0);
        }
    }

    @Test
    void refusesAFileWithAnotherChecksum() {
        try (LoopbackServer hub = hub(new byte[WEIGHTS.length], WEIGHTS.length)) {
            assertThatThrownBy(() -> fetch(hub.url())).hasMessageContaining("checksum");
            assertThat(home.resolve("hub/models--owner--name/snapshots/abc/model.safetensors"))
                    .doesNotExist();
        }
    }

    @Test
    void dropsTheTokenOnARedirectToAnotherServer() throws IOException {
        environment.setProperty("HF_TOKEN", "s3cret");
        try (LoopbackServer files = hub(WEIGHTS, WEIGHTS.length);
                LoopbackServer hub = new LoopbackServer(exchange -> {
                    exchange.getResponseHeaders().add("Location", files.url() + exchange.getRequestURI());
                    exchange.sendResponseHeaders(
                            "Bearer s3cret".equals(exchange.getRequestHeaders().getFirst("Authorization")) ? 302 : 401,
                            -1);
                })) {
            fetch(hub.url());
            assertThat(requests).hasSize(2).noneMatch(request -> request.contains("s3cret"));
        }
    }

    @Test
    void goesThroughTheProxyInTheEnvironment() throws IOException {
        try (LoopbackServer proxy = hub(WEIGHTS, WEIGHTS.length)) {
            environment.setProperty("HTTP_PROXY", proxy.url());
            fetch("http://hub.invalid");
            assertThat(requests).hasSize(2).allMatch(request -> request.startsWith("http://hub.invalid/owner/name/"));
        }
    }

    @Test
    @Tag("slow")
    void aHubThatNeverAnswersIsGivenUp() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThatThrownBy(() -> fetch("http://127.0.0.1:" + silent.getLocalPort()))
                    .hasMessageContaining("cannot be reached");
        }
    }

    @Test
    void offlineModeAsksNobody() {
        environment.setProperty("HF_HUB_OFFLINE", "1");
        try (LoopbackServer hub = hub(WEIGHTS, WEIGHTS.length)) {
            assertThatThrownBy(() -> fetch(hub.url())).hasMessageContaining("HF_HUB_OFFLINE");
            assertThat(requests).isEmpty();
            assertThat(probes).hasValue(0);
        }
    }

    @Test
    void aFileThatIsDamagedAfterItPassedIsFetchedAgain() throws IOException {
        try (LoopbackServer hub = hub(WEIGHTS, WEIGHTS.length)) {
            Path file = fetch(hub.url()).resolve("model.safetensors");
            Files.setLastModifiedTime(file, FileTime.fromMillis(0));
            fetch(hub.url());
            Files.write(file, new byte[WEIGHTS.length]);
            fetch(hub.url());
            assertThat(file).hasBinaryContent(WEIGHTS);
        }
    }
}
