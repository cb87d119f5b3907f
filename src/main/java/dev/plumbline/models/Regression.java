package dev.plumbline.models;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * A fitted logistic regression, and the chance at which its decision says yes.
 *
 * @param weights by the name of the signal
 */
public record Regression(double intercept, Map<String, Double> weights, double threshold) {
    public Regression {
        if (!(threshold > 0 && threshold < 1)) {
            throw new IllegalArgumentException("a threshold must lie between 0 and 1, but is " + threshold);
        }
    }

    public double logOdds(Map<String, Double> signals) {
        double sum = intercept;
        for (Map.Entry<String, Double> weight : weights.entrySet()) {
            sum += weight.getValue() * requireNonNull(signals.get(weight.getKey()));
        }
        return sum;
    }
}
