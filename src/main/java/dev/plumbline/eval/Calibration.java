package dev.plumbline.eval;

import dev.plumbline.check.Check;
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
public class Calibration {
    private final Judging judging;
    private final Proposer proposer;
    private final RunSettings runSettings;

    Calibration(Judging judging, Proposer proposer, RunSettings runSettings) {
        this.judging = judging;
        this.proposer = proposer;
        this.runSettings = runSettings;
    }

    public CalibrationReport run(String name, List<Label> labels, Path work, int atOnce, Consumer<String> log) {
        Map<String, Object> settings = runSettings.describe();
        Journal<Verdict> journal = new Journal<>(work.resolve("calibration.journal"), settings, Verdict.class);
        List<Verdict> all = journal.run(
                labels.stream().filter(Label::isUsable).toList(),
                atOnce,
                label -> Verdict.of(
                        label,
                        () -> judging.summarize(judging.examine(label.request(), Budget.of(Patience.FOR_A_ROW)))),
                each -> each.error() == null,
                log);
        List<Verdict> judged = all.stream().filter(each -> each.error() == null).toList();
        Proposal proposal = proposer.propose(
                judged,
                (some, judge) -> new Journal<>(work.resolve("proposal.journal"), "", Verdict.class)
                        .run(
                                some,
                                atOnce,
                                label -> Verdict.of(label, () -> judge.apply(label.request())),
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
                        .map(Verdict::check)
                        .filter(Objects::nonNull)
                        .map(Check::judge)
                        .findFirst()
                        .orElse("unknown"),
                Verdict.agreement(judged),
                labels.size(),
                skipped.size(),
                skipped,
                all.size() - judged.size(),
                proposal,
                settings,
                judged.stream()
                        .filter(Verdict::disagrees)
                        .map(Calibration::disputed)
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

    private static CalibrationReport.Disputed disputed(Verdict verdict) {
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
