package dev.plumbline.answer.steps;

import dev.plumbline.answer.Draft;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.answer.Writer;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.english.Words;
import org.springframework.stereotype.Component;

/** Drafts an answer from the evidence. */
@Component("generate")
public class GenerateStep extends Step {
    private final Writer writer;

    GenerateStep(Writer writer) {
        super("generate");
        this.writer = writer;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Search search = inquiry.search();
        Writer.Written written = writer.write(inquiry, budget);
        Inquiry next = inquiry.with(search.proposing(written.proposal()));
        if (written.isDecline()) {
            return new Result(next, new StepDetail.Generated(writer.name(), true, null, written.note()));
        }
        Draft draft = inquiry.isGated()
                ? Draft.forGate(written.text(), search.passages(), inquiry.repairs())
                : new Draft(written.text(), search.passages(), inquiry.repairs(), null);
        return new Result(
                next.adding(draft),
                new StepDetail.Generated(writer.name(), null, Words.count(draft.text()), written.note()));
    }
}
