package dev.plumbline.check.local;

import dev.plumbline.check.exact.WordOverlap;
import dev.plumbline.models.Entailment;

/**
 * Turns the signals about a claim into the chance that it is not supported. The weights are a logistic regression;
 * docs/checker.md says on what it was fitted.
 *
 * @param listed true for an item of a list
 * @param brief true when the answer has so few claims that false alarms cannot add up, and each is held to more
 */
record RiskModel(WordOverlap words, Entailment.Odds odds, boolean listed, boolean brief) {
    /** The most claims that a brief answer has. */
    static final int BRIEF_ANSWER = 4;

    private static final int SHORT_CLAIM = 8;
    private static final double UNDECIDED_LOGIT = 1.2;
    private static final double REJECTED_RISK = 0.7;

    /** True when the reader's opinion could change the verdict. */
    boolean needsReader() {
        double logit = logit(guessedAgreement());
        return !isRefuted() && (Math.abs(logit) < UNDECIDED_LOGIT || (logit < 0 && isRejected()));
    }

    /** The risk without the reader. */
    double risk() {
        return risk(guessedAgreement());
    }

    /** The risk given the reader's log-odds that the claim follows. */
    double risk(double agreement) {
        double risk = AnswerRelevance.logistic(logit(agreement));
        return isRefuted() || (isRejected() && agreement < 0) ? Math.max(risk, REJECTED_RISK) : risk;
    }

    private double logit(double agreement) {
        double clash = words.clash() == null ? 0 : 1;
        // The entailment model is at its best on a short statement that is close to one line of the source.
        double close =
                (listed ? 0.5 : 1) * clamp((13 - words.size()) / 6.0, 0, 1) * clamp(4 * words.coveredByOne() - 1, 0, 1);
        return -1.8
                + 0.93 * Math.log1p(words.newWords().size())
                + 1.29 * Math.min(1, words.newNames().size())
                + 1.39 * Math.min(1, words.newNumbers().size())
                + (0.73 + 1.95 * close) * clash
                + 0.57 * (listed ? 1 : 0)
                - 0.20 * Math.log1p(words.size())
                - (1.23 + 0.32 * entailment()) * words.coveredByOne()
                + 2.03 * close * odds.contradicted()
                - 0.28 * agreement;
    }

    /** A short claim in a brief answer, which the entailment model turns down. Shared words cannot save it. */
    private boolean isRejected() {
        return brief && words.size() <= SHORT_CLAIM && entailment() < -2.5;
    }

    /** The same, where the claim's own line gives another figure or says the opposite. No second opinion saves it. */
    private boolean isRefuted() {
        return brief
                && words.size() <= SHORT_CLAIM
                && words.coveredByOne() >= 0.5
                && (odds.contradicted() > 0.9 || (words.clash() != null && odds.entailed() < 0.97));
    }

    private double guessedAgreement() {
        return clamp(0.4 * entailment(), -3, 2.5);
    }

    private double entailment() {
        return Math.log(Math.max(odds.entailed(), 1e-4) / Math.max(1 - odds.entailed(), 1e-4));
    }

    private static double clamp(double value, double least, double most) {
        return Math.max(least, Math.min(most, value));
    }
}
