package dev.plumbline.eval.run;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.eval.Example;
import dev.plumbline.eval.Metric;
import dev.plumbline.eval.Score;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The arithmetic of a ranked list, given which of its places are relevant. */
record Ranking(List<Boolean> relevant) {
    /**
     * By the row's sources, or else by its reference contexts; empty when it has neither. Any one source will do, so
     * the ideal list has one relevant place; but every reference context is wanted.
     */
    static Optional<Map<Metric, Score>> scores(Example example, List<Passage> passages) {
        boolean bySource = !example.sources().isEmpty()
                && passages.stream().noneMatch(passage -> passage.source().isEmpty());
        if (!bySource && example.referenceContexts().isEmpty()) {
            return Optional.empty();
        }
        List<Predicate<Passage>> wanted = new ArrayList<>();
        if (bySource) {
            wanted.add(example::isSource);
        } else {
            example.referenceContexts().forEach(context -> wanted.add(passage -> overlap(context, passage.text())));
        }
        int ideal = Math.min(wanted.size(), Math.max(1, passages.size()));
        List<Boolean> relevant = new ArrayList<>();
        passages.forEach(passage -> relevant.add(wanted.stream()
                .filter(test -> test.test(passage))
                .findFirst()
                .map(wanted::remove)
                .orElse(false)));
        int first = relevant.indexOf(true) + 1;
        String reason = first == 0
                ? "none of the " + passages.size() + " passages is an expected one"
                : "the first expected passage is at rank " + first;
        return Optional.of(Map.of(
                Metric.HIT_RATE,
                Score.of(first > 0, reason),
                Metric.MRR,
                new Score(first == 0 ? 0 : 1.0 / first, reason),
                Metric.NDCG,
                new Score(new Ranking(relevant).ndcg(ideal), reason)));
    }

    /** Chunkers cut in different places, so most of the shorter text being in the longer is enough. */
    private static boolean overlap(String first, String second) {
        Set<String> a = pairs(first);
        Set<String> b = pairs(second);
        long shared = a.stream().filter(b::contains).count();
        return shared > 0 && shared >= 0.7 * Math.min(a.size(), b.size());
    }

    private static Set<String> pairs(String text) {
        List<String> words = Words.of(text);
        return words.size() < 2
                ? Set.copyOf(words)
                : IntStream.range(1, words.size())
                        .mapToObj(i -> words.get(i - 1) + " " + words.get(i))
                        .collect(toSet());
    }

    double ndcg(int ideal) {
        IntToDoubleFunction discount = place -> 1 / Math.log(place + 2);
        return places().mapToDouble(discount).sum()
                / IntStream.range(0, ideal).mapToDouble(discount).sum();
    }

    /** RAGAS's context precision: the mean of the precision at each relevant place. */
    double averagePrecision() {
        int[] places = places().toArray();
        return IntStream.range(0, places.length)
                .mapToDouble(i -> (i + 1.0) / (places[i] + 1))
                .average()
                .orElse(0);
    }

    private IntStream places() {
        return IntStream.range(0, relevant.size()).filter(relevant::get);
    }
}
