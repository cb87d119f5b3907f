package dev.plumbline.answer.steps;

import static java.util.stream.Collectors.joining;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Markup;
import dev.plumbline.text.english.questions.Plan;
import java.util.List;
import org.springframework.stereotype.Component;

/** Says what must be found. Small talk needs nothing, and is told what the documents cover. */
@Component("plan")
public class PlanStep extends Step {
    private static final int SUBJECTS = 6;

    private final ChunkStore chunks;

    PlanStep(ChunkStore chunks) {
        super("plan");
        this.chunks = chunks;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Plan plan = Plan.of(inquiry.search().resolvedQuestion());
        Inquiry planned = inquiry.with(inquiry.search().planned(plan));
        return new Result(
                plan.kind() == Plan.Kind.SMALL_TALK
                        ? planned.ending(new Outcome(
                                Status.OFF_TOPIC,
                                introduction(inquiry.scope()),
                                List.of(),
                                null,
                                List.of(),
                                null,
                                List.of()))
                        : planned,
                new StepDetail.Planned(plan.kind(), plan.parts()));
    }

    private String introduction(Scope scope) {
        String subjects = chunks.someTitles(scope, SUBJECTS).stream()
                .map(title -> Markup.plain(title.replaceFirst(" > .*", "")))
                .distinct()
                .collect(joining("; "));
        return Status.INTRODUCTION
                + (subjects.isEmpty()
                        ? " There are no documents yet."
                        : " Among their subjects: " + subjects + ". What would you like to know?");
    }
}
