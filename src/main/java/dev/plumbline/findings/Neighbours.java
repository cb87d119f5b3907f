package dev.plumbline.findings;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plumbline.access.Scope;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.IndexTerms;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.models.Vectors;
import dev.plumbline.text.Language;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Question;
import dev.plumbline.text.Words;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Asks the index for the statements of other documents that come nearest to each of a document's. */
@Component
class Neighbours {
    /** The cosine from which two statements go to the judge. */
    private static final double ALIKE = 0.68;

    /** The cosine from which one statement counts as a copy of another. */
    private static final double COPIED = 0.95;

    /** Two documents are near copies when this share of each one's statements is in the other. */
    private static final double COPIED_SHARE = 0.7;

    private static final int CHUNKS_SEARCHED = 8;
    private static final int KEPT_A_STATEMENT = 2;

    /** A longer document is data, such as a sheet of orders. Its first statements stand for it, and all can be found from other documents. */
    private static final int MOST_STATEMENTS = 20_000;

    /** For each near copy there is one pair of statements that shows it. */
    record Found(List<Pair> alike, List<Pair> copies) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Embedded(Statement statement, float[] vector) {}

    private record Near(Statement statement, double cosine) {}

    private final Cache<Passage, List<Embedded>> byPassage = Caffeine.newBuilder()
            .maximumWeight(20_000)
            .<Passage, List<Embedded>>weigher((passage, statements) -> statements.size() + 1)
            .expireAfterAccess(Duration.ofMinutes(10))
            .build();
    private final SearchIndex index;
    private final ChunkStore chunks;
    private final Embedder embedder;
    private final Similarity similarity;

    Neighbours(SearchIndex index, ChunkStore chunks, Embedder embedder, Similarity similarity) {
        this.index = index;
        this.chunks = chunks;
        this.embedder = embedder;
        this.similarity = similarity;
    }

    Found of(String path) {
        List<Pair> alike = new ArrayList<>();
        Map<String, List<Pair>> copied = new TreeMap<>();
        int statements = 0;
        for (Passage passage : chunks.inForce(path)) {
            for (Embedded own : statements < MOST_STATEMENTS ? embedded(passage) : List.<Embedded>of()) {
                statements++;
                List<Near> near = near(own, Language.of(passage.text()));
                Set<String> seen = new HashSet<>();
                near.stream()
                        .filter(each -> (each.cosine() >= COPIED
                                        || each.statement()
                                                .plain()
                                                .equals(own.statement().plain()))
                                && seen.add(each.statement().source()))
                        .forEach(each -> copied.computeIfAbsent(each.statement().source(), first -> new ArrayList<>())
                                .add(Pair.of(own.statement(), each.statement())));
                near.stream()
                        .filter(each -> !Words.of(each.statement().plain())
                                .equals(Words.of(own.statement().plain())))
                        .limit(KEPT_A_STATEMENT)
                        .forEach(each -> alike.add(Pair.of(own.statement(), each.statement())));
            }
        }
        double least = COPIED_SHARE * statements;
        return new Found(
                alike,
                copied.entrySet().stream()
                        .filter(each -> each.getValue().size() >= least
                                && each.getValue().size()
                                        >= COPIED_SHARE
                                                * chunks.inForce(each.getKey()).stream()
                                                        .mapToInt(passage -> Statement.in(passage)
                                                                .size())
                                                        .sum())
                        .map(each -> each.getValue().get(0))
                        .toList());
    }

    /** The most alike first. */
    private List<Near> near(Embedded own, Language language) {
        String text = StringUtils.truncate(own.statement().meaning(), Question.LONGEST);
        float[] vector = !embedder.reads(text)
                ? null
                : embedder.name().equals(similarity.name())
                        ? own.vector()
                        : embedder.embedQueries(List.of(text), Priority.INDEX).get(0);
        return chunks
                .find(
                        index.search(IndexTerms.of(text, language), vector, Scope.EVERYTHING, CHUNKS_SEARCHED),
                        Scope.EVERYTHING)
                .stream()
                .map(Chunk::passage)
                .filter(passage -> !passage.source().equals(own.statement().source()))
                .flatMap(passage -> embedded(passage).stream())
                .map(other -> new Near(other.statement(), Vectors.cosine(own.vector(), other.vector())))
                .filter(each -> each.cosine() >= ALIKE)
                .sorted(Comparator.comparingDouble(Near::cosine).reversed())
                .toList();
    }

    private List<Embedded> embedded(Passage passage) {
        return byPassage.get(passage, key -> {
            List<Statement> statements = Statement.in(key);
            Iterator<float[]> vectors = similarity
                    .vectors(statements.stream().map(Statement::meaning).toList(), Priority.INDEX)
                    .iterator();
            return statements.stream()
                    .map(each -> new Embedded(each, vectors.next()))
                    .toList();
        });
    }
}
