package dev.plumbline.check.local;

import dev.plumbline.check.Claim;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.Logistic;
import dev.plumbline.text.Words;

/**
 * What a claim's risk is estimated from, by a logistic regression. bench/checker.py fits the weights on training rows.
 *
 * @param entailed the entailment model's log-odds that the premise entails the claim
 * @param newWords the logarithm of 1 plus the number of its words that the evidence lacks
 * @param omission what it leaves out of the line that it otherwise follows
 * @param outOfOrder 1 for a step that the source has earlier
 * @param claims the logarithm of the number of claims, up to 12: false alarms add up over a long answer
 * @param agreed the reader's log-odds that the claim follows
 * @param otherReply the reader's log-odds for the opposite of the claim's yes or no
 */
public record Signals(
        double entailed,
        double newWords,
        double omission,
        double outOfOrder,
        double claims,
        double agreed,
        double otherReply) {
    private static final double[] WITH_READER = {-0.03, -0.37, 0.71, 1.07, 3.43, -1.27, -0.09, 0.94};
    private static final double[] WITHOUT_READER = {0.02, -0.41, 0.77, 1.08, 3.61, -1.42, 0, 0};

    static Signals of(Comparison comparison, Claim claim, Entailment.Chances chances) {
        int newWords = comparison.newWords(claim).size();
        boolean isRead = isReadable(comparison, claim);
        return new Signals(
                isRead ? Logistic.logit(chances.entailed()) : 0,
                Math.log1p(newWords),
                isRead && newWords == 0 ? comparison.omission(claim) : 0,
                comparison.isOutOfOrder(claim) ? 1 : 0,
                Math.log(Math.min(12, comparison.draft.claims().size())),
                0,
                0);
    }

    /** The models make nothing of a code block, or of a bare "No, keep it". */
    static boolean isReadable(Comparison comparison, Claim claim) {
        return !claim.isCode()
                && !(comparison.reply(claim).isPresent()
                        && Words.count(claim.unit().plain()) <= 3);
    }

    Signals withReader(double agreement, double disagreement) {
        return new Signals(entailed, newWords, omission, outOfOrder, claims, agreement, disagreement);
    }

    double risk(boolean withReader) {
        return Logistic.of(
                withReader ? WITH_READER : WITHOUT_READER,
                entailed,
                newWords,
                omission,
                outOfOrder,
                claims,
                agreed,
                otherReply);
    }
}
