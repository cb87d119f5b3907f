package dev.plumbline.tabular.query;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A number as people type it: 1,200.50, (300), 12 %, € 1.200,50, $2.5M, 40 kg.
 *
 * @param unit its currency, percent sign or unit; may be empty. That of "£2.5m" is "£ m".
 * @param step the value of its last digit, which is how far it may be rounded
 */
record Amount(double value, String unit, double step) {
    private static final Pattern TYPED = Pattern.compile(
            "(?<open>\\()?(?<sign>[-−–+])?\\h?(?<before>[A-Z]{0,2}\\p{Sc}|[A-Z]{3}(?=\\h))?\\h?(?<inner>[-−–(])?\\h?"
                    + "(?<digits>[.,]?\\d(?:[\\d.,'’]|\\h(?=\\d{3}))*+)(?<exponent>[eE][-+]?\\d{1,2})?\\h?(?<power>(?:[kKM]|bn|thousand|million|billion)\\b)?"
                    + "\\h?(?<after>%|\\p{Sc}|[\\p{L}°][\\p{L}²³/]{0,11}\\.?)?(?<minus>-)?\\)?[*†]?");
    private static final Pattern WITH_POINT =
            Pattern.compile("(?:0|[1-9]\\d{0,14}|[1-9]\\d{0,2}(?:(?:,\\d\\d)*[,'’\\h]\\d{3})+)?(?:\\.\\d+)?");
    private static final Pattern WITH_COMMA =
            Pattern.compile("(?:0|[1-9]\\d{0,14}|[1-9]\\d{0,2}(?:[.'’\\h]\\d{3})+)?(?:,\\d+)?");
    private static final Map<String, Integer> POWERS =
            Map.of("k", 3, "K", 3, "thousand", 3, "M", 6, "million", 6, "bn", 9, "billion", 9);

    /** Empty for anything else, such as a code with leading zeros. */
    static Optional<Amount> of(String cell, boolean hasDecimalComma) {
        Matcher typed = TYPED.matcher(cell);
        if (!typed.matches()
                || !(hasDecimalComma ? WITH_COMMA : WITH_POINT)
                        .matcher(typed.group("digits"))
                        .matches()) {
            return Optional.empty();
        }
        String digits = CharMatcher.inRange('0', '9')
                .or(CharMatcher.is(hasDecimalComma ? ',' : '.'))
                .retainFrom(typed.group("digits"))
                .replace(',', '.');
        BigDecimal number = new BigDecimal(digits + requireNonNullElse(typed.group("exponent"), ""))
                .scaleByPowerOfTen(POWERS.getOrDefault(requireNonNullElse(typed.group("power"), ""), 0));
        boolean isNegative = Stream.of("open", "sign", "inner", "minus")
                .map(typed::group)
                .anyMatch(mark -> mark != null && !mark.equals("+"));
        return Optional.of(new Amount(
                (isNegative ? number.negate() : number).doubleValue(),
                Stream.of("before", "after")
                        .map(typed::group)
                        .filter(Objects::nonNull)
                        .collect(joining(" ")),
                number.ulp().doubleValue()));
    }
}
