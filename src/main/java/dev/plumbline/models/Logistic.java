package dev.plumbline.models;

/** Between a chance and its log-odds. */
public final class Logistic {
    private static final double SUREST = 1 - 1e-4;

    private Logistic() {}

    /** The chance that a logistic regression gives. Its weights start with the intercept. */
    public static double of(double[] weights, double... signals) {
        double sum = weights[0];
        for (int i = 0; i < signals.length; i++) {
            sum += weights[i + 1] * signals[i];
        }
        return 1 / (1 + Math.exp(-sum));
    }

    public static double logit(double chance) {
        double bounded = Math.max(1 - SUREST, Math.min(SUREST, chance));
        return Math.log(bounded / (1 - bounded));
    }
}
