package dev.plumbline.knowledge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.base.Routes;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.models.Embedder;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FolderSyncTest extends ServiceTest {

    private static long sync() {
        long before = SERVER.getBean(Embedder.class).embedded();
        SERVER.getBean(Routes.class).call("direct:sync-folder", "test", Object.class);
        return SERVER.getBean(Embedder.class).embedded() - before;
    }

    private static String search() {
        return API.post("/api/v1/search", "{\"query\": \"canteen\", \"limit\": 100}")
                .body();
    }

    @Test
    void embedsOnlyWhatChangedAndForgetsWhatIsGone() throws IOException {
        assertThat(sync()).isZero();
        Samples.write(CORPUS.resolve("canteen.md"), "# Canteen\n## Lunch\nLunch is at noon.\n## Tea\nTea is at four.");
        assertThat(sync()).isEqualTo(2);

        Samples.write(CORPUS.resolve("canteen.md"), "# Canteen\n## Lunch\nLunch is at noon.\n## Tea\nTea is at five.");
        assertThat(sync()).isEqualTo(1);
        assertThat(search()).contains("at five").doesNotContain("at four");

        Files.move(CORPUS.resolve("canteen.md"), CORPUS.resolve("FOOD.MD"));
        assertThat(sync()).isZero();
        assertThat(search()).contains("FOOD.MD").doesNotContain("canteen.md");

        Files.delete(CORPUS.resolve("FOOD.MD"));
        sync();
        assertThat(search()).doesNotContain("Lunch");
    }

    @Test
    void anIndexThatLostChunksIsRestoredFromTheRecords() {
        SearchIndex index = SERVER.getBean(SearchIndex.class);
        Map<String, Integer> whole = index.versions();
        whole.keySet().forEach(index::deleteVersion);

        assertThat(sync()).isZero();
        assertThat(index.versions()).isEqualTo(whole).hasSize(3);
    }
}
