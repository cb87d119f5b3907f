package dev.plumbline.answer.gate;

import dev.plumbline.answer.Attempt;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.check.Draft;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Passage;
import java.util.List;
import org.springframework.stereotype.Component;

/** Observe mode: delivers the draft unchecked, with a citation mark wherever the writer cited a line. */
@Component("deliver")
public class DeliverStep extends Step {
    DeliverStep() {
        super("deliver");
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Attempt.Written written = inquiry.at(Stage.Drafted.class).written();
        Draft draft = written.draft();
        Editor editor = new Editor();
        draft.claims().forEach(claim -> editor.add(draft, claim, claim.cited()));
        List<Passage> cited = editor.cited().isEmpty() ? draft.evidence().passages() : editor.cited();
        return new Result(
                inquiry.ending(new Outcome.Answered(
                        editor.text(),
                        cited,
                        null,
                        List.of(),
                        written,
                        written instanceof Attempt.Quoted quoted ? quoted.confidence() : null,
                        false)),
                new StepDetail.Delivered(false));
    }
}
