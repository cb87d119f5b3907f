package dev.plumbline.index.milvus;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.index.CollectionName;
import dev.plumbline.index.IndexContract;
import dev.plumbline.index.IndexSettings;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.testing.Postgres;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScopeProperty;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs against Milvus Lite, which must be on the PATH. */
@Tag("full")
class MilvusIndexTest extends IndexContract {
    private static final int PORT = Programs.freePort();
    private static Process server;

    @BeforeAll
    static void startServer() throws IOException {
        Path folder = Samples.folder();
        server = new ProcessBuilder(
                        "milvus-lite",
                        "server",
                        "--data-dir",
                        folder.resolve("data").toString(),
                        "--host",
                        "127.0.0.1",
                        "--port",
                        "" + PORT)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        await().atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .untilAsserted(() -> new Socket(InetAddress.getLoopbackAddress(), PORT).close());
    }

    @AfterAll
    static void stopServer() {
        if (server != null) {
            server.destroyForcibly();
        }
    }

    private SearchIndex at(String address, String fingerprint) {
        return new MilvusIndex(
                settings(IndexSettings.Type.MILVUS, address, null),
                new CollectionName(family, fingerprint),
                DIMENSIONS);
    }

    @Override
    protected SearchIndex create(String fingerprint) {
        return at("http://127.0.0.1:" + PORT, fingerprint);
    }

    @Test
    void anUnreachableStoreIsAnError() throws IOException {
        assertUnreachable(address -> at(address, "one"));
    }

    @Test
    void noReplyShowsAnythingFromOutsideItsCallersScope() throws Exception {
        try (Postgres postgres = new Postgres()) {
            ScopeProperty.check(
                    "index.type=milvus\nindex.url=http://127.0.0.1:%d\ndatabase.url=%s\ndatabase.user=plumbline"
                            .formatted(PORT, postgres.url("postgres")),
                    2);
        }
    }

    @Test
    void theUrlsPathNamesTheDatabase() {
        try (SearchIndex index = at("http://127.0.0.1:" + PORT + "/elsewhere", "one")) {
            assertThatThrownBy(index::stamps).hasMessageContaining("elsewhere");
        }
    }
}
