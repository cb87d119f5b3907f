package dev.plumbline.answer.gate;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.Draft;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.answer.Writer;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.llm.Budget;
import java.util.List;
import org.springframework.stereotype.Component;

/** Sends a draft back to the writer, naming the claims that failed. */
@Component("repair")
public class RepairStep extends Step {
    private final Writer writer;

    RepairStep(Writer writer) {
        super("repair");
        this.writer = writer;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Draft draft = inquiry.draft();
        List<String> faults = requireNonNull(draft.judgedAnswer()).checked().stream()
                .filter(claim -> claim.support() != Support.SUPPORTED)
                .map(CheckedClaim::describe)
                .toList();
        Writer.Written written = writer.repair(inquiry, faults, budget);
        // A writer that gives up leaves the draft as it was, so that what is supported in it can still be delivered.
        Draft repaired = written.isDecline()
                ? new Draft(draft.text(), draft.passages(), inquiry.terms().maxRepairs(), draft.judgedAnswer())
                : Draft.forGate(written.text(), draft.passages(), draft.repairs() + 1);
        return new Result(
                inquiry.with(inquiry.search().proposing(written.proposal())).adding(repaired),
                new StepDetail.Repaired(faults.size(), written.isDecline() ? true : null, written.note()));
    }
}
