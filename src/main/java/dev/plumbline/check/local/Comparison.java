package dev.plumbline.check.local;

import static java.util.stream.Collectors.joining;

import dev.plumbline.base.Cancellation;
import dev.plumbline.check.Claim;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Line;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.text.Figure;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Question;
import dev.plumbline.text.Unit;
import dev.plumbline.text.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One draft beside its evidence: which lines each claim is read against, and what code can see in the two. */
final class Comparison {
    /** How many lines are embedded to find the one that is nearest to a claim in meaning. */
    private static final int CANDIDATES = 80;

    /** Cited lines that have this much less of a claim's words than the nearest ones are taken for wrong ids. */
    private static final double MISCITED = 0.3;

    /** Fewer words than this may stand in a source by chance. */
    private static final int SHORTEST_COPY = 4;

    /** Words that share this many first letters are spelt alike. */
    private static final int SAME_START = 4;

    /** An opening such as "Yes," or "No.", whose sense lies in the question. */
    private static final Pattern REPLY = Pattern.compile("(\\p{L}++)\\h?(?:[,.!;—–]|- |$)");

    final Question question;
    final Draft draft;
    final Priority priority;

    private final Evidence evidence;
    private final Caveats caveats;
    private final Similarity similarity;
    private final List<Figure> askedFigures;
    private final Set<String> askedTerms;
    private final List<Figure> saidFigures;
    private final Set<String> saidTerms;
    private final Set<String> saidInDraft;
    private final Map<Line, Optional<String>> knownCaveats = new HashMap<>();
    private final Map<Claim, Premise> premises = new HashMap<>();

    Comparison(Question question, Draft draft, Caveats caveats, Similarity similarity, Priority priority) {
        this.question = question;
        this.draft = draft;
        this.evidence = draft.evidence();
        this.caveats = caveats;
        this.similarity = similarity;
        this.priority = priority;
        this.askedFigures = Figure.in(question.allAsked());
        this.askedTerms = Words.termSet(question.allAsked());
        String said = question.allAsked() + "\n" + Markup.plain(draft.text());
        this.saidFigures = Figure.in(said);
        this.saidTerms = Words.termSet(said);
        this.saidInDraft = Words.termSet(Markup.plain(draft.text()));
    }

    Optional<String> caveatOn(Line line, Claim claim) {
        return Caveats.isUnticked(line.unit()) && !Caveats.isUnticked(claim.unit())
                ? Optional.of("its source is an unticked box")
                : knownCaveats.computeIfAbsent(line, key -> caveats.on(line, evidence, priority));
    }

    Predicate<Line> admissibleFor(Claim claim) {
        return line -> caveatOn(line, claim).isEmpty();
    }

    /** The lines that the claim repeats word for word, under the same lead-in; else none. */
    List<Line> copiedFrom(Claim claim) {
        Cancellation.check();
        List<Line> own = claim.cited().stream()
                .filter(line -> !line.unit().isTitle()
                        || line.unit().plain().equals(claim.unit().plain()))
                .toList();
        return Stream.concat(
                        Stream.of(own),
                        Stream.concat(own.stream(), evidence.withAllOf(claim.terms()).stream())
                                .map(List::of))
                .filter(lines -> !lines.isEmpty()
                        && same(
                                lines.stream().map(line -> line.unit().plain()).collect(joining(" ")),
                                claim.unit().plain()))
                .filter(lines ->
                        hasLeadsOf(claim, lines.get(0)) && lines.stream().allMatch(admissibleFor(claim)))
                .findFirst()
                .orElse(List.of());
    }

    private static boolean same(String one, String other) {
        return one.replaceFirst("\\.$", "").equals(other.replaceFirst("\\.$", ""));
    }

    /** A heading may be the passage's own, or be left out. */
    private static boolean hasLeadsOf(Claim claim, Line line) {
        Function<Unit, List<String>> leadIns = unit -> unit.leads().stream()
                .filter(lead -> lead.kind() != Unit.Kind.HEADING)
                .map(Unit::plain)
                .toList();
        return leadIns.apply(claim.unit()).equals(leadIns.apply(line.unit()))
                && claim.unit().leads().stream()
                        .filter(lead -> lead.kind() == Unit.Kind.HEADING)
                        .allMatch(heading -> heading.plain().equals(Markup.plain(line.heading()))
                                || line.unit().leads().stream()
                                        .anyMatch(lead -> lead.plain().equals(heading.plain())));
    }

    /** What the claim cites, or where that is missing or wrong, the nearest lines. It has no lines if the evidence has none. */
    Premise premise(Claim claim) {
        return premises.computeIfAbsent(claim, key -> {
            Cancellation.check();
            Premise nearest = new Premise(evidence.nearest(claim, admissibleFor(claim)));
            Premise cited = new Premise(claim.cited().stream()
                    .filter(admissibleFor(claim))
                    .sorted(Comparator.comparingDouble(line -> -closeness(claim.terms(), line)))
                    .toList());
            return !cited.lines().isEmpty()
                            && cited.coverage(claim.terms()) > nearest.coverage(claim.terms()) - MISCITED
                    ? cited
                    : withNearestInMeaning(nearest, claim);
        });
    }

    private Premise withNearestInMeaning(Premise premise, Claim claim) {
        int centre = premise.lines().isEmpty() ? 0 : premise.closest().index();
        List<Line> candidates = evidence
                .lines()
                .subList(
                        Math.max(0, centre - CANDIDATES),
                        Math.min(evidence.lines().size(), centre + CANDIDATES))
                .stream()
                .filter(line -> !line.unit().isTitle())
                .sorted(Comparator.comparingInt(line -> Math.abs(line.index() - centre)))
                .limit(CANDIDATES)
                .toList();
        List<Double> cosines = similarity.of(
                claim.statement(),
                candidates.stream().map(line -> line.unit().standalone()).toList(),
                priority);
        Stream<Line> best = IntStream.range(0, candidates.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -cosines.get(i)))
                .map(candidates::get)
                .filter(admissibleFor(claim))
                .limit(1);
        return new Premise(
                Stream.concat(premise.lines().stream(), best).distinct().toList());
    }

    private static double closeness(Set<String> terms, Line line) {
        return new Premise(List.of(line)).coverage(terms);
    }

    /** The claim's figures that its premise does not state. */
    List<Figure> unstatedFigures(Claim claim) {
        List<Figure> stated = premise(claim).figures();
        return claim.figures().stream()
                .filter(figure -> !figure.isAmong(stated))
                .toList();
    }

    boolean isAskers(Figure figure) {
        return figure.isAmong(askedFigures);
    }

    /** True when the question brings a figure of its own, which a rule must be applied to. */
    boolean appliesARule(Claim claim) {
        List<Figure> stated = premise(claim).figures();
        return Figure.in(question.text()).stream().anyMatch(figure -> !figure.isAmong(stated));
    }

    /**
     * The line that has most of the claim's other words, if it has a figure that the draft lacks, and lacks one that the claim has.
     * The claim's figure then belongs to something else, wherever else it stands.
     */
    Optional<Line> withAnotherFigure(Claim claim) {
        Set<String> words = claim.withoutFigures().terms();
        List<Line> lines = Stream.concat(
                        premise(claim).lines().stream(),
                        evidence.nearest(claim.withoutFigures(), admissibleFor(claim)).stream())
                .toList();
        double best =
                lines.stream().mapToDouble(line -> closeness(words, line)).max().orElse(0);
        boolean isStray = claim.figures().stream()
                .anyMatch(figure -> !isAskers(figure)
                        && lines.stream()
                                .noneMatch(
                                        line -> figure.isAmong(line.figures()) && closeness(words, line) > best - 0.2));
        return lines.stream()
                .filter(line -> isStray && best >= 0.7 && closeness(words, line) == best && dropsAFigureOf(line))
                .findFirst();
    }

    /** The one word that a claim has in place of its source's. */
    record Swap(String ours, String theirs) {
        String describe() {
            return "the source has \"" + theirs + "\" in place of \"" + ours + "\"";
        }
    }

    /** The entailment model takes a synonym for what it is, but overlooks a word that is spelt alike, a figure's unit, or a word that the sources use for something else. */
    boolean isEasilyOverlooked(Swap swap, Claim claim) {
        String stem = Words.stem(swap.ours());
        return swap.ours().regionMatches(0, swap.theirs(), 0, SAME_START)
                || claim.figures().stream().anyMatch(figure -> figure.nextWord().equals(stem))
                || evidence.hasTerm(stem);
    }

    /** For a claim that otherwise repeats its source: "employees pay 4%" for "employers pay 4%". */
    Optional<Swap> swappedWord(Claim claim) {
        List<String> ours = Words.of(claim.withoutFigures().unit().plain());
        Line closest = premise(claim).closest();
        List<String> theirs = Words.of(
                new Claim(closest.unit(), List.of()).withoutFigures().unit().plain());
        return IntStream.rangeClosed(0, ours.size() < SHORTEST_COPY ? -1 : theirs.size() - ours.size())
                .boxed()
                .flatMap(from -> {
                    List<Integer> differing = IntStream.range(0, ours.size())
                            .filter(i -> !ours.get(i).equals(theirs.get(from + i)))
                            .limit(2)
                            .boxed()
                            .toList();
                    return differing.stream()
                            .filter(i -> differing.size() == 1
                                    && !Words.isStopWord(ours.get(i))
                                    && !Words.isStopWord(theirs.get(from + i))
                                    && !closest.terms().contains(Words.stem(ours.get(i))))
                            .map(i -> new Swap(ours.get(i), theirs.get(from + i)));
                })
                .findFirst();
    }

    boolean dropsAFigureOf(Line line) {
        return new Claim(line.unit(), List.of()).figures().stream().anyMatch(figure -> !figure.isAmong(saidFigures));
    }

    /** Grows with the words of the closest line that the whole draft leaves out, as a dropped condition does. A row's other columns are none. */
    double omission(Claim claim) {
        Line line = premise(claim).closest();
        if (line.unit().kind() == Unit.Kind.ROW) {
            return 0;
        }
        return Math.pow(closeness(claim.terms(), line), 2)
                * Math.log1p((double) Words.terms(line.unit().plain()).stream()
                        .distinct()
                        .filter(term -> !saidTerms.contains(term))
                        .count());
    }

    /** The claim's words that neither the evidence nor the question has. */
    List<String> newWords(Claim claim) {
        return Words.of(claim.unit().plain()).stream()
                .filter(word -> Words.terms(word).stream()
                        .anyMatch(term -> !evidence.hasTerm(term) && !askedTerms.contains(term)))
                .distinct()
                .toList();
    }

    /** True for a step whose source stands before that of the step above it. */
    boolean isOutOfOrder(Claim claim) {
        int at = draft.claims().indexOf(claim);
        Claim above = draft.claims().get(Math.max(0, at - 1));
        if (claim.unit().kind() != Unit.Kind.STEP
                || above.unit().kind() != Unit.Kind.STEP
                || above.unit().position().block() != claim.unit().position().block()
                || above.unit().position().paragraph()
                        == claim.unit().position().paragraph()
                || premise(above).lines().isEmpty()
                || premise(claim).lines().isEmpty()) {
            return false;
        }
        return premise(above).closest().n() == premise(claim).closest().n()
                && premise(above).closest().index() > premise(claim).closest().index();
    }

    /** True for a claim such as "$15 a day.", which leaves it to the question to say what the figure is of. */
    boolean isBareFigure(Claim claim) {
        return !question.text().isEmpty()
                && claim.unit().lead() == null
                && claim.equals(draft.claims().get(0))
                && !claim.figures().isEmpty()
                && claim.withoutFigures().terms().size() <= 2
                && !premise(claim).lines().isEmpty()
                && lacksItsSubject(claim);
    }

    /** True when the claim leaves out how its source begins, as "It lasts 18 weeks" leaves out "Parental leave". */
    boolean lacksItsSubject(Claim claim) {
        return Words.terms(premise(claim).closest().unit().plain()).stream()
                .limit(1)
                .noneMatch(saidInDraft::contains);
    }

    /** The word, in lower case, with which the draft's first claim replies to the question. */
    Optional<String> reply(Claim claim) {
        Matcher opening = REPLY.matcher(claim.unit().plain());
        return !question.text().isEmpty()
                        && claim.equals(draft.claims().get(0))
                        && !claim.isCode()
                        && opening.lookingAt()
                ? Optional.of(opening.group(1).toLowerCase(Locale.ROOT))
                : Optional.empty();
    }

    /** The premise and the claim for a model. A claim that uses the asker's figure is read after the question. */
    Entailment.Pair pair(Claim claim, Premise premise) {
        return new Entailment.Pair(
                (unstatedFigures(claim).stream().anyMatch(this::isAskers) ? question.after(1) + " " : "")
                        + premise.textFor(claim.terms()),
                claim.statement());
    }

    /** A reply with the question's words before its own, for finding the lines that decide it. */
    Claim withQuestion(Claim reply) {
        return reply.reworded(question.text() + " " + reply.unit().plain());
    }
}
