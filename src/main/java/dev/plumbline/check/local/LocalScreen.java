package dev.plumbline.check.local;

import dev.plumbline.check.CheckSettings;
import dev.plumbline.check.Claim;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Line;
import dev.plumbline.check.Screen;
import dev.plumbline.check.Verdict;
import dev.plumbline.check.Veto;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Question;
import dev.plumbline.text.Unit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Clears a claim that repeats its source, or that the entailment model finds in it. The thresholds are from training
 * rows; bench/checker.py measures how many faulty drafts they clear.
 */
public final class LocalScreen implements Screen {
    private static final double LEAST_ENTAILMENT = 0.5;
    private static final double MOST_OMISSION = 1.3;
    private static final Verdict UNREAD = doubt("the entailment model could not read it");

    private final LocalParts parts;
    private final CheckSettings settings;
    private final boolean asksTheModel;

    /** Before the local judge, which asks the same model, only code clears. */
    public LocalScreen(LocalParts parts, CheckSettings settings, boolean asksTheModel) {
        this.parts = parts;
        this.settings = settings;
        this.asksTheModel = asksTheModel;
    }

    @Override
    public Judgement screen(Question question, Draft draft, Priority priority) {
        Comparison comparison = parts.compare(question, draft, priority);
        Map<Claim, Verdict> verdicts = screen(draft.claims(), comparison, new Veto(question, draft.evidence()));
        return Judgement.of(draft, parts.name(), claim -> verdicts.getOrDefault(claim, UNREAD));
    }

    @Override
    public Judgement screenUntilDoubt(Question question, Draft draft, Priority priority) {
        Comparison comparison = parts.compare(question, draft, priority);
        Veto veto = new Veto(question, draft.evidence());
        Map<Claim, Verdict> verdicts = new HashMap<>();
        for (Claim claim : draft.claims()) {
            verdicts.putAll(screen(List.of(claim), comparison, veto));
            if (!verdicts.getOrDefault(claim, UNREAD).isSupported()) {
                break;
            }
        }
        return Judgement.of(
                draft, parts.name(), claim -> verdicts.getOrDefault(claim, doubt("an earlier claim is in doubt")));
    }

    private Map<Claim, Verdict> screen(List<Claim> claims, Comparison comparison, Veto veto) {
        Map<Claim, Verdict> verdicts = new HashMap<>();
        claims.forEach(claim -> byCode(claim, comparison, veto).ifPresent(verdict -> verdicts.put(claim, verdict)));
        List<Claim> open =
                claims.stream().filter(claim -> !verdicts.containsKey(claim)).toList();
        parts.entail(open, comparison)
                .forEach((claim, chances) -> verdicts.put(claim, byModel(claim, chances, comparison)));
        open.forEach(claim -> verdicts.putIfAbsent(claim, UNREAD));
        return verdicts;
    }

    /** Empty for a claim that the model is to read. */
    private Optional<Verdict> byCode(Claim claim, Comparison comparison, Veto veto) {
        Optional<String> invented = veto.against(claim, comparison.draft);
        if (invented.isPresent()) {
            return invented.map(LocalScreen::doubt);
        }
        List<Line> copied = comparison.copiedFrom(claim);
        if (copied.isEmpty() && !asksTheModel) {
            return Optional.of(doubt("it is not a quote"));
        }
        Evidence evidence = comparison.draft.evidence();
        List<Line> support = copied.isEmpty() ? comparison.premise(claim).lines() : copied;
        Optional<String> doubt = Stream.concat(
                        claim.cited().stream(),
                        copied.isEmpty()
                                ? evidence.nearest(claim, any -> true).stream().limit(1)
                                : Stream.empty())
                .flatMap(line -> comparison.caveatOn(line, claim).stream())
                .findFirst()
                .or(() -> reason(support.isEmpty(), "nothing in the sources is near it"))
                .or(() -> reason(
                        asksTheModel && evidence.passages().stream().anyMatch(passage -> passage.computed() != null),
                        "the judge must see that the query asks the right thing"))
                .or(() -> reason(
                        asksTheModel
                                && support.stream()
                                        .anyMatch(line -> line.passage().tableRows() > 0),
                        "the table has more rows than the writer saw"))
                .or(() -> reason(
                        asksTheModel
                                && !support.stream()
                                        .allMatch(line ->
                                                parts.canRead(line.passage().text()) && parts.canRead(line.text())),
                        "the local models do not read its source's language"))
                .or(() -> reason(
                        !evidence.rivals(claim, support.subList(0, 1)).isEmpty(),
                        "another passage says nearly the same with another figure"))
                .or(() -> reason(comparison.isOutOfOrder(claim), "the source has the steps in another order"))
                .or(() -> reason(
                        comparison.reply(claim).isPresent()
                                && (copied.isEmpty() || !Signals.isReadable(comparison, claim)),
                        "it replies to the question, which takes reasoning"))
                .or(() -> copied.isEmpty() ? doubtOnOwnWords(claim, comparison) : Optional.empty());
        return doubt.map(LocalScreen::doubt)
                .or(() -> copied.isEmpty() ? Optional.empty() : Optional.of(Verdict.quoted(copied)));
    }

    private Optional<String> doubtOnOwnWords(Claim claim, Comparison comparison) {
        Line closest = comparison.premise(claim).closest();
        return reason(claim.isCode(), "it is code that no source has as it stands")
                .or(() -> comparison.swappedWord(claim).map(Comparison.Swap::describe))
                .or(() -> reason(
                        !comparison.unstatedFigures(claim).isEmpty()
                                || comparison.withAnotherFigure(claim).isPresent(),
                        "it has a figure that its source does not state"))
                // A row has other columns, which an answer need not give.
                .or(() -> reason(
                        closest.unit().kind() != Unit.Kind.ROW
                                && (comparison.dropsAFigureOf(closest) || comparison.omission(claim) >= MOST_OMISSION),
                        "its source says more, which may be a condition"))
                .or(() -> reason(
                        comparison.isBareFigure(claim)
                                || (!comparison.question.earlier().isEmpty() && comparison.lacksItsSubject(claim)),
                        "only the question says what it is about"))
                .or(() -> reason(!parts.knowsWordsOf(claim.statement()), "the local models do not know its words"));
    }

    private Verdict byModel(Claim claim, Entailment.Chances chances, Comparison comparison) {
        double risk = Signals.of(comparison, claim, chances).risk(false);
        return chances.entailed() >= LEAST_ENTAILMENT && risk < settings.maxRisk() - settings.doubt()
                ? LocalParts.entailed(comparison.premise(claim), risk)
                : Verdict.unchecked("the entailment model is not sure of it", Verdict.By.MODEL);
    }

    private static Optional<String> reason(boolean holds, String reason) {
        return holds ? Optional.of(reason) : Optional.empty();
    }

    private static Verdict doubt(String reason) {
        return Verdict.unchecked(reason, Verdict.By.CODE);
    }
}
