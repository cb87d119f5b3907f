package dev.plumbline.check.local;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.CheckSettings;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimJudge;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.JudgedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.check.claims.ClaimSplitter;
import dev.plumbline.check.exact.SourceLines;
import dev.plumbline.check.exact.WordOverlap;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.english.Wording;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Judges claims without an LLM, as a cascade: words and numbers first, the entailment model on a short premise where
 * they cannot decide, and the reader on a wider one where doubt remains.
 */
public final class LocalJudge implements ClaimJudge {
    private static final double PLAIN_CLASH_RISK = 0.99;

    private final LocalModels models;
    private final Calibration calibration;
    private final CheckSettings settings;

    public LocalJudge(LocalModels models, Calibration calibration, CheckSettings settings) {
        this.models = models;
        this.calibration = calibration;
        this.settings = settings;
    }

    private String name() {
        return "local:"
                + (models.entailment().isPresent() ? models.loaded().get(ModelRole.ENTAILMENT.label()) : "quotes-only");
    }

    @Override
    public JudgedAnswer judge(List<Claim> all, CheckRequest request, Priority priority, Budget budget) {
        SourceLines sources = new SourceLines(request.passages());
        Wording question = Wording.of(requireNonNullElse(request.question(), ""));

        Function<List<Claim>, List<JudgedClaim>> cascade = claims -> cascade(
                claims.stream()
                        .map(claim -> new Case(claim, WordOverlap.of(claim.statement(), sources, question), all.size()))
                        .toList(),
                sources,
                priority);
        return new JudgedAnswer(
                request.answer(),
                cascade.apply(all).stream()
                        .flatMap(judged -> lookAgain(judged, request.answer(), cascade).stream())
                        .toList(),
                name(),
                null);
    }

    /** A failed claim may have had its pronoun misread, or may be a series in which only some things are wrong. */
    private static List<JudgedClaim> lookAgain(
            JudgedClaim judged, String answer, Function<List<Claim>, List<JudgedClaim>> cascade) {
        Claim claim = judged.claim();
        if (judged.verdict().isSupported() || judged.verdict().support() == Support.UNCHECKED) {
            return List.of(judged);
        }
        if (claim.otherReading() != null) {
            List<JudgedClaim> other = cascade.apply(List.of(claim.reading(claim.span(), claim.otherReading())));
            if (other.get(0).verdict().isSupported()) {
                return other;
            }
        }
        List<JudgedClaim> things = cascade.apply(ClaimSplitter.series(claim, answer));
        return things.stream().allMatch(thing -> thing.verdict().isSupported()) ? List.of(judged) : things;
    }

    /** A claim on its way through the cascade. */
    private static final class Case {
        final Claim claim;
        final WordOverlap words;
        final int claimsInAnswer;

        Entailment.Chances chances = new Entailment.Chances(0, 0);

        @Nullable
        ClaimVerdict verdict;

        Case(Claim claim, WordOverlap words, int claimsInAnswer) {
            this.claim = claim;
            this.words = words;
            this.claimsInAnswer = claimsInAnswer;
        }

        Signals signals() {
            return ClaimSignals.of(claim, words, chances, claimsInAnswer);
        }
    }

    private List<JudgedClaim> cascade(List<Case> cases, SourceLines sources, Priority priority) {
        cases.forEach(each -> each.verdict = byWords(each, sources));
        models.entailment().ifPresent(model -> byEntailment(open(cases), model, priority));
        byReader(open(cases), sources, priority);
        return cases.stream()
                .map(each -> new JudgedClaim(each.claim, requireNonNull(each.verdict)))
                .toList();
    }

    private @Nullable ClaimVerdict byWords(Case each, SourceLines sources) {
        if (sources.lines().isEmpty()) {
            return ClaimVerdict.unsupported("there are no sources to support it", 1);
        }
        Optional<SourceLines.Line> repeated = sources.repeatedBy(each.claim);
        if (repeated.isPresent()) {
            return Explanations.repeated(repeated.get());
        }
        if (models.entailment().isEmpty()) {
            return ClaimVerdict.unchecked("it is not a quote, and the entailment model is not loaded");
        }
        WordOverlap.Clash clash = each.words.clash();
        if (clash != null && clash.plain()) {
            return Explanations.clash(clash, PLAIN_CLASH_RISK);
        }
        return each.words.premise().core().isEmpty()
                ? ClaimVerdict.unsupported("the sources do not mention any of this", 1)
                : null;
    }

    private void byEntailment(List<Case> cases, Entailment model, Priority priority) {
        Iterator<Optional<Entailment.Chances>> results = model.judge(
                        cases.stream()
                                .map(each ->
                                        new Entailment.Pair(each.words.premise().text(), each.claim.statement()))
                                .toList(),
                        priority)
                .iterator();
        for (Case each : cases) {
            Optional<Entailment.Chances> chances = results.next();
            if (chances.isEmpty()) {
                each.verdict = ClaimVerdict.unchecked("it is too long for the entailment model to read whole");
            } else {
                each.chances = chances.get();
                boolean doubtful = calibration
                        .estimate(Decision.DOUBTFUL, each.signals(), each.claim)
                        .passes();
                each.verdict = doubtful ? null : decide(each, each.signals());
            }
        }
    }

    private void byReader(List<Case> cases, SourceLines sources, Priority priority) {
        if (cases.isEmpty()) {
            return;
        }
        List<Entailment.Pair> pairs = cases.stream()
                .map(each -> new Entailment.Pair(
                        each.words
                                .premise()
                                .widened(each.words.claim(), sources)
                                .text(),
                        each.claim.statement()))
                .toList();
        Iterator<Optional<Double>> results = models.reader()
                .map(reader -> reader.agreement(pairs, priority))
                .orElse(Collections.nCopies(pairs.size(), Optional.empty()))
                .iterator();
        for (Case each : cases) {
            each.verdict = decide(
                    each,
                    results.next()
                            .map(agreement -> ClaimSignals.read(each.signals(), agreement))
                            .orElseGet(each::signals));
        }
    }

    private ClaimVerdict decide(Case each, Signals signals) {
        double risk =
                calibration.estimate(Decision.UNSUPPORTED, signals, each.claim).score();
        return risk < settings.maxRisk()
                ? Explanations.supported(each.words, risk)
                : Explanations.failed(each.words, each.chances.contradicted(), risk);
    }

    private static List<Case> open(List<Case> cases) {
        return cases.stream().filter(each -> each.verdict == null).toList();
    }
}
