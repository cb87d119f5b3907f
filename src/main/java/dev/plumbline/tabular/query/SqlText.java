package dev.plumbline.tabular.query;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The little that must be known about a query's text. */
final class SqlText {
    private static final Pattern TEXT_OR_NAME_OR_COMMENT =
            Pattern.compile("'[^']*+'|\"([^\"]*+)\"|(--.*|/\\*(?s:.*?)\\*/)");
    private static final Pattern TEXT = Pattern.compile("'[^']*+'|`[^`]*+`");
    private static final Pattern FROM = Pattern.compile("(?i)\\b(?:FROM|JOIN)\\s+`?t\\b`?");
    private static final Pattern WHERE = Pattern.compile("(?i)(?:\\s+(?:AS\\s+)?(?:t|(?<alias>\\w+)))?\\s+WHERE\\b");
    private static final Pattern END_OF_CONDITION =
            Pattern.compile("(?i)[()]|\\b(?:GROUP|ORDER|LIMIT|HAVING|WINDOW|UNION|EXCEPT|INTERSECT)\\b");

    private SqlText() {}

    /** Without comments or a closing semicolon. A name in double quotes goes into backticks, so that a misspelt one is an error. */
    static String plain(String sql) {
        return TEXT_OR_NAME_OR_COMMENT
                .matcher(sql)
                .replaceAll(part -> part.group(1) != null ? "`$1`" : part.group(2) != null ? " " : "$0")
                .strip()
                .replaceFirst("[;\\s]+$", "");
    }

    /** True for one statement that opens as a query does. The sandbox does not rely on it. */
    static boolean isOneQuery(String sql) {
        return masked(sql).matches("(?is)(?:SELECT|WITH)\\b[^;]*");
    }

    static boolean readsTheTable(String sql) {
        return FROM.matcher(masked(sql)).find();
    }

    /** The condition that every row which the query uses must meet. */
    static String condition(String sql) {
        String masked = masked(sql);
        List<String> conditions = new ArrayList<>();
        for (Matcher from = FROM.matcher(masked); from.find(); ) {
            Matcher where = WHERE.matcher(masked).region(from.end(), masked.length());
            conditions.add(where.lookingAt() ? conditionAfter(where, sql, masked) : "1");
        }
        return conditions.isEmpty() ? "1" : String.join(" OR ", conditions);
    }

    /** Where the query gives the table an alias, each row is looked up again under that. */
    private static String conditionAfter(Matcher where, String sql, String masked) {
        String condition = "(" + sql.substring(where.end(), endOfCondition(masked, where.end())) + ")";
        return where.group("alias") == null
                ? condition
                : "(SELECT %1$s FROM t AS %2$s WHERE %2$s.rowid = t.rowid)"
                        .formatted(condition, sql.substring(where.start("alias"), where.end("alias")));
    }

    private static int endOfCondition(String masked, int start) {
        int depth = 0;
        for (Matcher mark = END_OF_CONDITION.matcher(masked).region(start, masked.length()); mark.find(); ) {
            if (depth == 0 && !mark.group().equals("(")) {
                return mark.start();
            }
            depth += mark.group().equals("(") ? 1 : mark.group().equals(")") ? -1 : 0;
        }
        return masked.length();
    }

    static boolean names(String sql, String column) {
        return Pattern.compile("(?iU)\\b" + Pattern.quote(column) + "\\b")
                .matcher(sql.replaceAll("'[^']*+'", ""))
                .find();
    }

    /** Of the same length, with nothing in its quotation marks. */
    private static String masked(String sql) {
        return TEXT.matcher(sql)
                .replaceAll(text -> text.group().equals("`t`")
                        ? "$0"
                        : "_".repeat(text.group().length()));
    }
}
