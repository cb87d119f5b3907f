package dev.plumbline.models.calibration;

import dev.plumbline.models.Regression;

/** The chance that a decision's statement is true, beside the chance at which the decision says yes. */
public record Estimate(double chance, double threshold) {
    private static final double SUREST = 1 - 1e-9;

    public static Estimate of(Regression regression, Signals signals) {
        return new Estimate(logistic(regression.logOdds(signals.values())), regression.threshold());
    }

    public boolean passes() {
        return chance >= threshold;
    }

    /** How far it lies above the threshold, in log-odds. Zero and above passes. */
    public double margin() {
        return logit(chance) - logit(threshold);
    }

    /** The chance with its odds scaled so that 0.5 is the threshold. Settings such as check.max-risk are on this scale. */
    public double score() {
        return logistic(margin());
    }

    public static double logistic(double logOdds) {
        return 1 / (1 + Math.exp(-logOdds));
    }

    public static double logit(double chance) {
        double bounded = Math.max(1 - SUREST, Math.min(SUREST, chance));
        return Math.log(bounded / (1 - bounded));
    }
}
