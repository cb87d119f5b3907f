package dev.plumbline.eval.fit;

import dev.plumbline.check.Check;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.JudgedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Profile;
import dev.plumbline.models.calibration.Decision;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The checker's decisions, which are learnt from labelled answers, and its figures on them. */
final class CheckerLessons implements Curriculum<LabelledData.LabelledAnswer> {
    /** The share of faithful answers that may cost a call for a second opinion. */
    private static final double ASKED = 0.4;

    /** The share of faithful answers that the models may flag. */
    private static final double FLAGGED = 0.13;

    private final List<Item<LabelledData.LabelledAnswer>> drafts;
    private final ClaimChecker checker;
    private final Profile profile;

    CheckerLessons(List<Item<LabelledData.LabelledAnswer>> drafts, ClaimChecker checker, Profile profile) {
        this.drafts = drafts;
        this.checker = checker;
        this.profile = profile;
    }

    @Override
    public List<Item<LabelledData.LabelledAnswer>> items() {
        return drafts;
    }

    @Override
    public List<Lesson> lessons() {
        return List.of(
                Lesson.of(Decision.WRONG_REPLY, ModelRole.READER, Threshold.none(), drafts, this::claims),
                Lesson.of(
                        Decision.DOUBTFUL, ModelRole.READER, Threshold.passing(profile.reread()), drafts, this::claims),
                Lesson.of(
                                Decision.UNSUPPORTED,
                                ModelRole.ENTAILMENT,
                                Threshold.unwantedRows(FLAGGED),
                                drafts,
                                this::claims)
                        .byRow(),
                Lesson.of(Decision.UNSUPPORTED, ModelRole.READER, Threshold.unwantedRows(FLAGGED), drafts, this::claims)
                        .byRow(),
                Lesson.of(
                        Decision.UNSETTLED,
                        ModelRole.ENTAILMENT,
                        Threshold.unwantedRows(ASKED),
                        drafts,
                        this::verdicts),
                Lesson.of(Decision.UNSETTLED, ModelRole.READER, Threshold.unwantedRows(ASKED), drafts, this::verdicts));
    }

    /** A claim is faulty if it overlaps a marked fault. Without marks, some claim of a faulty answer is. */
    private RowSamples claims(Item<LabelledData.LabelledAnswer> item, Lesson.Recorder recorder) {
        LabelledData.LabelledAnswer draft = item.row();
        Trials.Recorded<Boolean> run = recorder.record(() -> judge(draft).checked().stream()
                .anyMatch(claim -> claim.support() == Support.UNSUPPORTED || claim.support() == Support.CONTRADICTED));
        List<RowSamples.Sample> samples;
        if (draft.isFaulty() && draft.faults().isEmpty()) {
            samples = run.result() || run.unfitted().isEmpty()
                    ? List.of()
                    : List.of(new RowSamples.Sample(
                            run.unfitted().stream()
                                    .map(seen -> seen.signals().values())
                                    .toList(),
                            true));
        } else {
            samples = run.unfitted().stream()
                    .map(seen -> RowSamples.Sample.of(seen.signals(), overlapsAFault((Claim) seen.subject(), draft)))
                    .toList();
        }
        return new RowSamples(item, samples, draft.isFaulty(), run.result());
    }

    /** Whether each verdict is wrong can be told only where the faults are marked. */
    private RowSamples verdicts(Item<LabelledData.LabelledAnswer> item, Lesson.Recorder recorder) {
        LabelledData.LabelledAnswer draft = item.row();
        List<RowSamples.Sample> samples = draft.isFaulty() && draft.faults().isEmpty()
                ? List.of()
                : recorder.record(() -> judge(draft)).unfitted().stream()
                        .map(seen -> {
                            JudgedClaim judged = (JudgedClaim) seen.subject();
                            return RowSamples.Sample.of(
                                    seen.signals(),
                                    judged.verdict().isSupported() == overlapsAFault(judged.claim(), draft));
                        })
                        .toList();
        return new RowSamples(item, samples, draft.isFaulty(), false);
    }

    private static boolean overlapsAFault(Claim claim, LabelledData.LabelledAnswer draft) {
        String answer = draft.request().answer();
        return draft.faults().stream()
                .anyMatch(fault -> fault.start()
                                < answer.codePointCount(0, claim.span().end())
                        && fault.end() > answer.codePointCount(0, claim.span().start()));
    }

    /** As at the gate, one claim that is not supported is enough to flag an answer. */
    @Override
    public Measured measure(Item<LabelledData.LabelledAnswer> item) {
        JudgedAnswer judged = judge(item.row());
        Check check = checker.summarize(judged);
        boolean flagged = !judged.failed().isEmpty();
        boolean asks = judged.claims().stream().anyMatch(JudgedClaim::isUnsettled);
        return new Measured(
                item.row().isFaulty()
                        ? Map.of(Figures.CAUGHT, flagged, Figures.PASSED_UNASKED, !flagged && !asks)
                        : Map.of(Figures.CLEAN_FLAGGED, flagged, Figures.CLEAN_ASKED, asks),
                null,
                null,
                flagged != item.row().isFaulty() ? check : null,
                check.risk(),
                item.row().kind());
    }

    @Override
    public String table(Map<String, List<Measured>> bySet) {
        return Figures.ofChecks(bySet);
    }

    private JudgedAnswer judge(LabelledData.LabelledAnswer draft) {
        return checker.judge(draft.request(), Priority.ANSWER, Budget.of(Duration.ofHours(1)));
    }
}
