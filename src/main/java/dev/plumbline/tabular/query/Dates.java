package dev.plumbline.tabular.query;

import dev.plumbline.text.Language;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads dates as people type them: 2026-03-01, 1.3.2026, 3/1/26, 1 Mar 2026, March 1, 2026, 2026年3月1日. */
final class Dates {
    private static final Pattern TYPED = Pattern.compile(
            "(\\d{1,4}|\\p{L}{3,12})(?:\\p{Ll}{2})?(?:[-/., 年]{1,2}|(?<=\\d) \\p{Ll}{2} )(\\d{1,2}|\\p{L}{3,12})(?:\\p{Ll}{2})?(?:[-/., 月]{1,2}| \\p{Ll}{2} )(\\d{1,4})日?"
                    + "(?:[T, ]{1,2}(?<hour>\\d\\d?):(?<minute>\\d\\d)[\\d:.Z+-]*(?: ?(?<half>[AaPp])[Mm])?)?");
    private static final Map<String, Integer> MONTHS = months();

    /** A year of two digits below this is in this century. */
    private static final int PIVOT = 50;

    private Dates() {}

    private static Map<String, Integer> months() {
        Map<String, Integer> months = new HashMap<>();
        for (Language language : Language.values()) {
            for (Month month : Month.values()) {
                for (TextStyle style : List.of(TextStyle.FULL, TextStyle.FULL_STANDALONE, TextStyle.SHORT)) {
                    months.putIfAbsent(
                            month.getDisplayName(style, Locale.forLanguageTag(language.code))
                                    .toLowerCase(Locale.ROOT)
                                    .replace(".", ""),
                            month.getValue());
                }
            }
        }
        return Map.copyOf(months);
    }

    /** As 2026-03-01, or as 2026-03-01 14:30. The order counts only where the day and the month are both figures, and the year is last. */
    static Optional<String> of(String cell, boolean isDayFirst) {
        Matcher typed = TYPED.matcher(cell);
        if (!typed.matches()) {
            return Optional.empty();
        }
        String first = typed.group(1);
        boolean isYearFirst = first.matches("\\d{4}");
        boolean isMonthFirst = Character.isLetter(first.charAt(0))
                || (!isDayFirst
                        && !cell.matches("\\d+\\..*")
                        && Character.isDigit(typed.group(2).charAt(0)));
        String year = isYearFirst ? first : typed.group(3);
        String month = isYearFirst || !isMonthFirst ? typed.group(2) : first;
        String day = isYearFirst ? typed.group(3) : isMonthFirst ? typed.group(2) : first;
        if (year.length() % 2 == 1) {
            return Optional.empty();
        }
        try {
            int number = Integer.parseInt(year);
            LocalDate date = LocalDate.of(
                    year.length() == 4 ? number : number + (number < PIVOT ? 2000 : 1900),
                    MONTHS.getOrDefault(month.toLowerCase(Locale.ROOT), NumberUtils.toInt(month)),
                    NumberUtils.toInt(day));
            return Optional.of(date + time(typed));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    private static String time(Matcher typed) {
        if (typed.group("hour") == null) {
            return "";
        }
        int hour = Integer.parseInt(typed.group("hour"));
        String half = typed.group("half");
        return " "
                + LocalTime.of(
                        half == null ? hour : hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0),
                        Integer.parseInt(typed.group("minute")));
    }
}
