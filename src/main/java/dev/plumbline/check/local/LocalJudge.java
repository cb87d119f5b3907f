package dev.plumbline.check.local;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Cancellation;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.CheckSettings;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimJudge;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.JudgedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.check.claims.ClaimSplitter;
import dev.plumbline.check.exact.ExactChecks;
import dev.plumbline.check.exact.Findings;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reader;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.models.calibration.Signals;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Judges claims without an LLM, as a cascade: the exact checks first, the entailment model on a short premise where they
 * cannot decide, and the reader on the passages around it where doubt remains.
 */
public final class LocalJudge implements ClaimJudge {
    private final LocalModels models;
    private final Embedder embedder;
    private final Calibration calibration;
    private final CheckSettings settings;

    public LocalJudge(LocalModels models, Embedder embedder, Calibration calibration, CheckSettings settings) {
        this.models = models;
        this.embedder = embedder;
        this.calibration = calibration;
        this.settings = settings;
    }

    private String name() {
        return "local:"
                + (models.entailment().isPresent() ? models.loaded().get(ModelRole.ENTAILMENT.label()) : "quotes-only");
    }

    @Override
    public JudgedAnswer judge(List<Claim> claims, CheckRequest request, Priority priority, Budget budget) {
        Cascade cascade = new Cascade(claims, new ExactChecks(request), priority);
        return new JudgedAnswer(
                request.answer(),
                cascade.readOn(cascade.run(claims)).stream()
                        .flatMap(judged -> cascade.lookAgain(judged, request.answer()).stream())
                        .map(each -> new JudgedClaim(each.claim, each.verdict(), isUnsettled(each)))
                        .toList(),
                name(),
                null);
    }

    /** What code has decided is settled. What the models could not read is not. */
    private boolean isUnsettled(Case each) {
        Double risk = each.verdict().risk();
        Double doubt = settings.doubt();
        if (risk == null || each.reading == null) {
            return risk == null;
        }
        return doubt != null
                ? Math.abs(risk - settings.maxRisk()) <= doubt
                : calibration
                        .estimate(
                                Decision.UNSETTLED,
                                Signals.NONE.with(
                                        models.reader().isPresent() ? ModelRole.READER : ModelRole.ENTAILMENT,
                                        "distance",
                                        Math.abs(Estimate.logit(risk) - Estimate.logit(settings.maxRisk()))),
                                new JudgedClaim(each.claim, each.verdict()))
                        .passes();
    }

    /** A claim on its way through the cascade. */
    private static final class Case {
        Claim claim;

        /** Null when no model is to read it. */
        @Nullable
        Reading reading;

        Entailment.Chances chances = new Entailment.Chances(0, 0);

        @Nullable
        ClaimVerdict verdict;

        Case(Claim claim) {
            this.claim = claim;
        }

        Reading reading() {
            return requireNonNull(reading);
        }

        ClaimVerdict verdict() {
            return requireNonNull(verdict);
        }
    }

    /** The work on one answer. */
    private final class Cascade {
        private final List<Claim> all;
        private final ExactChecks exact;
        private final Priority priority;

        Cascade(List<Claim> all, ExactChecks exact, Priority priority) {
            this.all = all;
            this.exact = exact;
            this.priority = priority;
        }

        List<Case> run(List<Claim> claims) {
            List<Case> cases = claims.stream().map(Case::new).toList();
            cases.forEach(this::byCode);
            open(cases).stream().filter(each -> each.claim.isReply()).forEach(this::byAnswering);
            byModels(cases);
            return cases;
        }

        /** A failed claim that leans on a supported one before it is read again, after that one. */
        List<Case> readOn(List<Case> cases) {
            List<Case> read = new ArrayList<>(cases);
            for (int i = 1; i < read.size(); i++) {
                Case before = read.get(i - 1);
                Case judged = read.get(i);
                if (judged.reading != null
                        && !judged.verdict().isSupported()
                        && before.verdict().isSupported()
                        && judged.reading.leansOn(before.claim)) {
                    Case again = new Case(judged.claim);
                    again.reading = judged.reading.after(
                            before.claim.statement(), before.verdict().evidence());
                    byModels(List.of(again));
                    read.set(i, again.verdict().isSupported() ? again : judged);
                }
            }
            return read;
        }

        private void byModels(List<Case> cases) {
            models.entailment().ifPresent(model -> byEntailment(open(cases), model));
            models.reader().ifPresent(reader -> byReader(open(cases), reader));
        }

        /** A failed claim may have had its pronoun misread, may make sense only within its sentence, or may be a series in which only some things are wrong. */
        List<Case> lookAgain(Case judged, String answer) {
            Claim claim = judged.claim;
            if (judged.verdict().isSupported() || judged.verdict().support() == Support.UNCHECKED || claim.isReply()) {
                return List.of(judged);
            }
            Stream<Claim> readings = Stream.concat(
                    Stream.ofNullable(claim.otherReading()).map(other -> claim.reading(claim.span(), other)),
                    ClaimSplitter.inSentence(claim)
                            .filter(whole -> judged.reading != null
                                    && judged.reading.words().newWords().size() <= 1
                                    && judged.reading.words().newNames().isEmpty())
                            .stream());
            Optional<Case> other = readings.map(each -> run(List.of(each)).get(0))
                    .filter(each -> each.verdict().isSupported())
                    .findFirst();
            if (other.isPresent()) {
                Case kept = other.get();
                // The gate may deliver a clause alone, so the whole sentence must not take its place.
                kept.claim = kept.claim.clause().equals(claim.otherReading()) ? kept.claim : claim;
                return List.of(kept);
            }
            List<Case> things = run(ClaimSplitter.series(claim, answer));
            return things.stream().allMatch(thing -> thing.verdict().isSupported()) ? List.of(judged) : things;
        }

        private void byCode(Case each) {
            Cancellation.check();
            Findings findings = exact.of(each.claim);
            if (findings.verdict() != null) {
                each.verdict = findings.verdict();
            } else if (models.entailment().isEmpty()) {
                each.verdict = ClaimVerdict.unchecked("it is not a quote, and the entailment model is not loaded");
            } else {
                each.reading = Reading.of(each.claim, findings, exact, embedder, priority);
            }
        }

        private void byAnswering(Case each) {
            List<Claim> following = all.stream()
                    .skip(all.indexOf(each.claim) + 1L)
                    .takeWhile(next -> !next.isReply())
                    .toList();
            each.verdict = models.reader()
                    .map(reader -> new ReplyJudge(reader, calibration, settings)
                            .judge(each.reading(), exact.message(), following, priority))
                    .orElse(ClaimVerdict.unchecked("it is a yes or no, and the reader is not loaded"));
        }

        private void byEntailment(List<Case> cases, Entailment model) {
            Iterator<Optional<Entailment.Chances>> results = model.judge(
                            cases.stream().map(each -> each.reading().narrow()).toList(), priority)
                    .iterator();
            for (Case each : cases) {
                Optional<Entailment.Chances> chances = results.next();
                if (chances.isEmpty()) {
                    each.verdict = ClaimVerdict.unchecked("it is too long for the entailment model to read whole");
                } else {
                    each.chances = chances.get();
                    // How many claims are worth its time depends on the reader, so its manifest has this regression.
                    boolean doubtful = models.reader().isPresent()
                            && calibration
                                    .estimate(
                                            Decision.DOUBTFUL,
                                            new Signals(
                                                    ModelRole.READER,
                                                    signals(each).values()),
                                            each.claim)
                                    .passes();
                    each.verdict = doubtful ? null : decide(each, signals(each));
                }
            }
        }

        private void byReader(List<Case> cases, Reader reader) {
            Iterator<Optional<Double>> results = reader.agreement(
                            cases.stream().map(each -> each.reading().wide()).toList(), priority)
                    .iterator();
            for (Case each : cases) {
                each.verdict = decide(
                        each,
                        results.next()
                                .map(agreement -> ClaimSignals.read(signals(each), agreement))
                                .orElseGet(() -> signals(each)));
            }
        }

        private Signals signals(Case each) {
            return ClaimSignals.of(each.reading(), each.chances, all.size());
        }
    }

    private ClaimVerdict decide(Case each, Signals signals) {
        double risk =
                calibration.estimate(Decision.UNSUPPORTED, signals, each.claim).score();
        return risk < settings.maxRisk()
                ? Explanations.supported(each.reading().words(), risk)
                : Explanations.failed(each.reading(), each.chances.contradicted(), risk);
    }

    private static List<Case> open(List<Case> cases) {
        return cases.stream().filter(each -> each.verdict == null).toList();
    }
}
