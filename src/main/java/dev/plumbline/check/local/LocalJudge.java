package dev.plumbline.check.local;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.check.Claim;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Judge;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Line;
import dev.plumbline.check.Support;
import dev.plumbline.check.Verdict;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Figure;
import dev.plumbline.text.Question;
import dev.plumbline.text.Words;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Judges where no LLM can be asked. Code looks at the figures, and the local models read the rest. It works nothing out. */
public final class LocalJudge implements Judge {
    /** Where more documents each give a figure of their own, they are about as many things. */
    private static final int MOST_RIVALS = 2;

    /** How many of the lines with all of a claim's words are asked whether they are evidence. */
    private static final int LINES_FOR_A_CAVEAT = 2;

    /** A contradiction this likely fails a claim, however long the answer is. */
    private static final double SURE = 0.95;

    private static final Logger LOG = LoggerFactory.getLogger(LocalJudge.class);

    private final LocalParts parts;
    private final double maxRisk;

    public LocalJudge(LocalParts parts, double maxRisk) {
        this.parts = parts;
        this.maxRisk = maxRisk;
    }

    @Override
    public Judgement judge(Question question, Draft draft, Priority priority, Budget budget) {
        Comparison comparison = parts.compare(question, draft, priority);
        Map<Claim, Verdict> verdicts = new HashMap<>();
        draft.claims().forEach(claim -> byCode(claim, comparison).ifPresent(verdict -> verdicts.put(claim, verdict)));
        Map<Claim, Entailment.Chances> chances = parts.entail(
                draft.claims().stream()
                        .filter(claim -> !verdicts.containsKey(claim))
                        .toList(),
                comparison);
        signals(chances, comparison)
                .forEach((claim, signals) ->
                        verdicts.put(claim, byModels(claim, signals, requireNonNull(chances.get(claim)), comparison)));
        Verdict unread = Verdict.unchecked(
                parts.models.entailment().isEmpty()
                        ? "it is not a quote, and the entailment model is not loaded"
                        : "it is too long for the entailment model, or in a language that this does not read; see plumbline.models.profile",
                Verdict.By.MODEL);
        return Judgement.of(draft, parts.name(), claim -> verdicts.getOrDefault(claim, unread))
                .revised((claim, verdict) -> verdict.isSupported()
                        ? verdict.disputedBy(rivals(claim, verdict.evidence().get(0), comparison))
                        : verdict);
    }

    /** Empty for a claim that the models are to read. */
    private Optional<Verdict> byCode(Claim claim, Comparison comparison) {
        List<Line> copied = comparison.copiedFrom(claim);
        if (!copied.isEmpty()
                && !comparison.isOutOfOrder(claim)
                && (claim.isCode() || Signals.isReadable(comparison, claim))) {
            return Optional.of(Verdict.quoted(copied));
        }
        if (!claim.isCode()
                && claim.figures().isEmpty()
                && parts.kinds.isAside(claim.statement(), comparison.priority)) {
            return Optional.of(Verdict.certain(Support.NO_CLAIM, "it asserts nothing", List.of(), Verdict.By.MODEL));
        }
        Evidence evidence = comparison.draft.evidence();
        Optional<String> caveat = evidence.withAllOf(claim.terms()).stream()
                .limit(LINES_FOR_A_CAVEAT)
                .flatMap(line -> comparison.caveatOn(line, claim).stream())
                .findFirst()
                .filter(any -> comparison.premise(claim).coverage(claim.terms()) < 1);
        if (caveat.isPresent() || comparison.premise(claim).lines().isEmpty()) {
            return fail(Support.UNSUPPORTED, caveat.orElse("there are no sources to support it"), List.of());
        }
        Optional<Line> other = comparison.withAnotherFigure(claim);
        if (other.isPresent()) {
            return fail(Support.CONTRADICTED, "the source gives another figure", List.of(other.get()));
        }
        if (comparison.isBareFigure(claim)) {
            Line asked = comparison
                    .premise(claim.reworded(comparison.question.after(1)))
                    .closest();
            if (claim.figures().stream()
                    .anyMatch(figure -> !figure.isAmong(asked.figures()) && !comparison.isAskers(figure))) {
                return fail(Support.UNSUPPORTED, "the sources give this figure for something else", List.of());
            }
        }
        List<Figure> near = comparison
                .premise(claim)
                .widened(evidence, comparison.admissibleFor(claim))
                .figures();
        return comparison.unstatedFigures(claim).stream()
                .filter(figure -> !comparison.isAskers(figure) && !figure.isAmong(near))
                .findFirst()
                .filter(any -> parts.canRead(claim.statement() + " "
                        + comparison.premise(claim).text())) // only English number words are known
                .flatMap(figure -> fail(
                        Support.UNSUPPORTED,
                        "the sources do not state \"" + figure.span().in(claim.statement()) + "\" for this",
                        List.of()))
                .or(() -> comparison
                        .swappedWord(claim)
                        .filter(swap -> comparison.isEasilyOverlooked(swap, claim))
                        .flatMap(swap -> fail(Support.UNSUPPORTED, swap.describe(), List.of())))
                .or(() -> yesOrNo(claim, comparison)
                        .filter(any -> comparison.appliesARule(claim)
                                || parts.models.reader().isEmpty())
                        .map(reply ->
                                Verdict.unchecked("it is a yes or no that only an LLM can work out", Verdict.By.CODE)));
    }

    private static Optional<Verdict> fail(Support support, String reason, List<Line> lines) {
        return Optional.of(Verdict.certain(support, reason, lines, Verdict.By.CODE));
    }

    /** The claim's reply, if it is one of the two that the reader chooses between. */
    private static Optional<Boolean> yesOrNo(Claim claim, Comparison comparison) {
        return comparison
                .reply(claim)
                .filter(word -> word.equals("yes") || word.equals("no"))
                .map("yes"::equals);
    }

    private Map<Claim, Signals> signals(Map<Claim, Entailment.Chances> chances, Comparison comparison) {
        Map<Claim, Signals> signals = new LinkedHashMap<>();
        chances.forEach((claim, read) -> signals.put(claim, Signals.of(comparison, claim, read)));
        parts.models.readerOf(comparison.draft.text()).ifPresent(reader -> {
            Function<Claim, Premise> wide = claim ->
                    comparison.premise(claim).widened(comparison.draft.evidence(), comparison.admissibleFor(claim));
            Iterator<Optional<Double>> agreements = reader.agreement(
                            signals.keySet().stream()
                                    .map(claim -> comparison.pair(claim, wide.apply(claim)))
                                    .toList(),
                            comparison.priority)
                    .iterator();
            signals.replaceAll((claim, known) -> known.withReader(
                    agreements
                            .next()
                            .filter(any -> Signals.isReadable(comparison, claim))
                            .orElse(0.0),
                    yesOrNo(claim, comparison)
                            .flatMap(isYes -> reader.yesOrNo(
                                            comparison.question.text(),
                                            wide.apply(comparison.withQuestion(claim))
                                                    .text(),
                                            comparison.priority)
                                    .map(yes -> Math.max(-1, isYes ? -yes : yes)))
                            .orElse(0.0)));
        });
        return signals;
    }

    private Verdict byModels(Claim claim, Signals signals, Entailment.Chances chances, Comparison comparison) {
        Premise premise = comparison.premise(claim);
        boolean isContradicted = chances.contradicted() > 0.5
                && Signals.isReadable(comparison, claim)
                && premise.coverage(claim.terms()) >= 0.5;
        double risk = Math.max(
                signals.risk(parts.models.readerOf(comparison.draft.text()).isPresent()),
                isContradicted && chances.contradicted() > SURE && signals.agreed() <= 0 ? chances.contradicted() : 0);
        LOG.atDebug().log(
                () -> "signals " + Hashes.of((comparison.question.text() + comparison.draft.text()).getBytes(UTF_8))
                        + " " + Json.write(signals)); // for bench/checker.py
        if (risk < maxRisk) {
            return LocalParts.entailed(premise, risk);
        }
        return new Verdict(
                isContradicted ? Support.CONTRADICTED : Support.UNSUPPORTED,
                reason(signals, isContradicted, comparison.newWords(claim)),
                isContradicted ? List.of(premise.closest()) : List.of(),
                List.of(),
                risk,
                Verdict.By.MODEL);
    }

    private static String reason(Signals signals, boolean isContradicted, List<String> newWords) {
        if (signals.outOfOrder() > 0) {
            return "the source has the steps in another order";
        }
        if (signals.otherReply() > 0) {
            return "the source suggests the opposite reply";
        }
        if (isContradicted) {
            return "the source says otherwise";
        }
        return newWords.isEmpty()
                ? "the sources do not say this, or say it with a condition"
                : "the sources do not say this, and lack the words: "
                        + String.join(", ", newWords.subList(0, Math.min(6, newWords.size())));
    }

    /** The lines of other documents that say the same as the claim's source about what was asked, but for one figure. */
    private List<Line> rivals(Claim claim, Line source, Comparison comparison) {
        Set<String> asked = Words.termSet(comparison.question.after(1));
        Set<String> name = Words.termSet(source.passage().name() + " " + source.heading());
        List<Line> rivals = comparison.draft.evidence().rivals(claim, List.of(source)).stream()
                .filter(line -> !line.passage().source().equals(source.passage().source())
                        && !Collections.disjoint(asked, claim.terms()))
                // Pages on two offices share their sentences. The question then names one of them.
                .filter(line -> Words.termSet(
                                line.passage().name() + " " + line.passage().titled())
                        .containsAll(name.stream().filter(asked::contains).toList()))
                .filter(line -> comparison.admissibleFor(claim).test(line)
                        && differsInOneFigure(
                                source.unit().standalone(), line.unit().standalone(), comparison.priority))
                .toList();
        return rivals.size() > MOST_RIVALS ? List.of() : rivals;
    }

    private boolean differsInOneFigure(String ours, String theirs, Priority priority) {
        List<Figure> inOurs = Figure.in(ours);
        List<Figure> inTheirs = Figure.in(theirs);
        List<Figure> own =
                inOurs.stream().filter(figure -> !figure.isAmong(inTheirs)).toList();
        List<Figure> other =
                inTheirs.stream().filter(figure -> !figure.isAmong(inOurs)).toList();
        if (own.size() != 1 || other.size() != 1) {
            return false;
        }
        String mended = theirs.substring(0, other.get(0).span().start())
                + own.get(0).span().in(ours)
                + theirs.substring(other.get(0).span().end());
        return Words.termSet(ours).equals(Words.termSet(mended))
                || parts.models
                        .entailment()
                        .filter(model -> model.reads(ours)
                                && model
                                        .judge(
                                                List.of(
                                                        new Entailment.Pair(ours, mended),
                                                        new Entailment.Pair(mended, ours)),
                                                priority)
                                        .stream()
                                        .flatMap(Optional::stream)
                                        .anyMatch(chances -> chances.entailed() > 0.9))
                        .isPresent();
    }
}
