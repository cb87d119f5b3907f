package dev.plumbline.check.exact;

import dev.plumbline.text.english.Quantity;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the simple arithmetic that leads from known figures to one that an answer gives: 287 hours − 240 hours = 47 hours. */
final class Derivation {
    /** With many more operands, some formula would reach any figure by chance. */
    private static final int MOST_OPERANDS = 8;

    /** Weeks in a year, and the like. */
    private static final Map<Integer, List<Double>> PERIODS_IN = Map.of(
            3600,
            List.of(8.0, 40.0),
            86400,
            List.of(5.0, 7.0, 365.0),
            604800,
            List.of(52.0),
            2629800,
            List.of(3.0, 12.0));

    /**
     * A value in the unit of the result.
     *
     * @param used the operands that it was made from, as bits
     */
    private record Term(double value, String formula, int used) {}

    private final Quantity result;
    private final List<Quantity> operands;

    private Derivation(Quantity result, List<Quantity> operands) {
        this.result = result;
        this.operands = operands;
    }

    /**
     * The shortest formula, with each operand used once at most.
     *
     * @param known the likeliest operands first
     * @param stated figures of which the formula must use two, if there are two
     */
    static Optional<String> of(Quantity result, List<Quantity> known, List<Quantity> stated) {
        List<Quantity> operands = new ArrayList<>();
        for (Quantity figure : Stream.concat(stated.stream(), known.stream()).toList()) {
            if (operands.size() < MOST_OPERANDS
                    && !figure.isClock()
                    && operands.stream()
                            .noneMatch(other -> other.value() == figure.value() && other.agreesWith(figure))) {
                operands.add(figure);
            }
        }
        int needed = IntStream.range(0, operands.size())
                .filter(i -> stated.contains(operands.get(i)))
                .map(i -> 1 << i)
                .sum();
        return new Derivation(result, operands)
                .search()
                .filter(term -> !result.isClock()
                        && result.isRounded(term.value())
                        && (Integer.bitCount(needed) < 2 || Integer.bitCount(term.used() & needed) >= 2))
                .min(Comparator.<Term>comparingInt(term -> Integer.bitCount(term.used()))
                        .thenComparingInt(Term::used))
                .map(term -> term.formula() + " = " + result.text());
    }

    /** Twice a given figure of the sentence, which either names it twice or says so: "$8 each way, so $16 for the round trip". */
    static Optional<String> doubled(Quantity result, String sentence, Predicate<Quantity> isGiven) {
        List<Quantity> halves = Quantity.in(sentence).stream()
                .filter(half -> isGiven.test(half) && result.isRounded(2 * half.value()))
                .toList();
        boolean saysTwice = Quantity.impliedBy(sentence).stream().anyMatch(factor -> factor.value() == 2);
        return halves.stream()
                .filter(half -> saysTwice || halves.size() == 2)
                .findFirst()
                .map(half -> "2 × " + half.text() + " = " + result.text());
    }

    private Stream<Term> search() {
        List<Term> one = IntStream.range(0, operands.size())
                .filter(i -> isLikeResult(operands.get(i)))
                .mapToObj(i ->
                        new Term(inResultUnit(operands.get(i)), operands.get(i).text(), 1 << i))
                .toList();
        List<Term> products = one.stream().flatMap(this::scaled).toList();
        List<Term> sums = added(one, one).toList();
        return Stream.<Supplier<Stream<Term>>>of(
                        sums::stream,
                        products::stream,
                        this::ratios,
                        () -> added(one, products),
                        () -> added(products, one),
                        () -> added(sums, one),
                        () -> sums.stream().flatMap(this::scaled),
                        () -> products.stream().flatMap(this::scaled),
                        this::timesDifferences,
                        () -> added(products, products))
                .flatMap(Supplier::get);
    }

    private boolean isLikeResult(Quantity figure) {
        return (figure.scale() > 0 && result.scale() > 0)
                ? figure.measure().equals(result.measure())
                : (!result.isMoney() && !result.isPercentage());
    }

    private double inResultUnit(Quantity figure) {
        return figure.scale() > 0 && result.scale() > 0 ? figure.inBaseUnits() / result.scale() : figure.value();
    }

    private static Stream<Term> added(List<Term> lefts, List<Term> rights) {
        return lefts.stream()
                .flatMap(left -> rights.stream()
                        .filter(right -> (left.used() & right.used()) == 0)
                        .flatMap(right -> Stream.of(
                                new Term(
                                        left.value() + right.value(),
                                        "(" + left.formula() + " + " + right.formula() + ")",
                                        left.used() | right.used()),
                                new Term(
                                        left.value() - right.value(),
                                        "(" + left.formula() + " − " + right.formula() + ")",
                                        left.used() | right.used()))));
    }

    /** Money is never a factor of money, nor days of days. */
    private boolean isFactor(Quantity figure) {
        return !figure.isMoney()
                && (figure.isPercentage()
                        || figure.scale() == 0
                        || figure.scale() != result.scale()
                        || !figure.measure().equals(result.measure()));
    }

    private Stream<Term> scaled(Term term) {
        Stream.Builder<Term> terms = Stream.builder();
        for (int i = 0; i < operands.size(); i++) {
            Quantity factor = operands.get(i);
            int used = term.used() | (1 << i);
            if (used != term.used() && isFactor(factor)) {
                terms.add(new Term(
                        term.value() * factor.value() / (factor.isPercentage() ? 100 : 1),
                        term.formula() + " × " + factor.text(),
                        used));
                if (!factor.isPercentage() && Integer.bitCount(used) == 2) {
                    terms.add(new Term(term.value() / factor.value(), term.formula() + " / " + factor.text(), used));
                }
            } else if (term.used() == 1 << i && factor.per() > 0) {
                PERIODS_IN
                        .getOrDefault((int) factor.per(), List.of())
                        .forEach(times -> terms.add(
                                new Term(term.value() * times, term.formula() + " × " + times.intValue(), used)));
            }
        }
        return terms.build();
    }

    /** How many times one figure goes into another of its kind; or its share of it, as a percentage. */
    private Stream<Term> ratios() {
        return pairs().filter(pair -> !result.isMoney()
                        && (result.scale() == 0 || !pair.get(0).measure().equals(result.measure())))
                .map(pair -> new Term(
                        pair.get(0).inBaseUnits() / pair.get(1).inBaseUnits() * (result.isPercentage() ? 100 : 1),
                        pair.get(0).text() + " / " + pair.get(1).text(),
                        bits(pair)));
    }

    /** A rate on what lies above an allowance: (130 miles − 100 miles) × $0.50. */
    private Stream<Term> timesDifferences() {
        return pairs().filter(pair -> isFactor(pair.get(0))
                        && !pair.get(0).isPercentage()
                        && pair.get(0).scale() == pair.get(1).scale())
                .flatMap(pair -> operands.stream()
                        .filter(rate -> isLikeResult(rate) && !pair.contains(rate))
                        .map(rate -> new Term(
                                (pair.get(0).value() - pair.get(1).value()) * inResultUnit(rate),
                                "(" + pair.get(0).text() + " − " + pair.get(1).text() + ") × " + rate.text(),
                                bits(pair) | bits(List.of(rate)))));
    }

    private int bits(List<Quantity> used) {
        return used.stream().mapToInt(each -> 1 << operands.indexOf(each)).sum();
    }

    private Stream<List<Quantity>> pairs() {
        return operands.stream()
                .flatMap(a -> operands.stream()
                        .filter(b -> !a.equals(b) && a.isComparableTo(b))
                        .map(b -> List.of(a, b)));
    }
}
