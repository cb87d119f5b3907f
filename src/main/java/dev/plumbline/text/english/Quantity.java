package dev.plumbline.text.english;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import dev.plumbline.text.Span;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A number in a text, with what it measures.
 *
 * @param measure a dimension such as "time" or "$"; else the stem of the word after it; or empty
 * @param scale the unit's size within its dimension; 0 when the unit is not a known one
 * @param calendar which days it counts, where the text says so
 * @param per for a rate such as "$30 a month", the period in seconds; else 0
 * @param span where {@code text} stands
 */
public record Quantity(
        double value,
        String measure,
        double scale,
        String text,
        boolean rough,
        Calendar calendar,
        double per,
        Span span) {

    public enum Calendar {
        UNSTATED,
        BUSINESS,
        EVERY_DAY
    }

    private static final String CLOCK = "clock";
    private static final List<String> SMALL =
            List.of(("zero one two three four five six seven eight nine ten eleven twelve thirteen "
                            + "fourteen fifteen sixteen seventeen eighteen nineteen")
                    .split(" ", -1));
    private static final List<String> TENS =
            List.of("twenty thirty forty fifty sixty seventy eighty ninety".split(" ", -1));
    private static final Map<String, Double> MULTIPLES = Map.of(
            "dozen",
            12.0,
            "hundred",
            1e2,
            "thousand",
            1e3,
            "k",
            1e3,
            "million",
            1e6,
            "billion",
            1e9,
            "bn",
            1e9,
            "trillion",
            1e12);

    private record Known(String measure, double scale) {}

    private static final Map<String, Known> UNITS = units("""
            time 1 second sec; time 60 minute min; time 3600 hour hr; time 86400 day night; time 604800 week wk; time 1209600 fortnight
            time 2629800 month; time 31557600 year yr; $ 1 $ dollar usd; $ 0.01 cent; € 1 € euro eur; £ 1 £ gbp; % 1 % percent
            length 0.001 mm millimeter millimetre; length 0.01 cm centimeter centimetre; length 1 meter metre; length 1000 km kilometer kilometre
            length 0.0254 inch inche; length 0.3048 foot feet ft; length 1609.34 mile; mass 0.001 mg milligram; mass 1 gram; mass 1000 kg kilogram
            celsius 1 °c celsius; fahrenheit 1 °f fahrenheit; volume 1 ml milliliter millilitre; volume 1000 liter litre; mass 453.6 lb
            data 1 kb; data 1000 mb; data 1000000 gb; data 1000000000 tb""");

    private static final String NUMBER =
            "\\d{1,3}(?:,\\d{3}){1,5}(?:\\.\\d+)?|\\d/\\d{1,2}(?![/\\d])|\\d{1,15}(?:\\.\\d+)?|\\b(?:(?:"
                    + String.join("|", TENS) + ")(?:[- ](?:" + String.join("|", SMALL.subList(1, 10)) + ")\\b)?|"
                    + String.join("|", SMALL) + ")\\b|\\ban?(?= (?:hundred|thousand|million|dozen))";
    private static final Pattern FOUND = Pattern.compile(
            "(?i)(?:(?<![\\p{L}\\d])|(?=~))" // leaves the inside of a word at once
                    + "(?<rough>\\b(?:about|around|approximately|nearly|almost|roughly) |~)?(?<all>(?<![\\p{L}\\d])(?:(?<hour>\\d{1,2})(?:[:.](?<minute>\\d\\d))? ?(?<half>[ap])\\.?m\\b"
                    + "|(?<hour24>\\d{1,2}):(?<minute24>\\d\\d)|(?<noon>noon|midnight)\\b"
                    + "|(?<minus>(?<=^|[\\s(|:=*])[-−]|minus (?=\\d+ ?(?:°|degree)))?(?<sign>[$€£]|usd |eur |gbp )?(?<number>"
                    + NUMBER + ")(?:st|nd|rd|th)?(?: ?(?<times>"
                    + String.join("|", MULTIPLES.keySet()) + ")\\b)?))");
    private static final Pattern UNIT_AFTER = Pattern.compile("(?i)(?<range> ?(?:[-–]|to|or|and) ?[$€£]?(?:" + NUMBER
            + "))?\\+?[ -]?"
            // Up to two modifiers may stand before a unit of time: "5 business days", "12 paid sick days".
            + "(?:degrees? (?=celsius|fahrenheit))?(?<modifiers>(?:\\p{L}+(?<!\\b(?:a|an|the|per|each|every|this|last|next|of|in|for|to|and|or)|[^s]s) ){1,2}(?=(?:hour|day|week|month|year)s?\\b))?"
            + "(?<word>[%€£]|° ?[CF]\\b|per cent|\\p{L}+)");
    private static final Pattern RATE =
            Pattern.compile("(?i)(?: (?:per|an?|each|every) |/)(hour|day|night|week|month|year)\\b");

    /** Words that stand for a number without being one, each with the figure that it means. */
    private static final Map<Pattern, String> IMPLIED = Stream.of("""
            once|single|one|first = 1; twice|both|double|pair|couple|second|round.trip = 2; third|triple = 3; fourth = 4; fifth = 5; sixth = 6
            seventh = 7; eighth = 8; ninth = 9; tenth = 10; twelfth = 12; half = 50%; half = 0.5; quarter = 25%; full|fully|all = 100%
            minute = 1 minute; hour|hourly = 1 hour; day|daily = 1 day; week|weekly = 1 week; month|monthly = 1 month; half.an.hour = 30 minutes
            quarter|quarterly = 3 months; year|yearly|annual|annually = 1 year; decade = 10 years; fortnight|biweekly = 2 weeks; free|nothing|none = 0""".split("[;\\n]", -1))
            .map(row -> row.strip().split(" = ", -1))
            .collect(toMap(row -> Pattern.compile("(?i)\\b(?:" + row[0] + ")\\b"), row -> row[1]));

    private static Map<String, Known> units(String table) {
        Map<String, Known> units = new HashMap<>();
        for (String row : table.split("[;\\n]", -1)) {
            List<String> cells = List.of(row.strip().split(" ", -1));
            cells.stream()
                    .skip(2)
                    .forEach(name -> units.put(name, new Known(cells.get(0), Double.parseDouble(cells.get(1)))));
        }
        return units;
    }

    public static List<Quantity> in(String text) {
        List<Quantity> found = new ArrayList<>();
        for (Matcher match = FOUND.matcher(text); match.find(); ) {
            Quantity quantity = match.group("number") == null ? clock(match) : amount(match, text);
            // "One" is mostly a pronoun: "one of them", "no one".
            if (quantity.scale() > 0 || !"one".equalsIgnoreCase(match.group("all"))) {
                found.add(quantity);
            }
        }
        return found;
    }

    /** The figures that the text gives in other words: "within an hour" is 1 hour, and "both" is 2. */
    public static List<Quantity> impliedBy(String text) {
        return IMPLIED.entrySet().stream()
                .filter(word -> word.getKey().matcher(text).find())
                .map(Map.Entry::getValue)
                .sorted()
                .flatMap(figure -> in(figure).stream())
                .toList();
    }

    /** Minutes after midnight. Without am or pm, and before 13:00, the half of the day is open, which the scale 0 records. */
    private static Quantity clock(Matcher match) {
        String text = match.group("all");
        int minutes = text.equalsIgnoreCase("noon") ? 720 : 0;
        boolean halfIsKnown = true;
        if (match.group("hour24") != null) {
            int hour = Integer.parseInt(match.group("hour24"));
            minutes = hour * 60 + Integer.parseInt(match.group("minute24"));
            halfIsKnown = hour > 12 || text.startsWith("0");
        } else if (match.group("half") != null) {
            int hour = Integer.parseInt(match.group("hour")) % 12
                    + (match.group("half").equalsIgnoreCase("p") ? 12 : 0);
            minutes = hour * 60 + Integer.parseInt(requireNonNullElse(match.group("minute"), "0"));
        }
        return new Quantity(
                minutes,
                CLOCK,
                halfIsKnown ? 1 : 0,
                text,
                false,
                Calendar.UNSTATED,
                0,
                new Span(match.start("all"), match.end()));
    }

    private static Quantity amount(Matcher match, String text) {
        double value = (match.group("minus") == null ? 1 : -1)
                * parse(match.group("number").toLowerCase(Locale.ROOT))
                * (match.group("times") == null
                        ? 1
                        : MULTIPLES.getOrDefault(match.group("times").toLowerCase(Locale.ROOT), 1.0));
        // The second year of "2018–19".
        if (match.group("all").matches("\\d\\d")
                && text.substring(Math.max(0, match.start() - 5), match.start()).matches("(?:19|20)\\d\\d[–-]")
                && !text.startsWith("-", match.end())) {
            value += 100 * Integer.parseInt(text.substring(match.start() - 5, match.start() - 3));
        }
        boolean rough = match.group("rough") != null;
        Matcher after = UNIT_AFTER.matcher(text).region(match.end(), text.length());
        String word = match.group("sign") != null ? match.group("sign") : after.lookingAt() ? after.group("word") : "";
        word = word.toLowerCase(Locale.ROOT).replace(" ", "");
        Known unit = UNITS.getOrDefault(word, UNITS.get(word.replaceFirst("s$", "")));
        boolean unitFollows = unit != null && match.group("sign") == null;
        Span span = new Span(match.start("all"), unitFollows ? after.end() : match.end());
        String modifiers =
                unitFollows ? requireNonNullElse(after.group("modifiers"), "").toLowerCase(Locale.ROOT) : "";
        Matcher rate = RATE.matcher(text).region(span.end(), text.length());
        return new Quantity(
                value,
                unit != null ? unit.measure() : word.isEmpty() || Words.isGrammar(word) ? "" : Words.stem(word),
                unit == null ? 0 : unit.scale(),
                span.in(text),
                rough,
                modifiers.matches(".*\\b(?:business|working|work) ")
                        ? Calendar.BUSINESS
                        : modifiers.contains("calendar") ? Calendar.EVERY_DAY : Calendar.UNSTATED,
                rate.lookingAt()
                        ? requireNonNull(UNITS.get(rate.group(1).toLowerCase(Locale.ROOT)))
                                .scale()
                        : 0,
                span);
    }

    private static double parse(String number) {
        if (number.contains("/")) {
            return Double.parseDouble(number.substring(0, number.indexOf('/')))
                    / Math.max(1, Double.parseDouble(number.substring(number.indexOf('/') + 1)));
        }
        if (Character.isDigit(number.charAt(0))) {
            return Double.parseDouble(number.replace(",", ""));
        }
        return Math.max(
                number.equals("zero") ? 0 : 1,
                Arrays.stream(number.split("[- ]"))
                        .mapToInt(word -> TENS.contains(word) ? 20 + 10 * TENS.indexOf(word) : SMALL.indexOf(word))
                        .sum());
    }

    /** Without its words and its place, so that two mentions of one quantity are equal. */
    public Quantity bare() {
        return new Quantity(value, measure, scale, "", rough, calendar, per, new Span(0, 0));
    }

    /** True when the source's quantity is this one, however it is written: "two weeks" is "14 days", and "5 calendar days" is not "5 business days". */
    public boolean agreesWith(Quantity source) {
        if (measure.equals(CLOCK) || source.measure.equals(CLOCK)) {
            double mine = measure.equals(CLOCK) ? value : value * 60;
            double theirs = source.measure.equals(CLOCK) ? source.value : source.value * 60;
            return (measure.equals(source.measure) || scale == 0 || source.scale == 0)
                    && (mine - theirs) % (scale > 0 && source.scale > 0 ? 1440 : 720) == 0;
        }
        if (calendar != source.calendar
                && (calendar == Calendar.BUSINESS || source.calendar == Calendar.BUSINESS)
                && scale > 0
                && source.scale > 0
                && (scale != source.scale || calendar == Calendar.EVERY_DAY || source.calendar == Calendar.EVERY_DAY)) {
            return false;
        }
        if (per > 0 && source.per > 0 && per != source.per) {
            return measure.equals(source.measure)
                    && isNear(inBaseUnits() / per, source.inBaseUnits() / source.per, rough ? 0.1 : 0.005);
        }
        if (Set.of("celsius", "fahrenheit").equals(new HashSet<>(List.of(measure, source.measure)))) {
            return Math.abs(inCelsius() - source.inCelsius()) <= Math.max(0.6, 0.025 * Math.abs(inCelsius()));
        }
        if (scale == 0 || source.scale == 0) {
            return isNear(value, source.value, rough ? 0.1 : 1e-9);
        }
        return measure.equals(source.measure)
                && isNear(
                        value * scale, source.value * source.scale, rough ? 0.1 : scale == source.scale ? 1e-9 : 0.02);
    }

    /** True when the two measure the same kind of thing, so that one could have been put for the other. */
    public boolean isComparableTo(Quantity other) {
        boolean money = isMoney() && other.isMoney();
        return money || (isYear() && other.isYear()) || (!measure.isEmpty() && measure.equals(other.measure));
    }

    /** The value in seconds, metres or the like, if the unit is a known one. */
    public double inBaseUnits() {
        return scale == 0 || isClock() ? value : value * scale;
    }

    public boolean isClock() {
        return measure.equals(CLOCK);
    }

    public boolean isTime() {
        return measure.equals("time");
    }

    public boolean isPercentage() {
        return measure.equals("%");
    }

    public boolean isMoney() {
        return measure.matches("[$€£]");
    }

    private double inCelsius() {
        return measure.equals("celsius") ? value : (value - 32) / 1.8;
    }

    private boolean isYear() {
        return scale == 0 && text.matches("1\\d{3}|20\\d\\d");
    }

    private static boolean isNear(double a, double b, double tolerance) {
        return Math.abs(a - b) <= tolerance * Math.max(Math.abs(a), Math.abs(b));
    }

    /** The text without its numbers. */
    static String removedFrom(String text) {
        return FOUND.matcher(text).replaceAll(" ");
    }

    /** True when a computed value is this figure, to the digits in which it is written. */
    public boolean isRounded(double computed) {
        int decimals =
                Math.max(0, BigDecimal.valueOf(value).stripTrailingZeros().scale());
        return isNear(value, computed, rough ? 0.1 : 1e-9)
                || ((decimals > 0 || value >= 20) && Math.abs(value - computed) <= 0.5 * Math.pow(10, -decimals));
    }

    /** False for a small count in words, as in "two ways", which an answer may well make for itself. */
    public boolean isSpecific() {
        return scale > 0 || Math.abs(value) > 12 || text.chars().anyMatch(Character::isDigit);
    }
}
