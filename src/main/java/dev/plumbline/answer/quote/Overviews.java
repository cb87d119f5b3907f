package dev.plumbline.answer.quote;

import dev.plumbline.answer.Quote;
import dev.plumbline.index.Hit;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Words;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Sums sections up by quoting: each gives its main sentence, and then they take turns while there is room. */
@Component
public class Overviews {
    private final Embedder embedder;
    private final Calibration calibration;

    Overviews(Embedder embedder, Calibration calibration) {
        this.embedder = embedder;
        this.calibration = calibration;
    }

    List<Quote> of(List<Hit> sections, int maxWords) {
        List<Excerpt> excerpts =
                sections.stream().map(hit -> new Excerpt(hit.passage())).toList();
        List<List<Unit>> ranked = IntStream.range(0, sections.size())
                .mapToObj(i ->
                        mainFirst(sections.get(i).passage(), excerpts.get(i).quotable()))
                .toList();
        int left = maxWords;
        for (int turn = 0; turn < ranked.stream().mapToInt(List::size).max().orElse(0); turn++) {
            for (int i = 0; i < sections.size(); i++) {
                Excerpt excerpt = excerpts.get(i);
                int heading = excerpt.isEmpty()
                        ? Words.count(sections.get(i).passage().heading()) + 1
                        : 0;
                int before = excerpt.words();
                // In the first turn a long list must not take the room of the later sections.
                int room = turn > 0 ? left : Math.min(left, 2 * left / (sections.size() - i));
                if (turn < ranked.get(i).size()
                        && excerpt.addIfWithin(
                                excerpt.withCompanions(ranked.get(i).get(turn), true), before + room - heading)) {
                    left -= excerpt.words() - before + heading;
                }
            }
        }
        boolean isCut = IntStream.range(0, sections.size())
                .anyMatch(i -> sections.get(i).isPartial()
                        || (excerpts.get(i).isEmpty() && !ranked.get(i).isEmpty()));
        // The heading has named the subject, so its chance is that of the hit which led to it.
        double chance = calibration
                .estimate(
                        Decision.RELEVANT,
                        sections.get(0).signals(),
                        sections.get(0).passage())
                .chance();
        return IntStream.range(0, sections.size())
                .mapToObj(i -> new Quote(
                        0,
                        sections.get(i),
                        excerpts.get(i).chosen(),
                        isCut,
                        excerpts.get(i).isEmpty() ? QuoteGrader.UNREAD : new Estimate(chance, chance / 2)))
                .toList();
    }

    /** The opening sentence, then the units nearest in meaning to the section as a whole. */
    private List<Unit> mainFirst(Passage section, List<Unit> units) {
        List<Unit> candidates = units.stream()
                .filter(unit -> unit.lead() == null || unit.kind() == Unit.Kind.ROW)
                .limit(20)
                .toList();
        List<Double> nearness = embedder.similarities(
                section.titled(), candidates.stream().map(Unit::plain).toList(), Priority.ANSWER);
        return IntStream.range(0, candidates.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> i == 0 ? -1 : -nearness.get(i)))
                .map(candidates::get)
                .toList();
    }
}
