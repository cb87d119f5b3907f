package dev.plumbline.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Routes;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.text.Passage;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.support.StaticListableBeanFactory;

/** What every store must do. */
public abstract class IndexContract {
    protected static final int DIMENSIONS = 384;
    protected final String family = "test_" + UUID.randomUUID().toString().substring(0, 8) + "_";
    private final DefaultCamelContext camel = new DefaultCamelContext();
    protected Routes routes;
    private SearchIndex index;

    protected abstract SearchIndex create(String fingerprint) throws IOException;

    private void reopen(String fingerprint) throws IOException {
        if (index != null) {
            index.close();
            camel.stop();
        }
        camel.start();
        routes = new Routes(new StaticListableBeanFactory(Map.of("template", camel.createProducerTemplate()))
                .getBeanProvider(ProducerTemplate.class));
        index = create(fingerprint);
        index.open(camel);
    }

    @BeforeEach
    void open() throws Exception {
        camel.getCamelContextExtension().setErrorHandlerFactory(new org.apache.camel.builder.NoErrorHandlerBuilder());
        camel.build();
        PluginHelper.getRoutesLoader(camel)
                .loadRoutes(ResourceHelper.resolveResource(camel, "classpath:routes/qdrant.yaml"));
        reopen("one");
    }

    @AfterEach
    void close() {
        if (index != null) {
            index.close();
        }
        camel.stop();
    }

    protected static IndexSettings settings(IndexSettings.Type type, String url, String key) {
        return new IndexSettings(type, url, key, "test", 20);
    }

    /** A server that hangs up on everyone. */
    protected void assertUnreachable(Function<String, SearchIndex> at) throws IOException {
        try (LoopbackServer notAStore = new LoopbackServer(HttpExchange::close);
                SearchIndex broken = at.apply(notAStore.url())) {
            assertThatThrownBy(() -> broken.search("a", axis(0), List.of(), 1))
                    .isInstanceOfSatisfying(Problem.class, problem -> {
                        assertThat(problem.isOutage()).isTrue();
                        assertThat(problem.detail()).contains("plumbline.index.url");
                    });
        }
    }

    private static float[] axis(int n) {
        float[] vector = new float[DIMENSIONS];
        vector[n % vector.length] = 1;
        return vector;
    }

    private static Chunk chunk(String version, int n, String text, String... tags) {
        return Chunk.of(version, n, Passage.of(text), List.of(tags), axis(n));
    }

    @Test
    void findsByWordsAndByMeaningAndPutsWhatBothFindFirst() {
        List<Chunk> chunks = IntStream.range(0, 120)
                .mapToObj(n -> chunk("a1", n, n == 99 ? "Zebras are refunded" : "Common words " + n))
                .toList();
        index.add(chunks);
        assertThat(index.search("zebra refunds", axis(7), List.of(), 2))
                .containsExactlyInAnyOrder(chunks.get(99).id(), chunks.get(7).id());
        assertThat(index.search("zebra", axis(99), List.of(), 5))
                .hasSize(5)
                .startsWith(chunks.get(99).id());
        assertThat(index.search("the ?", axis(3), List.of(), 1))
                .containsExactly(chunks.get(3).id());
    }

    @Test
    void filtersOnAnyOfTheTags() {
        List<Chunk> chunks = List.of(
                chunk("a1", 0, "leave", "hr"), chunk("b1", 1, "leave", "it", "a \"b\"] or true"), chunk("c1", 2, "?"));
        index.add(chunks);
        assertThat(index.search("leave", axis(2), List.of("hr", "legal"), 10))
                .containsExactly(chunks.get(0).id());
        assertThat(index.search("leave", axis(2), List.of("a \"b\"] or true"), 10))
                .containsExactly(chunks.get(1).id());
        assertThat(index.search("leave", axis(2), List.of("none"), 10)).isEmpty();
    }

    @Test
    void writingAgainOverwritesAndDeletingTakesOneVersion() {
        assertThat(index.search("old", axis(0), List.of(), 10)).isEmpty();
        List<Chunk> old =
                IntStream.range(0, 300).mapToObj(n -> chunk("a1", n, "old")).toList();
        index.add(old);
        index.add(old);
        index.add(List.of(chunk("b2", 0, "new")));
        assertThat(index.versions()).isEqualTo(Map.of("a1", 300, "b2", 1));

        index.deleteVersion("a1");
        index.deleteVersion("ff");
        assertThat(index.versions()).isEqualTo(Map.of("b2", 1));
        assertThat(index.search("old", axis(5), List.of(), 10))
                .containsExactly(chunk("b2", 0, "").id());
    }

    @Test
    void aNewFingerprintIsBuiltBesideTheOldIndexWhichGoesOnceItSettles() throws IOException {
        index.add(List.of(chunk("a1", 0, "old")));
        index.settle();
        reopen("two");
        assertThat(index.versions()).isEmpty();
        reopen("one");
        assertThat(index.versions()).containsOnlyKeys("a1");

        reopen("two");
        index.settle();
        reopen("one");
        assertThat(index.versions()).isEmpty();
    }
}
