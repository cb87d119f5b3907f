package dev.plumbline.index;

import dev.plumbline.access.Scope;
import dev.plumbline.access.Visibility;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Logistic;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reranker;
import dev.plumbline.models.Vectors;
import dev.plumbline.text.Acronym;
import dev.plumbline.text.Language;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Hybrid search, then reranking. */
@Component
public class Retriever {
    /** The chance that a chunk holds the answer, from its place in the index's ranking, its cosine and the reranker's logit. */
    private static final double[] RANKING = {-3.822, 3.992, 0.5688, 0.1707};

    /** The same for any other reranker. It goes mostly by the logit, since across languages a search by words is noise. */
    private static final double[] BY_ANOTHER_RERANKER = {-1, 1, 0, 0.5};

    /** The fewest chunks that are taken from the index. */
    private static final int FETCHED = 20;

    private static final int SEARCHED_FOR_ROWS = 200;

    private final Candidates candidates;
    private final Editions editions;
    private final Vocabularies vocabularies;
    private final Embedder embedder;
    private final LocalModels models;
    private final IndexSettings settings;

    Retriever(
            Candidates candidates,
            Editions editions,
            Vocabularies vocabularies,
            Embedder embedder,
            LocalModels models,
            IndexSettings settings) {
        this.candidates = candidates;
        this.editions = editions;
        this.vocabularies = vocabularies;
        this.embedder = embedder;
        this.models = models;
        this.settings = settings;
    }

    /** Returns up to {@code limit} chunks of current documents, best first. The reranker has read each. */
    public List<Hit> search(String query, Scope scope, int limit) {
        return search(query, scope, limit, Priority.ANSWER);
    }

    public List<Hit> search(String query, Scope scope, int limit, Priority priority) {
        return search(query, scope, limit, Math.max(limit, settings.candidates()), priority).stream()
                .filter(hit -> !hit.isReplaced())
                .toList();
    }

    /** For a question. The reranker reads only the likeliest, and the best chunk of a replaced document follows the others. */
    public List<Hit> searchAllEditions(String query, Scope scope, int limit) {
        return search(query, scope, limit, settings.candidates(), Priority.ANSWER);
    }

    private List<Hit> search(String query, Scope scope, int limit, int reranked, Priority priority) {
        float[] vector = vector(query, priority);
        List<Acronym.Alias> aliases = vocabularies.of(scope).aliases(query);
        int wanted = Math.max(FETCHED, Math.max(limit, reranked));
        Language shown = Language.of(query);
        List<Chunk> byBoth = candidates.of(query, shown, vector, scope, wanted);
        // A query that is too short to show its language is taken to be in that of what it finds.
        String sample = shown == Language.UNKNOWN && !byBoth.isEmpty()
                ? byBoth.get(0).passage().text()
                : query;
        Language language = Language.of(sample);
        List<List<Chunk>> rankings = new ArrayList<>();
        if (!embedder.reads(sample)) { // its vector says little, and only adds what its words did not find
            rankings.add(candidates.of(query, language, null, scope, wanted));
        }
        rankings.add(byBoth);
        aliases.stream()
                .limit(2)
                .map(alias -> alias.swappedIn(query))
                .forEach(other ->
                        rankings.add(candidates.of(other, language, vector(other, priority), scope, wanted / 5 + 1)));
        Set<String> terms = Words.termSet(query);
        Map<List<Object>, Ranked> found = new LinkedHashMap<>();
        Predicate<Chunk> hasTheCodes = Candidates.withCodesOf(query);
        for (List<Chunk> ranking : rankings) {
            List<Chunk> kept = ranking.stream().filter(hasTheCodes).toList();
            // What only another wording found starts behind the query's own best.
            int behind = found.isEmpty() ? 0 : Fusion.K / 2;
            IntStream.range(0, kept.size())
                    .forEach(rank -> found.putIfAbsent(
                            Candidates.copyKey(kept.get(rank).passage(), terms),
                            new Ranked(kept.get(rank), behind + rank, vector)));
        }
        List<Hit> hits = editions.inForce(query, rank(query, List.copyOf(found.values()), aliases, reranked, priority));
        return Stream.concat(
                        hits.stream().filter(hit -> !hit.isReplaced()).limit(limit),
                        hits.stream().filter(Hit::isReplaced).limit(1))
                .toList();
    }

    /**
     * A chunk of a large table with a cell whose whole value the query names. A value that stands in hundreds of rows is a common word to the
     * index, so its rows rank behind any prose about the subject.
     */
    public Optional<Hit> rowsNamedIn(String query, Set<String> largeTables, Scope scope) {
        List<String> asked = Words.of(query);
        return candidates.of(query, Language.of(query), null, scope, SEARCHED_FOR_ROWS).stream()
                .filter(chunk -> largeTables.contains(chunk.version())
                        && Layout.of(chunk.passage().text()).stream()
                                .filter(unit -> unit.kind() == Unit.Kind.ROW)
                                .flatMap(row -> Layout.cells(
                                        row.span().in(chunk.passage().text()))
                                        .stream())
                                .anyMatch(cell -> cell.codePoints().anyMatch(Character::isLetter)
                                        && !Words.terms(cell).isEmpty()
                                        && Collections.indexOfSubList(asked, Words.of(cell)) >= 0))
                .findFirst()
                .map(chunk -> Hit.of(chunk.version(), chunk.passage(), 0, null, 0));
    }

    /** Scores passages from outside the index, such as web results, as hits. */
    public List<Hit> rank(String query, List<Passage> passages, int limit) {
        List<float[]> vectors =
                embedder.embed(passages.stream().map(Passage::titled).toList(), Priority.ANSWER);
        float[] asked = vector(query, Priority.ANSWER);
        List<Ranked> found = IntStream.range(0, passages.size())
                .mapToObj(
                        i -> new Ranked(new Chunk("", "", passages.get(i), Visibility.OPEN, vectors.get(i)), i, asked))
                .toList();
        return rank(query, found, List.of(), found.size(), Priority.ANSWER).stream()
                .limit(limit)
                .toList();
    }

    private record Ranked(Chunk chunk, int rank, double cosine) {
        Ranked(Chunk chunk, int rank, float[] query) {
            this(chunk, rank, Vectors.cosine(query, chunk.vector()));
        }

        double fused() {
            return (double) Fusion.K / (Fusion.K + rank);
        }

        double score(double[] weights, double logit) {
            return Logistic.of(weights, fused(), cosine, logit);
        }
    }

    /** A chunk that the reranker does not read is scored as if it were the worst of those that it does. */
    private List<Hit> rank(
            String query, List<Ranked> found, List<Acronym.Alias> aliases, int reranked, Priority priority) {
        Optional<Reranker> reranker = models.rerankerOf(query);
        List<Ranked> likeliest = found.stream()
                .sorted(Comparator.comparingDouble(each -> -each.score(RANKING, 0)))
                .limit(reranked)
                .filter(each -> reranker.filter(
                                model -> model.reads(each.chunk().passage().text()))
                        .isPresent())
                .toList();
        List<String> texts = likeliest.stream()
                .map(each -> Acronym.Alias.glossed(
                        aliases, DocumentText.named(each.chunk().passage()).titled()))
                .toList();
        List<Double> relevance =
                texts.isEmpty() ? List.of() : reranker.orElseThrow().score(query, texts, priority);
        double[] weights = reranker.filter(Reranker::isCalibrated).isPresent() ? RANKING : BY_ANOTHER_RERANKER;
        List<Hit> hits = new ArrayList<>();
        for (Ranked each : found) {
            Chunk chunk = each.chunk();
            int at = likeliest.indexOf(each);
            Double logit = at < 0 ? null : relevance.get(at);
            hits.add(Hit.of(
                    chunk.version(),
                    chunk.passage(),
                    each.cosine(),
                    logit,
                    relevance.isEmpty()
                            ? each.fused()
                            : each.score(weights, logit == null ? Collections.min(relevance) : logit)));
        }
        return hits.stream()
                .sorted(Comparator.comparingDouble(Hit::score).reversed())
                .toList();
    }

    private float[] vector(String query, Priority priority) {
        return embedder.embedQueries(List.of(query), priority).get(0);
    }
}
