package dev.plumbline.text;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.ibm.icu.text.CompactDecimalFormat;
import com.ibm.icu.text.RuleBasedNumberFormat;
import com.ibm.icu.util.ULocale;
import java.math.BigDecimal;
import java.text.ParsePosition;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A number in a text, in digits or in words. The words come from ICU.
 *
 * @param value the same for "1,200,000", "1.2 million" and "1.2M"
 * @param symbol the currency or percent sign beside it; may be empty
 * @param nextWord the stem of the word after it, which is often its unit; may be empty
 */
public record Figure(String value, String symbol, String nextWord, Span span) {
    private static final RuleBasedNumberFormat SPELLING =
            new RuleBasedNumberFormat(ULocale.ENGLISH, RuleBasedNumberFormat.SPELLOUT);
    private static final Map<String, Integer> POWERS = powers();

    private static final String NUMBER_WORD = LongStream.concat(
                    LongStream.rangeClosed(0, 100), LongStream.of(1000, 1_000_000, 1_000_000_000))
            .mapToObj(SPELLING::format)
            .flatMap(spelt -> Stream.of(spelt.split("[ -]")))
            .distinct()
            .collect(joining("|", "(?i:", ")\\b"));

    private static final Pattern WRITTEN = Pattern.compile(
            "(?<minus>(?<![^\\s(|])(?:[-−]|(?=\\p{Sc}[-−])))?(?:(?<before>\\p{Sc})(?:\\h|[-−])?)?(?<point>(?<![^\\s(|\\p{Sc}−-])\\.)?"
                    + "(?<digits>\\p{Nd}++(?:[.,]\\p{Nd}++){0,9})(?::00\\b)?"
                    + "(?:\\h?(?<power>" + String.join("|", POWERS.keySet())
                    + ")\\b)?(?:\\h?(?<after>%|\\p{Sc}(?!\\h?\\d)))?"
                    + "|\\b(?<words>" + NUMBER_WORD + "(?:[ -]" + NUMBER_WORD + "){0,12})");
    /** Letters that follow an amount of money at once, as in "$5m" and "$5bn". */
    private static final Pattern SCALE = Pattern.compile("(?<=\\d)[a-zA-Z]{1,2}\\b");

    private static final Pattern NEXT_WORD = Pattern.compile("[\\h-]?(\\p{L}++)");

    private static Map<String, Integer> powers() {
        Map<String, Integer> powers = new HashMap<>();
        for (CompactDecimalFormat.CompactStyle style : CompactDecimalFormat.CompactStyle.values()) {
            for (int power = 3; power <= 9; power += 3) {
                String word = CompactDecimalFormat.getInstance(ULocale.ENGLISH, style)
                        .format(Math.pow(10, power))
                        .substring(1)
                        .strip();
                for (String written : List.of(word, StringUtils.capitalize(word), word.toUpperCase(Locale.ROOT))) {
                    powers.put(written, power);
                }
            }
        }
        powers.put("k", 3);
        return Map.copyOf(powers);
    }

    public static List<Figure> in(String text) {
        List<Figure> figures = new ArrayList<>();
        for (Matcher found = WRITTEN.matcher(text); found.find(); ) {
            Matcher next = NEXT_WORD.matcher(text).region(found.end(), text.length());
            String symbol = requireNonNullElse(found.group("before"), requireNonNullElse(found.group("after"), ""))
                    .strip();
            String nextWord = next.lookingAt() ? Words.stem(next.group(1).toLowerCase(Locale.ROOT)) : "";
            for (String value :
                    found.group("words") == null ? List.of(ofDigits(found, text)) : ofWords(found.group("words"))) {
                figures.add(new Figure(value, symbol, nextWord, new Span(found.start(), found.end())));
            }
        }
        return figures;
    }

    /** What is no plain decimal, such as the version 1.2.3 or "$5bn", stays as it is written. */
    private static String ofDigits(Matcher found, String text) {
        String digits = (found.group("point") == null ? "" : "0.") + found.group("digits");
        digits = digits.matches("\\d{1,3}(?:,\\d{3})+(?:\\.\\d+)?") ? digits.replace(",", "") : digits;
        if (digits.matches("\\p{Nd}{1,30}(?:\\.\\p{Nd}{1,30})?")) {
            int power = found.group("power") == null ? 0 : POWERS.getOrDefault(found.group("power"), 0);
            digits =
                    new BigDecimal(digits).movePointRight(power).toPlainString().replaceFirst("\\.00?$", "");
        }
        Matcher scale = SCALE.matcher(text).region(found.end(), text.length()).useTransparentBounds(true);
        return (found.group("minus") == null ? "" : "-")
                + digits
                + (found.group("before") != null && scale.lookingAt()
                        ? scale.group().toLowerCase(Locale.ROOT)
                        : "");
    }

    /** A run such as "two three-day" holds more than one number. */
    private static synchronized List<String> ofWords(String words) {
        String spelt = words.toLowerCase(Locale.ROOT);
        Number value = SPELLING.parse(spelt, new ParsePosition(0));
        if (value != null && SPELLING.format(value).replace('-', ' ').equals(spelt.replace('-', ' '))) {
            return List.of(String.valueOf(value.longValue()));
        }
        List<String> each = List.of(spelt.split("[ -]", -1));
        return each.size() == 1
                ? List.of()
                : each.stream().flatMap(word -> ofWords(word).stream()).toList();
    }

    /** True when the other has the same value, and no other currency. */
    public boolean agreesWith(Figure other) {
        return value.equals(other.value) && (symbol.isEmpty() || other.symbol.isEmpty() || symbol.equals(other.symbol));
    }

    public boolean isAmong(Collection<Figure> others) {
        return others.stream().anyMatch(this::agreesWith);
    }

    /** True when the two seem to count the same thing, as "15 days" and "20 days" do. */
    public boolean hasUnitOf(Figure other) {
        return symbol.isEmpty()
                ? other.symbol.isEmpty() && nextWord.equals(other.nextWord)
                : symbol.equals(other.symbol);
    }
}
