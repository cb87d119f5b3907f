package dev.plumbline.check.local;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.CheckSettings;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.JudgedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.check.claims.ClaimSplitter;
import dev.plumbline.check.exact.SourceLines;
import dev.plumbline.check.exact.WordOverlap;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.text.english.Wording;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Judges claims without an LLM, as a cascade: words and numbers first, the entailment model on a short premise where
 * they cannot decide, and the reader on a wider one where doubt remains.
 */
@Component
public class LocalJudge {
    private static final double PLAIN_CLASH_RISK = 0.99;

    private final LocalModels models;
    private final CheckSettings settings;

    public LocalJudge(LocalModels models, CheckSettings settings) {
        this.models = models;
        this.settings = settings;
    }

    public String name() {
        return models.entailment().isPresent() ? "local:" + models.entailmentName() : "local:quotes-only";
    }

    public List<JudgedClaim> judge(CheckRequest request, Priority priority) {
        SourceLines sources = new SourceLines(request.passages());
        Wording question = Wording.of(requireNonNullElse(request.question(), ""));
        List<Claim> all = ClaimSplitter.split(request.answer(), request.question());
        boolean brief = all.size() <= RiskModel.BRIEF_ANSWER;
        Function<List<Claim>, List<JudgedClaim>> cascade = claims -> cascade(
                claims.stream()
                        .map(claim -> new Case(claim, WordOverlap.of(claim.statement(), sources, question), brief))
                        .toList(),
                sources,
                priority);
        return cascade.apply(all).stream()
                .flatMap(judged -> lookAgain(judged, request.answer(), cascade).stream())
                .toList();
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
        final boolean brief;
        Entailment.Odds odds = new Entailment.Odds(0, 0);

        @Nullable
        ClaimVerdict verdict;

        Case(Claim claim, WordOverlap words, boolean brief) {
            this.claim = claim;
            this.words = words;
            this.brief = brief;
        }

        RiskModel model() {
            return new RiskModel(words, odds, claim.unit().isListed(), brief);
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
        Iterator<Optional<Entailment.Odds>> results = model.judge(
                        cases.stream()
                                .map(each ->
                                        new Entailment.Pair(each.words.premise().text(), each.claim.statement()))
                                .toList(),
                        priority)
                .iterator();
        for (Case each : cases) {
            Optional<Entailment.Odds> odds = results.next();
            if (odds.isEmpty()) {
                each.verdict = ClaimVerdict.unchecked("it is too long for the entailment model to read whole");
            } else {
                each.odds = odds.get();
                each.verdict = each.model().needsReader()
                        ? null
                        : decide(each, each.model().risk());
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
        Iterator<Optional<Double>> results = models.exactReader()
                .map(reader -> reader.agreement(pairs, priority))
                .orElse(Collections.nCopies(pairs.size(), Optional.empty()))
                .iterator();
        for (Case each : cases) {
            each.verdict = decide(each, results.next().map(each.model()::risk).orElseGet(each.model()::risk));
        }
    }

    private ClaimVerdict decide(Case each, double risk) {
        return risk < settings.maxRisk()
                ? Explanations.supported(each.words, risk)
                : Explanations.failed(each.words, each.odds.contradicted(), risk);
    }

    private static List<Case> open(List<Case> cases) {
        return cases.stream().filter(each -> each.verdict == null).toList();
    }
}
