package dev.plumbline.answer.quote;

import static java.util.stream.Collectors.toSet;

import dev.plumbline.access.Scope;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Vocabularies;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.Code;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Acronym;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Words;
import dev.plumbline.text.english.questions.Questions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Takes the first look at hits: with the search's own scores, and the extractor's. */
@Component
public class Skimmer {
    private final LocalModels models;
    private final Vocabularies vocabularies;

    Skimmer(LocalModels models, Vocabularies vocabularies) {
        this.models = models;
        this.vocabularies = vocabularies;
    }

    /** A hit with nothing to quote is left out. */
    List<Skim> skim(int part, String question, List<Hit> hits, Scope scope) {
        List<Acronym.Alias> aliases = vocabularies.of(scope).aliases(question);
        List<Hit> quotable =
                hits.stream().filter(hit -> !units(question, hit).isEmpty()).toList();
        List<List<Unit>> units =
                quotable.stream().map(hit -> units(question, hit)).toList();
        List<List<String>> pieces = IntStream.range(0, quotable.size())
                .mapToObj(i -> pieces(quotable.get(i), units.get(i), aliases))
                .toList();
        List<List<Double>> spans = models.reranker()
                .flatMap(reranker -> models.extractor())
                .map(extractor -> extractor.locate(question, pieces, Priority.ANSWER))
                .orElse(List.of());
        Set<String> terms =
                Questions.keyWords(question).stream().map(Words::stem).collect(toSet());
        List<String> names = Cues.NAME
                .matcher(question)
                .results()
                .flatMap(name -> Words.terms(name.group()).stream())
                .toList();
        double bestScore = hits.stream().mapToDouble(Hit::score).max().orElse(0);
        List<Skim> skims = new ArrayList<>();
        for (int i = 0; i < quotable.size(); i++) {
            Hit hit = quotable.get(i);
            String reading = String.join("\n", pieces.get(i));
            Set<String> found = Set.copyOf(Words.terms(reading));
            Signals signals = hit.signals()
                    .with("behindBestHit", Math.log(bestScore / hit.score()))
                    .with(
                            "wordsFound",
                            (double) found.stream().filter(terms::contains).count() / Math.max(1, terms.size()))
                    .with("lacksName", !found.containsAll(names));
            skims.add(
                    spans.isEmpty()
                            ? new Skim(part, question, hit, units.get(i), List.of(), reading, signals)
                            : new Skim(
                                    part,
                                    question,
                                    hit,
                                    units.get(i),
                                    spans.get(i).subList(1, spans.get(i).size()),
                                    reading,
                                    signals.with(ModelRole.EXTRACTOR, "span", Collections.max(spans.get(i)))));
        }
        return skims;
    }

    private static List<Unit> units(String question, Hit hit) {
        List<Code> codes = Code.in(question);
        String focus = hit.focus().text();
        String text = hit.passage().text();
        List<Unit> inFocus = new Excerpt(hit.passage())
                .quotable().stream()
                        .filter(unit -> unit.kind() == Unit.Kind.CODE
                                ? Layout.codeLines(unit.span().in(text)).stream()
                                        .anyMatch(focus::contains)
                                : focus.contains(unit.span().in(text))
                                        && !Code.isAboutAnother(codes, unit.standalone()))
                        .toList();
        // A model loses its way among many like rows, so where the question names some, it reads those alone.
        Map<Integer, List<Unit>> named = new HashMap<>();
        return inFocus.stream()
                .filter(unit -> {
                    List<Unit> rows = unit.kind() == Unit.Kind.ROW
                            ? named.computeIfAbsent(
                                    unit.block(), block -> MatchingRows.of(question, unit, hit.passage()))
                            : List.of();
                    return rows.isEmpty() || rows.contains(unit);
                })
                .toList();
    }

    /** The title, then each unit. A question that cannot be quoted, as in an FAQ, is read with the unit after it. */
    private static List<String> pieces(Hit hit, List<Unit> units, List<Acronym.Alias> aliases) {
        List<Unit> all = Layout.of(hit.passage().text());
        return Stream.concat(
                        Stream.of(hit.focus().title() + "."), units.stream().map(unit -> {
                            int at = all.indexOf(unit);
                            String asked = at > 0 && all.get(at - 1).plain().endsWith("?")
                                    ? all.get(at - 1).plain() + " "
                                    : "";
                            return asked + unit.plain().replaceFirst("(?<=[\\p{L}\\d)])$", ".");
                        }))
                .map(piece -> Acronym.Alias.glossed(aliases, piece))
                .toList();
    }
}
