package dev.plumbline.check;

import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import java.util.List;

/** Says whether the sources support each claim. */
@FunctionalInterface
public interface ClaimJudge {
    /**
     * Returns a verdict on every claim, in order; a judge may split a claim into parts with a verdict each. An outage is
     * thrown, since it says nothing about the answer.
     */
    JudgedAnswer judge(List<Claim> claims, CheckRequest request, Priority priority, Budget budget);
}
