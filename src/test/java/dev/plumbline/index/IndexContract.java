package dev.plumbline.index;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import dev.plumbline.access.Scope;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Routes;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
            assertThatThrownBy(() -> broken.search(Words.terms("a"), axis(0), Scope.EVERYTHING, 1))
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
        return Chunk.of(version, n, Passage.of(text), new Visibility(List.of(tags), List.of()), axis(n));
    }

    private static String stamp(String version) {
        return Chunk.stamp(version, Visibility.OPEN);
    }

    private static Scope tagged(String... tags) {
        return Scope.EVERYTHING.withTags(List.of(tags));
    }

    @Test
    void findsByWordsAndByMeaningAndPutsWhatBothFindFirst() {
        List<Chunk> chunks = IntStream.range(0, 120)
                .mapToObj(n -> chunk("a1", n, n == 99 ? "Zebras are refunded" : "Common words " + n))
                .toList();
        index.add(chunks);
        assertThat(index.search(Words.terms("zebra refunds"), axis(7), Scope.EVERYTHING, 2))
                .containsExactlyInAnyOrder(chunks.get(99).id(), chunks.get(7).id());
        assertThat(index.search(Words.terms("zebra"), axis(99), Scope.EVERYTHING, 5))
                .hasSize(5)
                .startsWith(chunks.get(99).id());
        assertThat(index.search(Words.terms("zebra"), null, Scope.EVERYTHING, 5))
                .containsExactly(chunks.get(99).id());
        assertThat(index.search(List.of(), null, Scope.EVERYTHING, 5)).isEmpty();
        assertThat(index.search(Words.terms("the ?"), axis(3), Scope.EVERYTHING, 1))
                .containsExactly(chunks.get(3).id());
    }

    @Test
    void filtersOnAnyOfTheTags() {
        List<Chunk> chunks = List.of(
                chunk("a1", 0, "leave", "hr"), chunk("b1", 1, "leave", "it", "a \"b\"] or true"), chunk("c1", 2, "?"));
        index.add(chunks);
        assertThat(index.search(Words.terms("leave"), axis(2), tagged("hr", "legal"), 10))
                .containsExactly(chunks.get(0).id());
        assertThat(index.search(Words.terms("leave"), axis(2), tagged("a \"b\"] or true"), 10))
                .containsExactly(chunks.get(1).id());
        assertThat(index.search(Words.terms("leave"), axis(2), tagged("none"), 10))
                .isEmpty();
    }

    @Test
    void aChunkWithARuleNeedsThatAndItsGroups() {
        Chunk open = chunk("a1", 0, "leave");
        Chunk ruled = chunk("b1", 1, "leave").with(new Visibility(List.of(), List.of(), "r1"));
        Chunk both = chunk("c1", 2, "leave").with(new Visibility(List.of(), List.of("hr"), "r2"));
        index.add(List.of(open, ruled, both));
        Function<Scope, List<String>> found = scope -> index.search(Words.terms("leave"), axis(1), scope, 10);
        Scope inHr = Scope.ofGroups(List.of("hr"));
        Set<String> many = IntStream.range(0, 5000).mapToObj(i -> "r" + i).collect(toSet());

        assertThat(found.apply(inHr)).containsExactly(open.id());
        assertThat(found.apply(inHr.passing(Set.of("r2")))).containsExactlyInAnyOrder(open.id(), both.id());
        assertThat(found.apply(Scope.ofGroups(List.of()).passing(many)))
                .containsExactlyInAnyOrder(open.id(), ruled.id());
    }

    @Test
    void filtersOnGroupsAndFollowsAChangeOfThem() {
        Chunk open = chunk("a1", 0, "leave", "board");
        Chunk closed = chunk("b1", 1, "leave").with(new Visibility(List.of("hr"), List.of("board", "hr")));
        index.add(List.of(open, closed));

        assertThat(index.search(Words.terms("leave"), axis(1), Scope.ofGroups(List.of()), 10))
                .containsExactly(open.id());
        assertThat(index.search(Words.terms("leave"), axis(1), Scope.ofGroups(List.of("Board")), 10))
                .containsExactlyInAnyOrder(open.id(), closed.id());
        assertThat(index.search(
                        Words.terms("leave"),
                        axis(1),
                        Scope.ofGroups(List.of("it")).withTags(List.of("hr")),
                        10))
                .isEmpty();

        index.add(List.of(closed.with(Visibility.OPEN)));
        assertThat(index.search(Words.terms("leave"), axis(1), Scope.ofGroups(List.of()), 10))
                .hasSize(2);
        assertThat(index.stamps()).containsOnlyKeys(open.stamp(), stamp("b1"));
    }

    @Test
    void writingAgainOverwritesAndDeletingTakesOneVersion() {
        assertThat(index.search(Words.terms("old"), axis(0), Scope.EVERYTHING, 10))
                .isEmpty();
        List<Chunk> old =
                IntStream.range(0, 300).mapToObj(n -> chunk("a1", n, "old")).toList();
        index.add(old);
        index.add(old);
        index.add(List.of(chunk("b2", 0, "new")));
        assertThat(index.stamps()).isEqualTo(Map.of(stamp("a1"), 300, stamp("b2"), 1));

        index.delete(stamp("a1"));
        index.delete("ff");
        assertThat(index.stamps()).isEqualTo(Map.of(stamp("b2"), 1));
        assertThat(index.search(Words.terms("old"), axis(5), Scope.EVERYTHING, 10))
                .containsExactly(chunk("b2", 0, "").id());
    }

    @Test
    void aNewFingerprintIsBuiltBesideTheOldIndexWhichGoesOnceItSettles() throws IOException {
        index.add(List.of(chunk("a1", 0, "old")));
        index.settle();
        reopen("two");
        assertThat(index.stamps()).isEmpty();
        reopen("one");
        assertThat(index.stamps()).containsOnlyKeys(stamp("a1"));

        reopen("two");
        index.settle();
        reopen("one");
        assertThat(index.stamps()).isEmpty();
    }
}
