package dev.plumbline.check.exact;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.plumbline.base.Cancellation;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Sequence;
import dev.plumbline.text.english.Wording;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds steps that an answer puts in another order than its source does. */
final class StepOrder {
    /** A step is matched to the source's when it has this share of its words, weighed by their rarity. */
    private static final double LEAST_MATCH = 0.4;

    /** How much better two steps must match the other way round. */
    private static final double LEAST_GAIN = 0.25;

    /** Something that is done, in one unit. Those of one rank have no order among them. */
    private record Event(int rank, SourceLines.Line line, String text) {}

    private final SourceLines sources;

    private StepOrder(SourceLines sources) {
        this.sources = sources;
    }

    /** A verdict on each unit of the answer that is out of place. */
    static Map<Unit, ClaimVerdict> faults(String answer, SourceLines sources) {
        List<List<Event>> given = chains(new SourceLines(List.of(Passage.of(answer))));
        Map<Unit, ClaimVerdict> faults = new HashMap<>();
        if (!given.isEmpty()) {
            StepOrder order = new StepOrder(sources);
            chains(sources).forEach(procedure -> given.forEach(events -> order.compare(events, procedure, faults)));
        }
        return faults;
    }

    /** Each numbered list, each paragraph that says "then" or "next", and each sentence that says "before" or "after". */
    private static List<List<Event>> chains(SourceLines text) {
        List<List<Event>> chains = new ArrayList<>();
        List<List<Event>> lists = new ArrayList<>();
        for (List<SourceLines.Line> block : text.lines().stream()
                .collect(groupingBy(line -> List.of(line.n(), line.unit().block()), LinkedHashMap::new, toList()))
                .values()) {
            Cancellation.check();
            for (SourceLines.Line line : block) {
                List<String> parts = Sequence.of(line.unit().plain());
                chains.add(IntStream.range(0, parts.size())
                        .mapToObj(i -> new Event(i, line, parts.get(i)))
                        .toList());
            }
            chains.add(inProse(block));
            addList(
                    block.stream()
                            .filter(line -> line.unit().step() > 0)
                            .map(line -> new Event(
                                    line.unit().step(), line, line.unit().plain()))
                            .toList(),
                    lists);
        }
        return Stream.concat(chains.stream(), lists.stream())
                .filter(events -> events.stream().map(Event::rank).distinct().count() > 1)
                .toList();
    }

    /** A sentence that opens with "Then" comes after the two before it. */
    private static List<Event> inProse(List<SourceLines.Line> block) {
        List<Boolean> opens = block.stream()
                .map(line -> line.unit().step() == 0
                        && Cues.SEQUENCE.matcher(line.unit().plain()).matches())
                .toList();
        return IntStream.range(0, block.size())
                .filter(i -> opens.subList(i, Math.min(block.size(), i + 3)).contains(true))
                .mapToObj(i -> new Event(
                        Collections.frequency(opens.subList(0, i + 1), true),
                        block.get(i),
                        block.get(i).unit().plain()))
                .toList();
    }

    /** A list goes on past a paragraph, or in another chunk, when its heading is the same and its numbers are others. */
    private static void addList(List<Event> steps, List<List<Event>> lists) {
        if (!steps.isEmpty()) {
            SourceLines.Line first = steps.get(0).line();
            lists.stream()
                    .filter(list -> list.get(0).line().heading().equals(first.heading())
                            && list.get(0)
                                    .line()
                                    .passage()
                                    .source()
                                    .equals(first.passage().source())
                            && (!first.heading().isEmpty() || list.get(0).line().n() == first.n())
                            && list.stream()
                                    .noneMatch(
                                            step -> step.rank() == steps.get(0).rank()))
                    .reduce((earlier, later) -> later)
                    .ifPresentOrElse(list -> list.addAll(steps), () -> lists.add(new ArrayList<>(steps)));
        }
    }

    private void compare(List<Event> given, List<Event> procedure, Map<Unit, ClaimVerdict> faults) {
        Cancellation.check();
        List<Event> matched =
                given.stream().filter(event -> isFrom(event, procedure)).toList();
        for (int i = 1; i < matched.size(); i++) {
            Event earlier = matched.get(i - 1);
            Event later = matched.get(i);
            Event first = best(later, procedure);
            Event second = best(earlier, procedure);
            if (earlier.rank() < later.rank()
                    && first.rank() < second.rank()
                    && match(later, first.text()) + match(earlier, second.text())
                            >= LEAST_GAIN + bestInOrder(earlier, later, procedure)) {
                ClaimVerdict verdict = ClaimVerdict.contradicted(
                        "the source puts \"" + first.text().strip() + "\" before \""
                                + second.text().strip() + "\"",
                        Stream.of(first, second)
                                .map(event -> event.line().evidence())
                                .distinct()
                                .toList());
                faults.putIfAbsent(earlier.line().unit(), verdict);
                faults.putIfAbsent(later.line().unit(), verdict);
            }
        }
    }

    /** True when the procedure has the step, and no line outside it fits the step better. One word of three is chance. */
    private boolean isFrom(Event event, List<Event> procedure) {
        double match = match(event, best(event, procedure).text());
        Set<String> terms = Wording.of(event.text()).terms();
        long shared = terms.stream()
                .filter(Wording.of(best(event, procedure).text()).terms()::contains)
                .count();
        return match >= LEAST_MATCH
                && terms.size() >= 2
                && shared >= Math.min(2, terms.size() - 1)
                && sources.lines().stream()
                        .filter(line ->
                                procedure.stream().noneMatch(own -> own.line().equals(line)))
                        .allMatch(line -> match(event, line.unit().plain()) <= match);
    }

    private Event best(Event event, List<Event> procedure) {
        return Collections.max(procedure, Comparator.comparingDouble(stated -> match(event, stated.text())));
    }

    private double bestInOrder(Event earlier, Event later, List<Event> procedure) {
        return procedure.stream()
                .flatMapToDouble(a -> procedure.stream()
                        .filter(b -> a.rank() <= b.rank())
                        .mapToDouble(b -> match(earlier, a.text()) + match(later, b.text())))
                .max()
                .orElse(0);
    }

    private double match(Event event, String stated) {
        Set<String> terms = Wording.of(event.text()).terms();
        double all = terms.stream()
                .mapToDouble(term -> sources.mentions(term) ? sources.index().rarity(term) : 1)
                .sum();
        return all == 0
                ? 0
                : terms.stream()
                                .filter(Wording.of(stated).terms()::contains)
                                .mapToDouble(sources.index()::rarity)
                                .sum()
                        / all;
    }
}
