package dev.plumbline.index.qdrant;

import dev.plumbline.index.CollectionName;
import dev.plumbline.index.IndexContract;
import dev.plumbline.index.IndexSettings;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.testing.ScopeProperty;
import java.io.IOException;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.testcontainers.DockerClientFactory;
import org.testcontainers.qdrant.QdrantContainer;

/** Runs against the server named by QDRANT_URL (and QDRANT_API_KEY), or one in Docker; otherwise it is skipped. */
@Tag("full")
class QdrantIndexTest extends IndexContract {
    private static String url = System.getenv("QDRANT_URL");

    @BeforeAll
    static void findServer() {
        if (url == null && DockerClientFactory.instance().isDockerAvailable()) {
            QdrantContainer container =
                    new QdrantContainer("qdrant/qdrant:v1.18.3").withEnv("QDRANT__TELEMETRY_DISABLED", "true");
            container.start();
            url = "http://" + container.getGrpcHostAddress();
        }
    }

    private SearchIndex at(String address, String fingerprint) {
        return new QdrantIndex(
                settings(IndexSettings.Type.QDRANT, address, System.getenv("QDRANT_API_KEY")),
                new CollectionName(family, fingerprint),
                DIMENSIONS,
                routes);
    }

    @Override
    protected SearchIndex create(String fingerprint) {
        Assumptions.assumeTrue(url != null, "no QDRANT_URL and no Docker");
        return at(url, fingerprint);
    }

    @Test
    void anUnreachableStoreIsAnError() throws IOException {
        assertUnreachable(address -> at(address, "one"));
    }

    @Test
    void noReplyShowsAnythingFromOutsideItsCallersScope() throws Exception {
        ScopeProperty.check(
                "index.type=qdrant\nindex.url=%s\nindex.api-key=%s"
                        .formatted(url, System.getenv().getOrDefault("QDRANT_API_KEY", "")),
                3);
    }
}
