package dev.plumbline.index;

import dev.plumbline.text.Edition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Puts the current rule first, where one document that was found replaces or amends another. */
@Component
class Editions {
    private final DocumentTexts documents;

    Editions(DocumentTexts documents) {
        this.documents = documents;
    }

    /** An amended document follows its amendment, and a replaced one goes last. Asked about an earlier year, the newer one is left out. */
    List<Hit> inForce(String query, List<Hit> hits) {
        Map<String, Edition> editions = new LinkedHashMap<>();
        hits.forEach(hit -> editions.computeIfAbsent(
                hit.passage().source(), source -> documents.of(hit).edition()));
        List<Hit> kept = new ArrayList<>(hits);
        editions.forEach((source, newer) -> editions.forEach((oldSource, older) -> {
            if (source.equals(oldSource) || !(newer.replaces(older) || newer.amends(older))) {
                return;
            }
            if (asksAbout(older, newer, query)) {
                kept.removeIf(from(source));
            } else if (newer.replaces(older)) {
                kept.replaceAll(hit -> from(oldSource).test(hit) ? hit.with(new Hit.Standing.Replaced()) : hit);
            } else {
                kept.replaceAll(hit -> from(oldSource).test(hit) ? hit.with(new Hit.Standing.Amended(source)) : hit);
                kept.stream().filter(from(source)).findFirst().ifPresent(amendment -> {
                    int first = (int) kept.stream()
                            .takeWhile(from(oldSource).or(from(source)).negate())
                            .count();
                    kept.remove(amendment);
                    kept.add(first, amendment);
                });
            }
        }));
        return kept.stream().allMatch(Hit::isReplaced)
                ? hits
                : kept.stream().sorted(Comparator.comparing(Hit::isReplaced)).toList();
    }

    private static boolean asksAbout(Edition older, Edition newer, String query) {
        int year = Edition.yearIn(query);
        return year != 0 && year >= older.year() && (newer.year() == 0 ? year == older.year() : year < newer.year());
    }

    private static Predicate<Hit> from(String source) {
        return hit -> hit.passage().source().equals(source);
    }
}
