package dev.plumbline.tabular.query;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import dev.plumbline.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One column of a table. It is shown every cell, and then takes the type that most of them have. */
final class Column {
    enum Type {
        NUMBER,
        DATE,
        TEXT
    }

    private static final int MOST_VALUES_KEPT = 2000;
    private static final int MOST_UNITS = 4;
    private static final int COMMONEST_SHOWN = 10;
    private static final int MATCHING_SHOWN = 6;
    private static final int LONGEST_SHOWN = 50;
    private static final CharMatcher NOTHING = CharMatcher.anyOf("-–— $€£¥");

    /** In SQL. */
    final String name;

    private final String heading;
    private final Multiset<String> values = HashMultiset.create();
    private final Set<String> units = new TreeSet<>();
    private int filled;
    private int withPoint;
    private int withComma;
    private int dayFirst;
    private int monthFirst;
    private boolean readsTwoWays;
    private boolean hasDecimalComma;
    private Type type = Type.TEXT;
    private int unread;

    Column(String name, String heading) {
        this.name = name;
        this.heading = heading;
    }

    static boolean isBlank(String cell) {
        return NOTHING.matchesAllOf(cell);
    }

    void see(String cell) {
        if (isBlank(cell)) {
            return;
        }
        filled++;
        if (values.elementSet().size() < MOST_VALUES_KEPT || values.contains(cell)) {
            values.add(cell);
        }
        if (cell.length() > LONGEST_SHOWN || CharMatcher.inRange('0', '9').matchesNoneOf(cell)) {
            return;
        }
        Optional<Amount> point = Amount.of(cell, false);
        Optional<Amount> comma = Amount.of(cell, true);
        withPoint += point.isPresent() ? 1 : 0;
        withComma += comma.isPresent() ? 1 : 0;
        if (point.isPresent() || comma.isPresent()) {
            units.add(point.or(() -> comma).orElseThrow().unit());
            readsTwoWays |= point.isPresent() && comma.isPresent() && !point.equals(comma);
        } else {
            Optional<String> day = Dates.of(cell, true);
            Optional<String> month = Dates.of(cell, false);
            dayFirst += day.isPresent() ? 1 : 0;
            monthFirst += month.isPresent() ? 1 : 0;
            readsTwoWays |= day.isPresent() && month.isPresent() && !day.equals(month);
        }
    }

    /** Above 0 when its cells show a decimal comma, and below 0 when they show a point. */
    int commaVotes() {
        return withComma - withPoint;
    }

    /** "1.200" alone does not say how it is to be read, but the table's other columns may. */
    void settle(int commaVotesOfTable) {
        hasDecimalComma = (commaVotes() == 0 ? commaVotesOfTable : commaVotes()) > 0;
        units.remove("");
        // With many endings, as in "12A" and "7B", the cells are names.
        if (2 * Math.max(withPoint, withComma) > filled
                && (units.size() <= MOST_UNITS
                        || units.stream().allMatch(unit -> unit.matches("(?:.*\\p{Sc}|[A-Z]{3})(?: .+)?")))) {
            type = Type.NUMBER;
            unread = filled - Math.max(withPoint, withComma);
            readsTwoWays &= commaVotes() == 0 && commaVotesOfTable == 0;
        } else if (2 * Math.max(dayFirst, monthFirst) > filled) {
            readsTwoWays &= dayFirst == monthFirst;
            type = readsTwoWays ? Type.TEXT : Type.DATE;
            unread = readsTwoWays ? 0 : filled - Math.max(dayFirst, monthFirst);
        } else {
            readsTwoWays = false;
        }
    }

    Optional<Amount> amountIn(String cell) {
        return type == Type.NUMBER ? Amount.of(cell, hasDecimalComma) : Optional.empty();
    }

    boolean hasUnreadCells() {
        return unread > 0;
    }

    /** The column that keeps the cells as they were typed, where some could not be read. */
    String typedName() {
        return name + "__text";
    }

    private boolean hasSeveralUnits() {
        return type == Type.NUMBER && units.size() > 1;
    }

    /** It may need more than one column in SQL. */
    Stream<String> definitions() {
        return Stream.of(
                        name + (type == Type.NUMBER ? " REAL" : " TEXT COLLATE NOCASE"),
                        hasSeveralUnits() ? name + "__unit TEXT" : null,
                        hasUnreadCells() ? typedName() + " TEXT COLLATE NOCASE" : null)
                .filter(Objects::nonNull);
    }

    /** Adds a value for each definition. */
    void load(String cell, Optional<Amount> amount, List<@Nullable Object> row) {
        String text = isBlank(cell) ? null : cell;
        row.add(
                switch (type) {
                    case NUMBER -> amount.map(Amount::value).orElse(null);
                    case DATE -> Dates.of(cell, dayFirst >= monthFirst).orElse(null);
                    case TEXT -> text;
                });
        if (hasSeveralUnits()) {
            row.add(amount.map(Amount::unit).orElse(null));
        }
        if (hasUnreadCells()) {
            row.add(text);
        }
    }

    /** Its name and type, what is in doubt about it, and its commonest values, after those that the question has a word of. */
    String describe(Set<String> askedTerms) {
        List<String> commonest =
                List.copyOf(Multisets.copyHighestCountFirst(values).elementSet());
        Stream<String> matching = type != Type.TEXT
                ? Stream.empty()
                : commonest.stream()
                        .map(value -> Map.entry(
                                value,
                                Words.termSet(StringUtils.truncate(value, 200)).stream()
                                        .filter(askedTerms::contains)
                                        .count()))
                        .filter(value -> value.getValue() > 0)
                        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                        .limit(MATCHING_SHOWN)
                        .map(Map.Entry::getKey);
        List<String> shown = Stream.concat(matching, commonest.stream().limit(type == Type.TEXT ? COMMONEST_SHOWN : 3))
                .distinct()
                .toList();
        return name + (heading.isEmpty() || heading.equalsIgnoreCase(name) ? "" : " (" + heading + ")") + ": "
                + typeInWords()
                + (shown.size() < commonest.size() ? "; such as " : "; all values: ")
                + shown.stream()
                        .map(value -> "'" + StringUtils.abbreviate(value, LONGEST_SHOWN) + "'")
                        .collect(joining(", "));
    }

    private String typeInWords() {
        String words = switch (type) {
            case NUMBER ->
                "number"
                        + (units.isEmpty()
                                ? ""
                                : ", in "
                                        + units.stream().limit(COMMONEST_SHOWN).collect(joining(" or ")))
                        + (hasSeveralUnits() ? " as " + name + "__unit says" : "")
                        + (readsTwoWays
                                ? ", read with a decimal point although the table does not show which mark is one"
                                : "");
            case DATE -> "date, loaded as 'YYYY-MM-DD'";
            case TEXT ->
                "text" + (readsTwoWays ? ", since its dates do not show whether the day or the month is first" : "");
        };
        return words
                + (hasUnreadCells()
                        ? ", but NULL in " + unread + " cells that are none; " + typedName()
                                + " has every cell as typed"
                        : "");
    }
}
