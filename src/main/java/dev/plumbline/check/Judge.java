package dev.plumbline.check;

import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Question;
import java.util.function.UnaryOperator;

/** Has the last word on a draft's claims. */
@FunctionalInterface
public interface Judge {
    /** Labels every claim. An outage is thrown, since it says nothing about the draft. */
    Judgement judge(Question question, Draft draft, Priority priority, Budget budget);

    /** True when it can also tell whether the claims answer the question. */
    default boolean isLlm() {
        return false;
    }

    /** The same judge, which passes all text through the mask before it leaves this process. */
    default Judge masking(UnaryOperator<String> mask) {
        return this;
    }
}
