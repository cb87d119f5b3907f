package dev.plumbline.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.models.Entailment;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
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
class LocalJudge {
    private static final double PLAIN_CLASH_RISK = 0.99;

    private final LocalModels models;
    private final CheckSettings settings;

    LocalJudge(LocalModels models, CheckSettings settings) {
        this.models = models;
        this.settings = settings;
    }

    String name() {
        return models.entailment().isPresent() ? "local:" + models.entailmentName() : "local:quotes-only";
    }

    List<Examination.Judged> judge(CheckRequest request, Priority priority) {
        Sources sources = new Sources(request.passages());
        Wording question = Wording.of(requireNonNullElse(request.question(), ""));
        List<Claim> all = ClaimSplitter.split(request.answer(), request.question());
        boolean brief = all.size() <= RiskModel.BRIEF_ANSWER;
        Function<List<Claim>, List<Examination.Judged>> cascade = claims -> cascade(
                claims.stream()
                        .map(claim -> new Case(claim, Comparison.of(claim.statement(), sources, question), brief))
                        .toList(),
                sources,
                priority);
        return cascade.apply(all).stream()
                .flatMap(judged -> lookAgain(judged, request.answer(), cascade).stream())
                .toList();
    }

    /** A failed claim may have had its pronoun misread, or may be a series in which only some things are wrong. */
    private static List<Examination.Judged> lookAgain(
            Examination.Judged judged, String answer, Function<List<Claim>, List<Examination.Judged>> cascade) {
        Claim claim = judged.claim();
        if (judged.finding().isSupported() || judged.finding().support() == Support.UNCHECKED) {
            return List.of(judged);
        }
        if (claim.otherReading() != null) {
            List<Examination.Judged> other = cascade.apply(List.of(claim.reading(claim.span(), claim.otherReading())));
            if (other.get(0).finding().isSupported()) {
                return other;
            }
        }
        List<Examination.Judged> things = cascade.apply(ClaimSplitter.series(claim, answer));
        return things.stream().allMatch(thing -> thing.finding().isSupported()) ? List.of(judged) : things;
    }

    /** A claim on its way through the cascade. */
    private static final class Case {
        final Claim claim;
        final Comparison words;
        final boolean brief;
        Entailment.Odds odds = new Entailment.Odds(0, 0);

        @Nullable
        Finding finding;

        Case(Claim claim, Comparison words, boolean brief) {
            this.claim = claim;
            this.words = words;
            this.brief = brief;
        }

        RiskModel model() {
            return new RiskModel(words, odds, claim.unit().isListed(), brief);
        }
    }

    private List<Examination.Judged> cascade(List<Case> cases, Sources sources, Priority priority) {
        cases.forEach(each -> each.finding = byWords(each, sources));
        models.entailment().ifPresent(model -> byEntailment(open(cases), model, priority));
        byReader(open(cases), sources, priority);
        return cases.stream()
                .map(each -> new Examination.Judged(each.claim, requireNonNull(each.finding)))
                .toList();
    }

    private @Nullable Finding byWords(Case each, Sources sources) {
        if (sources.lines().isEmpty()) {
            return Finding.unsupported("there are no sources to support it", 1);
        }
        Optional<Sources.Line> repeated = sources.repeatedBy(each.claim);
        if (repeated.isPresent()) {
            return Explanations.repeated(repeated.get());
        }
        if (models.entailment().isEmpty()) {
            return Finding.unchecked("it is not a quote, and the entailment model is not loaded");
        }
        Comparison.Clash clash = each.words.clash();
        if (clash != null && clash.plain()) {
            return Explanations.clash(clash, PLAIN_CLASH_RISK);
        }
        return each.words.premise().core().isEmpty()
                ? Finding.unsupported("the sources do not mention any of this", 1)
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
                each.finding = Finding.unchecked("it is too long for the entailment model to read whole");
            } else {
                each.odds = odds.get();
                each.finding = each.model().needsReader()
                        ? null
                        : decide(each, each.model().risk());
            }
        }
    }

    private void byReader(List<Case> cases, Sources sources, Priority priority) {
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
            each.finding = decide(each, results.next().map(each.model()::risk).orElseGet(each.model()::risk));
        }
    }

    private Finding decide(Case each, double risk) {
        return risk < settings.maxRisk()
                ? Explanations.supported(each.words, risk)
                : Explanations.failed(each.words, each.odds.contradicted(), risk);
    }

    private static List<Case> open(List<Case> cases) {
        return cases.stream().filter(each -> each.finding == null).toList();
    }
}
