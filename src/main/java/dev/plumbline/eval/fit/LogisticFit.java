package dev.plumbline.eval.fit;

import static java.util.Objects.requireNonNull;

import dev.plumbline.models.Regression;
import dev.plumbline.models.calibration.Estimate;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealVector;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;

/**
 * Logistic regression with a ridge penalty on standardized signals, by Newton's method. A sample with several sets of
 * signals shares its label among them by their present chances, which is EM for a noisy OR.
 */
final class LogisticFit {
    private static final double RIDGE = 3;
    private static final int MOST_STEPS = 200;
    private static final double SETTLED = 1e-5;

    @SuppressWarnings("ArrayRecordComponent") // never compared
    private record Point(double[][] signals, boolean label, double weight) {}

    private LogisticFit() {}

    /** The threshold of the result is 0.5. */
    static Regression of(List<RowSamples> rows) {
        return of(rows, row -> 1);
    }

    /**
     * The same, scaled so that the highest chance in a row is the chance that the row wants a yes (Platt scaling). Rows that want
     * one count as much as those that do not, since how many a set has says nothing about a user's answers.
     */
    static Regression ofRows(List<RowSamples> rows) {
        ToDoubleFunction<RowSamples> even = RowSamples.evening(rows);
        Regression bySample = of(rows, even);
        List<RowSamples> highest = rows.stream()
                .filter(row -> !row.gotYes() && !row.samples().isEmpty())
                .map(row -> new RowSamples(
                        row.item(),
                        List.of(new RowSamples.Sample(
                                List.of(Map.of(
                                        "highest",
                                        Estimate.logit(row.samples().stream()
                                                .mapToDouble(sample -> sample.chance(bySample))
                                                .max()
                                                .orElseThrow()))),
                                row.wantsYes())),
                        row.wantsYes(),
                        false))
                .toList();
        Regression scale = of(highest, even);
        double slope = requireNonNull(scale.weights().get("highest"));
        Map<String, Double> weights = new TreeMap<>(bySample.weights());
        weights.replaceAll((name, weight) -> round(slope * weight));
        return slope > 0
                ? new Regression(round(scale.intercept() + slope * bySample.intercept()), weights, 0.5)
                : bySample;
    }

    private static Regression of(List<RowSamples> rows, ToDoubleFunction<RowSamples> emphasis) {
        List<Map<String, Double>> all = rows.stream()
                .flatMap(row -> row.samples().stream())
                .flatMap(sample -> sample.signals().stream())
                .toList();
        List<String> names = List.copyOf(all.get(0).keySet());
        List<double[]> columns = names.stream()
                .map(name -> all.stream()
                        .mapToDouble(signals -> requireNonNull(signals.get(name)))
                        .toArray())
                .toList();
        double[] means = columns.stream().mapToDouble(StatUtils::mean).toArray();
        double[] spreads = columns.stream()
                .mapToDouble(column -> Math.sqrt(StatUtils.variance(column)))
                .map(spread -> spread > 1e-9 ? spread : 1)
                .toArray();
        Function<Map<String, Double>, double[]> standardize = signals -> IntStream.rangeClosed(0, names.size())
                .mapToDouble(i ->
                        i == names.size() ? 1 : (requireNonNull(signals.get(names.get(i))) - means[i]) / spreads[i])
                .toArray();

        ToDoubleFunction<RowSamples> bySet =
                RowSamples.weighing(rows, row -> row.samples().size());
        ToDoubleFunction<RowSamples> weight = row -> bySet.applyAsDouble(row) * emphasis.applyAsDouble(row);
        double usual = rows.stream()
                .flatMap(row -> row.samples().stream().map(sample -> row))
                .mapToDouble(weight)
                .average()
                .orElseThrow();
        double[] fitted = solve(
                rows.stream()
                        .flatMap(row -> row.samples().stream()
                                .map(sample -> new Point(
                                        sample.signals().stream()
                                                .map(standardize)
                                                .toArray(double[][]::new),
                                        sample.label(),
                                        weight.applyAsDouble(row) / usual)))
                        .toList(),
                names.size() + 1);

        Map<String, Double> weights = new TreeMap<>();
        double intercept = fitted[names.size()];
        for (int i = 0; i < names.size(); i++) {
            weights.put(names.get(i), round(fitted[i] / spreads[i]));
            intercept -= fitted[i] / spreads[i] * means[i];
        }
        return new Regression(round(intercept), weights, 0.5);
    }

    /** Four significant digits, which is more than the data can tell. */
    static double round(double value) {
        return BigDecimal.valueOf(value).round(new MathContext(4)).doubleValue();
    }

    /** The last coefficient is the intercept, whose penalty is only enough to keep it finite. */
    private static double[] solve(List<Point> points, int size) {
        double[] weights = new double[size];
        for (int step = 0; step < MOST_STEPS; step++) {
            double[] gradient = new double[size];
            double[][] hessian = new double[size][size];
            for (int i = 0; i < size; i++) {
                hessian[i][i] = i == size - 1 ? 1e-3 : RIDGE;
                gradient[i] = -hessian[i][i] * weights[i];
            }
            for (Point point : points) {
                accumulate(point, weights, gradient, hessian);
            }
            RealVector change = new LUDecomposition(MatrixUtils.createRealMatrix(hessian))
                    .getSolver()
                    .solve(new ArrayRealVector(gradient));
            // A full step can overshoot while the chances are far from the labels.
            weights = MathArrays.ebeAdd(
                    weights, change.mapDivide(Math.max(1, change.getLInfNorm())).toArray());
            if (change.getLInfNorm() < SETTLED) {
                break;
            }
        }
        return weights;
    }

    private static void accumulate(Point point, double[] weights, double[] gradient, double[][] hessian) {
        double[] chances = new double[point.signals().length];
        double none = 1;
        for (int n = 0; n < chances.length; n++) {
            chances[n] = Estimate.logistic(
                    new ArrayRealVector(weights, false).dotProduct(new ArrayRealVector(point.signals()[n], false)));
            none *= 1 - chances[n];
        }
        for (int n = 0; n < chances.length; n++) {
            double[] signals = point.signals()[n];
            double target = point.label() ? Math.min(1, chances[n] / Math.max(1e-12, 1 - none)) : 0;
            for (int i = 0; i < signals.length; i++) {
                gradient[i] += point.weight() * (target - chances[n]) * signals[i];
                for (int j = 0; j < signals.length; j++) {
                    hessian[i][j] += point.weight() * chances[n] * (1 - chances[n]) * signals[i] * signals[j];
                }
            }
        }
    }
}
