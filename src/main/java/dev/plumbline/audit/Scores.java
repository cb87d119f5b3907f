package dev.plumbline.audit;

import dev.plumbline.answer.Status;
import dev.plumbline.base.Json;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Quote;
import dev.plumbline.check.Support;
import dev.plumbline.records.AuditSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The judge's scores for one text. A score that could not be computed is null, and then the text has not passed.
 *
 * @param hallucination the share of the passages that the text contradicts
 * @param passed null for a decline, which asserts nothing
 */
public record Scores(
        @Nullable Double faithfulness,
        @Nullable Double hallucination,
        @Nullable Double answerRelevance,
        @Nullable Boolean passed,
        List<String> reasons) {

    static Scores ofDecline(Status status) {
        return none("the question was declined as " + status.label());
    }

    static Scores none(String why) {
        return new Scores(null, null, null, null, List.of("nothing to score: " + why));
    }

    static Scores of(Check check, int passages, double relevance, AuditSettings limits) {
        List<String> reasons = new ArrayList<>();
        Double faithfulness = check.faithfulness();
        Double hallucination = null;
        if (faithfulness == null) {
            reasons.add(check.claims().isEmpty() ? "the text makes no claim" : "the text could not be checked");
        } else {
            List<CheckedClaim> contradicted = check.claims().stream()
                    .filter(claim -> claim.support() == Support.CONTRADICTED)
                    .toList();
            long against = contradicted.stream()
                    .flatMap(claim -> claim.evidence().stream())
                    .map(Quote::n)
                    .distinct()
                    .count();
            hallucination = (double) Math.max(against, contradicted.isEmpty() ? 0 : 1) / Math.max(1, passages);
            if (faithfulness < limits.minFaithfulness()) {
                reasons.add("faithfulness " + Json.round(faithfulness) + " is below " + limits.minFaithfulness());
            } else if (check.claims().stream().anyMatch(claim -> claim.support() == Support.UNCHECKED)) {
                reasons.add("some claims could not be checked");
            }
            if (hallucination > limits.maxHallucination()) {
                reasons.add("hallucination " + Json.round(hallucination) + " is above " + limits.maxHallucination());
            }
        }
        if (relevance < limits.minRelevance()) {
            reasons.add("answer relevance " + Json.round(relevance) + " is below " + limits.minRelevance());
        }
        boolean passed = reasons.isEmpty();
        if (passed) {
            reasons.add("every score meets its threshold");
        }
        check.claims().stream()
                .filter(claim -> claim.support() != Support.SUPPORTED)
                .forEach(claim -> reasons.add(claim.describe()));
        return new Scores(faithfulness, hallucination, Json.round(relevance), passed, List.copyOf(reasons));
    }
}
