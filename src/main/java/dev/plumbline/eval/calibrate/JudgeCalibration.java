package dev.plumbline.eval.calibrate;

import dev.plumbline.check.Check;
import dev.plumbline.eval.run.EvalJudge;
import dev.plumbline.eval.run.Journal;
import dev.plumbline.eval.run.RateLimitRetry;
import dev.plumbline.eval.run.RunSettings;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Passage;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Compares the judge with people's labels. */
@Component
public class JudgeCalibration {
    private final EvalJudge evalJudge;
    private final Proposer proposer;
    private final RunSettings runSettings;

    JudgeCalibration(EvalJudge evalJudge, Proposer proposer, RunSettings runSettings) {
        this.evalJudge = evalJudge;
        this.proposer = proposer;
        this.runSettings = runSettings;
    }

    public CalibrationReport run(String name, List<Label> labels, Path work, int atOnce, Consumer<String> log) {
        Map<String, Object> settings = runSettings.describe();
        Journal<JudgedLabel> journal = new Journal<>(work.resolve("calibration.journal"), settings, JudgedLabel.class);
        List<JudgedLabel> all = journal.run(
                labels.stream().filter(Label::isUsable).toList(),
                atOnce,
                label -> JudgedLabel.of(
                        label,
                        () -> evalJudge.summarize(
                                evalJudge.judge(label.request(), Budget.of(RateLimitRetry.ROW_TIMEOUT)))),
                each -> each.error() == null,
                log);
        List<JudgedLabel> judged =
                all.stream().filter(each -> each.error() == null).toList();
        Proposal proposal = proposer.propose(
                judged,
                (some, judge) -> new Journal<>(work.resolve("proposal.journal"), "", JudgedLabel.class)
                        .run(
                                some,
                                atOnce,
                                label -> JudgedLabel.of(label, () -> judge.apply(label.request())),
                                each -> false,
                                log));
        if (judged.size() == all.size()) {
            journal.discard();
        }
        List<Integer> skipped = labels.stream()
                .filter(label -> !label.isUsable())
                .map(Label::row)
                .toList();
        return new CalibrationReport(
                1,
                name,
                Instant.now().truncatedTo(ChronoUnit.SECONDS),
                all.stream()
                        .map(JudgedLabel::check)
                        .filter(Objects::nonNull)
                        .map(Check::judge)
                        .findFirst()
                        .orElse("unknown"),
                JudgedLabel.agreement(judged),
                labels.size(),
                skipped.size(),
                skipped,
                all.size() - judged.size(),
                proposal,
                settings,
                judged.stream()
                        .filter(JudgedLabel::disagrees)
                        .map(JudgeCalibration::disputed)
                        .toList(),
                all.stream()
                        .map(each -> new CalibrationReport.Judged(
                                each.label().row(),
                                each.label().id(),
                                each.label().isHallucinated(),
                                each.error() == null ? each.flags() : null,
                                each.error()))
                        .toList());
    }

    private static CalibrationReport.Disputed disputed(JudgedLabel verdict) {
        Label label = verdict.label();
        return new CalibrationReport.Disputed(
                label.row(),
                label.id(),
                label.isHallucinated(),
                label.request().question(),
                label.request().answer(),
                label.request().passages().stream().map(Passage::text).toList(),
                verdict.claims());
    }
}
