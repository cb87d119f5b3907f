package dev.plumbline.base;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.interval.ConfidenceInterval;
import org.apache.commons.math3.stat.interval.WilsonScoreInterval;

/** A 95% confidence interval. */
public record Interval(double low, double high) {
    /** Wilson's, which stays honest when every row, or none, succeeds. */
    public static Interval ofShare(int successes, int trials) {
        ConfidenceInterval wilson = new WilsonScoreInterval().createInterval(trials, successes, 0.95);
        return new Interval(
                successes == 0 ? 0 : wilson.getLowerBound(), successes == trials ? 1 : wilson.getUpperBound());
    }

    /** Student's, for a mean that lies between {@code least} and 1. One value says nothing of the spread. */
    public static Interval ofMean(double[] values, double least) {
        if (values.length < 2) {
            return new Interval(least, 1);
        }
        double half = new TDistribution(values.length - 1).inverseCumulativeProbability(0.975)
                * Math.sqrt(StatUtils.variance(values) / values.length);
        return new Interval(Math.max(least, StatUtils.mean(values) - half), Math.min(1, StatUtils.mean(values) + half));
    }
}
