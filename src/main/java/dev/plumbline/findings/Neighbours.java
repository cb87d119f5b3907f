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
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Asks the index for the statements of other documents that come nearest to each of a document's. */
@Component
class Neighbours {
    /** The cosine from which two statements go to the judge. */
    private static final double ALIKE = 0.68;

    /** A conflict in other words is less alike, so each passage also sends its likeliest pairs from this cosine, with their titles or without. */
    private static final double RELATED = 0.6;

    private static final int RELATED_A_PASSAGE = 2;

    /** The cosine from which one statement counts as a copy of another. */
    private static final double COPIED = 0.95;

    /** Two documents are near copies when this share of each one's statements is in the other. */
    private static final double COPIED_SHARE = 0.7;

    private static final int CHUNKS_SEARCHED = 8;
    private static final int KEPT_A_STATEMENT = 2;

    /** A scan starts from so many statements of a document, and so many rows. The rest can still be found from other documents. */
    private static final int MOST_STATEMENTS = 20_000;

    private static final int MOST_ROWS = 1000;

    /** For each near copy there is one pair of statements that shows it. */
    record Found(List<Pair> alike, List<Pair> copies) {}

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Embedded(Statement statement, float[] vector, float[] titled) {}

    private record Near(Statement own, Statement statement, double cosine, double titledCosine) {
        boolean isCopy() {
            return cosine >= COPIED || statement.plain().equals(own.plain());
        }

        boolean hasOtherWords() {
            return !Words.of(statement.plain()).equals(Words.of(own.plain()));
        }

        Pair pair() {
            return Pair.of(own, statement);
        }
    }

    private final Cache<Passage, List<Embedded>> byPassage = Caffeine.newBuilder()
            .maximumWeight(30_000)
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

    /** {@code meanwhile} runs before every hundredth statement. */
    Found of(String path, Runnable meanwhile) {
        List<Pair> alike = new ArrayList<>();
        Map<String, List<Pair>> copied = new TreeMap<>();
        int statements = 0;
        int rows = 0;
        for (Passage passage : chunks.inForce(path)) {
            boolean isTable = passage.text().startsWith("|");
            if (statements >= MOST_STATEMENTS || (isTable && rows >= MOST_ROWS)) {
                continue;
            }
            List<Near> related = new ArrayList<>();
            for (Embedded own : embedded(passage)) {
                if (statements++ % 100 == 0) {
                    meanwhile.run();
                }
                rows += isTable ? 1 : 0;
                List<Near> near = near(own, Language.of(passage.text()));
                Set<String> seen = new HashSet<>();
                near.stream()
                        .filter(each ->
                                each.isCopy() && seen.add(each.statement().source()))
                        .forEach(each -> copied.computeIfAbsent(each.statement().source(), first -> new ArrayList<>())
                                .add(each.pair()));
                near.stream()
                        .filter(each -> each.cosine() >= ALIKE && each.hasOtherWords())
                        .limit(KEPT_A_STATEMENT)
                        .forEach(each -> alike.add(each.pair()));
                near.stream()
                        .filter(each -> each.cosine() < ALIKE && each.hasOtherWords())
                        .forEach(related::add);
            }
            related.stream()
                    .sorted(Comparator.comparingDouble(each -> -each.cosine() - each.titledCosine()))
                    .limit(RELATED_A_PASSAGE)
                    .forEach(each -> alike.add(each.pair()));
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
                .map(other -> new Near(
                        own.statement(),
                        other.statement(),
                        Vectors.cosine(own.vector(), other.vector()),
                        Vectors.cosine(own.titled(), other.titled())))
                .filter(each -> Math.max(each.cosine(), each.titledCosine()) >= RELATED)
                .sorted(Comparator.comparingDouble(Near::cosine).reversed())
                .toList();
    }

    private List<Embedded> embedded(Passage passage) {
        return byPassage.get(passage, key -> {
            List<Statement> statements = Statement.in(key);
            Iterator<float[]> vectors = similarity
                    .vectors(
                            statements.stream()
                                    .flatMap(each -> Stream.of(each.meaning(), each.title() + ": " + each.plain()))
                                    .toList(),
                            Priority.INDEX)
                    .iterator();
            return statements.stream()
                    .map(each -> new Embedded(each, vectors.next(), vectors.next()))
                    .toList();
        });
    }
}
