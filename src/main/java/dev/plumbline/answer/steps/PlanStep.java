package dev.plumbline.answer.steps;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.english.questions.Plan;
import java.util.List;
import org.springframework.stereotype.Component;

/** Says what must be found. Small talk needs nothing, and is told what the documents cover. */
@Component("plan")
public class PlanStep extends Step {

    private final Coverage coverage;

    PlanStep(Coverage coverage) {
        super("plan");
        this.coverage = coverage;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Plan plan = Plan.of(inquiry.search().resolvedQuestion());
        Inquiry planned = inquiry.with(inquiry.search().planned(plan));
        return new Result(
                plan.kind() == Plan.Kind.SMALL_TALK
                        ? planned.ending(new Outcome(
                                Status.OFF_TOPIC,
                                coverage.introduction(inquiry.scope()),
                                List.of(),
                                null,
                                List.of(),
                                null,
                                List.of()))
                        : planned,
                new StepDetail.Planned(plan.kind(), plan.parts()));
    }
}
