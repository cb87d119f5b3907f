package dev.plumbline.check.llm;

import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimJudge;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.JudgedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/** Asks a second judge about the claims that the first is unsure of. Where the second fails, the first verdict stands. */
record SecondOpinion(ClaimJudge first, ClaimJudge second) implements ClaimJudge {

    @Override
    public JudgedAnswer judge(List<Claim> claims, CheckRequest request, Priority priority, Budget budget) {
        JudgedAnswer judged = first.judge(claims, request, priority, budget);
        List<Claim> doubtful = judged.claims().stream()
                .filter(JudgedClaim::isUnsettled)
                .map(JudgedClaim::claim)
                .toList();
        try {
            return doubtful.isEmpty()
                    ? judged
                    : merge(judged, second.judge(doubtful, request, priority, budget.half()));
        } catch (Problem failure) {
            Cancellation.check();
            LoggerFactory.getLogger(SecondOpinion.class).warn("No second opinion: {}", failure.detail());
            return judged;
        }
    }

    private static JudgedAnswer merge(JudgedAnswer judged, JudgedAnswer again) {
        Map<Claim, JudgedClaim> settled = new HashMap<>();
        again.claims().stream()
                .filter(each -> each.verdict().support() != Support.UNCHECKED)
                .forEach(each -> settled.put(each.claim(), each));
        return settled.isEmpty()
                ? judged
                : new JudgedAnswer(
                        judged.answer(),
                        judged.claims().stream()
                                .map(each -> settled.getOrDefault(each.claim(), each))
                                .toList(),
                        judged.judge() + " + " + again.judge(),
                        null);
    }
}
