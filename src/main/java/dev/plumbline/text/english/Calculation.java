package dev.plumbline.text.english;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Arithmetic that a sentence spells out: "4 weeks plus 2 for each of your 3 years makes 10".
 *
 * @param operators one of + − × / between each two operands
 * @param result the figure that the sentence gives for it, before or after the operands
 */
public record Calculation(List<Quantity> operands, String operators, Quantity result) {
    /** The few words that may name an operand: "2 [extra weeks] for each of [your] 3". */
    private static final String NAMING = "(?:[\\p{L}'’-]+ ){0,4}?";

    private static final Map<Character, Pattern> OPERATORS = Map.of(
            '+', between("plus|\\+"),
            '−', between("minus|less(?! than)|−|(?<= )-(?= )"),
            '×', between("times(?! (?:a|an|per|each|in)\\b)|multiplied by|[×x*]|for (?:each|every one) of"),
            '/', between("divided by|÷|(?<= )/(?= )"));
    private static final Pattern GIVES = between(
            "=|makes|making|equals|is|gives|gets you|comes to|totals|totall?ing|adds? up to|for a total of|leaves|leaving|works out (?:to|at)");
    private static final Pattern EXPLAINED_BY =
            Pattern.compile("(?i) ?" + NAMING + "[\\p{L}]*(?: ?[:=(—–]|, (?:that is|which is|being)) ?" + NAMING);

    private static final Pattern ANNOUNCES = Pattern.compile(
            "(?i)\\b(?:adds? up to|makes?|making|comes? to|totall?(?:s|ing)|total (?:of|is)|works? out (?:to|at)|equals?|leaves(?: you)?) (?:a total of |about )?$");

    /** True when the sentence gives the figure as the result of others, though it may not say how: "so that comes to $270". */
    public static boolean announces(String sentence, Quantity figure) {
        return ANNOUNCES
                .matcher(sentence)
                .region(Math.max(0, figure.span().start() - 30), figure.span().start())
                .find();
    }

    private static Pattern between(String words) {
        return Pattern.compile("(?i)(?:/\\p{L}+)?\\)?,? ?" + NAMING + "(?:\\p{L}+, )?(?<!\\p{L})(?:" + words
                + ")(?!\\p{L}) ?" + NAMING + "\\(?");
    }

    public static List<Calculation> in(String sentence) {
        List<Quantity> figures = Quantity.in(sentence);
        IntFunction<String> before = at -> sentence.substring(
                Math.min(
                        figures.get(at - 1).span().end(), figures.get(at).span().start()),
                figures.get(at).span().start());
        List<Calculation> found = new ArrayList<>();
        int first = 0;
        while (first < figures.size()) {
            StringBuilder operators = new StringBuilder();
            int end = first + 1;
            while (end < figures.size()
                    && operator(figures.get(end - 1), before.apply(end))
                            .map(operators::append)
                            .isPresent()) {
                end++;
            }
            if (end - first > 1
                    && end < figures.size()
                    && GIVES.matcher(before.apply(end)).matches()) {
                found.add(new Calculation(figures.subList(first, end), operators.toString(), figures.get(end)));
            } else if (end - first > 1
                    && first > 0
                    && EXPLAINED_BY.matcher(before.apply(first)).matches()) {
                found.add(new Calculation(figures.subList(first, end), operators.toString(), figures.get(first - 1)));
            }
            first = end;
        }
        return found;
    }

    private static Optional<Character> operator(Quantity left, String words) {
        if (left.isPercentage() && words.matches(" of " + NAMING)) {
            return Optional.of('×');
        }
        return OPERATORS.entrySet().stream()
                .filter(each -> each.getValue().matcher(words).matches())
                .map(Map.Entry::getKey)
                .sorted()
                .findFirst();
    }

    /** With multiplication first, and then from left to right, since a sentence has no brackets to tell which is meant. */
    public List<Double> values() {
        boolean scales = !result.isPercentage()
                || operands.stream().filter(Quantity::isPercentage).count() > 1;
        double sum = 0;
        double term = valueOf(0, scales);
        double running = term;
        for (int i = 0; i < operators.length(); i++) {
            char operator = operators.charAt(i);
            double next = valueOf(i + 1, scales);
            running = apply(operator, running, next);
            if (operator == '+' || operator == '−') {
                sum += term;
                term = apply(operator, 0, next);
            } else {
                term = apply(operator, term, next);
            }
        }
        return List.of(sum + term, running);
    }

    /** A percentage is a share where it multiplies, and a term of a sum is put into the result's unit. */
    private double valueOf(int at, boolean scales) {
        Quantity operand = operands.get(at);
        boolean multiplies = operators
                .substring(Math.max(0, at - 1), Math.min(operators.length(), at + 1))
                .matches(".*[×/].*");
        if (multiplies) {
            return operand.isPercentage() && scales && (!result.isPercentage() || at == 0)
                    ? operand.value() / 100
                    : operand.value();
        }
        return operand.scale() > 0 && result.scale() > 0 && operand.measure().equals(result.measure())
                ? operand.inBaseUnits() / result.scale()
                : operand.value();
    }

    private static double apply(char operator, double left, double right) {
        return switch (operator) {
            case '+' -> left + right;
            case '−' -> left - right;
            case '×' -> left * right;
            default -> left / right;
        };
    }

    /** "4 weeks + 2 × 3 years". */
    public String formula() {
        return IntStream.range(0, operands.size())
                .mapToObj(i -> (i == 0 ? "" : operators.charAt(i - 1) + " ")
                        + operands.get(i).text())
                .collect(joining(" "));
    }
}
