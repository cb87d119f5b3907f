package dev.plumbline.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.access.Scope;
import dev.plumbline.access.Visibility;
import dev.plumbline.app.Server;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.index.Vocabulary;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Postgres;
import dev.plumbline.testing.Samples;
import dev.plumbline.text.Passage;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

@Tag("full")
class TwoInstancesIndexTest {
    private static ConfigurableApplicationContext start(Postgres postgres, Path corpus) {
        return Server.start(Map.of(
                "plumbline.corpus.dir", corpus.toString(),
                "plumbline.corpus.watch", "100ms",
                "plumbline.data.dir", Samples.folder().toString(),
                "plumbline.database.url", postgres.url("postgres"),
                "plumbline.database.user", "plumbline",
                "plumbline.http.port", "0",
                "plumbline.kafka.port", "0",
                "plumbline.models.enabled", "false"));
    }

    private static void put(ConfigurableApplicationContext server, String pathAndQuery, String text) {
        assertThat(Api.of(server)
                        .send("PUT", "/api/v1/documents/" + pathAndQuery, text.getBytes(UTF_8))
                        .statusCode())
                .isIn(200, 201);
    }

    /** A stray chunk in the follower's index shows whether all chunks were compared, since that would delete it. */
    @Test
    void anInstanceFollowsAnothersChangesWithoutGoingThroughTheCorpus() throws Exception {
        Path corpus = Samples.corpus();
        try (Postgres postgres = new Postgres();
                ConfigurableApplicationContext first = start(postgres, corpus);
                ConfigurableApplicationContext second = start(postgres, corpus)) {
            SearchIndex index = second.getBean(SearchIndex.class);
            float[] vector = second.getBean(Embedder.class)
                    .embedQueries(List.of("stray"), Priority.ANSWER)
                    .get(0);
            Chunk stray = Chunk.of("stray", 0, Passage.of("Stray."), Visibility.OPEN, vector);
            index.add(List.of(stray));

            put(first, "birds.md", "The quetzal is green.");
            put(first, "fish.md", "The barramundi is silver.");
            put(second, "birds.md", "The hoopoe is orange.");
            put(first, "fish.md?groups=anglers", "The barramundi is silver.");
            put(first, "gone.md", "The dodo is grey.");
            Api.of(first).send("DELETE", "/api/v1/documents/gone.md", new byte[0]);

            await().untilAsserted(() -> {
                Set<String> recorded = first.getBean(ChunkStore.class).stamps().stream()
                        .map(ChunkStore.Stamped::stamp)
                        .collect(toSet());
                assertThat(first.getBean(SearchIndex.class).stamps()).containsOnlyKeys(recorded);
                assertThat(index.stamps())
                        .containsOnlyKeys(Stream.concat(recorded.stream(), Stream.of(stray.stamp()))
                                .toList());
            });
            assertThat(List.of(first, second)).allSatisfy(server -> {
                Vocabulary open = server.getBean(Vocabularies.class).of(Scope.ofGroups(List.of()));
                assertThat(Stream.of("hoopoe", "quetzal", "barramundi", "dodo")
                                .filter(word -> !open.lacksAWordOf(word)))
                        .containsExactly("hoopoe");
            });
        }
    }
}
