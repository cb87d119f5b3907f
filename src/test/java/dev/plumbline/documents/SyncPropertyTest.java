package dev.plumbline.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.access.Scope;
import dev.plumbline.app.IndexConfiguration;
import dev.plumbline.base.Routes;
import dev.plumbline.base.Threads;
import dev.plumbline.db.DataFolder;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.Retriever;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.ModelNeeds;
import dev.plumbline.models.Priority;
import dev.plumbline.privacy.AccessLog;
import dev.plumbline.privacy.Masker;
import dev.plumbline.testing.Samples;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.camel.spring.boot.CamelAutoConfiguration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.JdbcClientAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.JdbcTemplateAutoConfiguration;
import org.springframework.boot.autoconfigure.transaction.TransactionAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Import;
import org.springframework.util.FileSystemUtils;

/** Restarts need a context of their own. It has the documents, the index and the ingest routes, and no more. */
@Tag("slow")
class SyncPropertyTest {
    private final Path corpus = Samples.folder();
    private final Path data = Samples.folder();

    @ImportAutoConfiguration({
        CamelAutoConfiguration.class,
        DataSourceTransactionManagerAutoConfiguration.class,
        JdbcTemplateAutoConfiguration.class,
        JdbcClientAutoConfiguration.class,
        TransactionAutoConfiguration.class
    })
    @ComponentScan(
            basePackageClasses = {Routes.class, DataFolder.class, Embedder.class, Retriever.class, DocumentIndexer.class
            })
    @ConfigurationPropertiesScan(
            basePackageClasses = {
                AccessLog.class,
                DataFolder.class,
                Embedder.class,
                Retriever.class,
                DocumentIndexer.class
            })
    @Import({IndexConfiguration.class, AccessLog.class, Masker.class})
    static class Shelf {
        @Bean
        ModelNeeds modelNeeds() {
            return new ModelNeeds(false);
        }
    }

    private ConfigurableApplicationContext start(int chunkTokens) {
        return new SpringApplicationBuilder(Shelf.class)
                .web(WebApplicationType.NONE)
                .bannerMode(Banner.Mode.OFF)
                .logStartupInfo(false)
                .run(
                        "--plumbline.corpus.dir=" + corpus,
                        "--plumbline.data.dir=" + data,
                        "--plumbline.models.enabled=false",
                        "--plumbline.corpus.watch=100ms",
                        "--plumbline.corpus.chunk-tokens=" + chunkTokens,
                        "--camel.main.routes-include-pattern=classpath:routes/ingest.yaml");
    }

    /** Nothing waits for anything, so changes overtake each other and a restart can fall in the middle of one. */
    @Test
    void afterAnyChangesAndRestartsTheIndexHoldsExactlyTheCurrentDocuments() throws IOException {
        Random random = new Random(2026);
        Map<String, List<String>> current = new TreeMap<>();
        for (int life = 0; life < 5; life++) {
            try (ConfigurableApplicationContext context = start(life < 3 ? 200 : 100)) {
                assertHolds(context, current);
                for (int step = 0; step < 80; step++) {
                    change(context.getBean(DocumentService.class), random, current);
                    Threads.pause(Duration.ofMillis(random.nextInt(3) == 0 ? 20 : 0));
                    if (step == 50) {
                        assertHolds(context, current);
                    }
                }
            }
            if (life == 1) {
                FileSystemUtils.deleteRecursively(data.resolve("index"));
            }
        }
        try (ConfigurableApplicationContext context = start(100);
                Stream<Path> indexes = Files.list(data.resolve("index"))) {
            assertHolds(context, current);
            assertThat(indexes).hasSize(1);
        }
    }

    private void change(DocumentService service, Random random, Map<String, List<String>> current) throws IOException {
        boolean inFolder = random.nextBoolean();
        String path = (inFolder ? "file" : "upload") + random.nextInt(4) + ".md";
        if (current.containsKey(path) && random.nextInt(3) == 0) {
            current.remove(path);
            if (inFolder) {
                Files.delete(corpus.resolve(path));
            } else {
                service.delete(path);
            }
            return;
        }
        List<String> facts = random.ints(0, 5)
                .distinct()
                .limit(1 + random.nextInt(3))
                .mapToObj(n -> "Fact number " + n + ".")
                .toList();
        String text =
                facts.stream().map(fact -> "# On " + fact + "\n" + fact + "\n").collect(joining());
        current.put(path, facts);
        if (inFolder) {
            Samples.write(corpus.resolve(path), text);
        } else {
            service.upload(path, text.getBytes(UTF_8), "", new Given(null, null));
        }
    }

    private static void assertHolds(ConfigurableApplicationContext context, Map<String, List<String>> current) {
        List<String> expected = current.entrySet().stream()
                .flatMap(each -> each.getValue().stream().map(fact -> each.getKey() + " " + fact))
                .toList();
        await().untilAsserted(() -> {
            float[] vector = context.getBean(Embedder.class)
                    .embedQueries(List.of("fact"), Priority.ANSWER)
                    .get(0);
            assertThat(context.getBean(ChunkStore.class)
                            .find(
                                    context.getBean(SearchIndex.class)
                                            .search(Words.terms("fact"), vector, Scope.EVERYTHING, 100),
                                    Scope.EVERYTHING))
                    .extracting(chunk ->
                            chunk.passage().source() + " " + chunk.passage().text())
                    .containsExactlyInAnyOrderElementsOf(expected);
            assertThat(context.getBean(SearchIndex.class).stamps())
                    .isEqualTo(context.getBean(ChunkStore.class).stamps().stream()
                            .collect(toMap(ChunkStore.Stamped::stamp, ChunkStore.Stamped::chunks)));
        });
    }
}
