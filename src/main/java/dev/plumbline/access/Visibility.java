package dev.plumbline.access;

import dev.plumbline.base.Problem;
import dev.plumbline.text.Tags;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * What decides who may read a document.
 *
 * @param groups a caller must be in one of them; with none, the document is open
 * @param rule the id of its source's rule, which a caller must pass as well; empty for none
 */
public record Visibility(List<String> tags, List<String> groups, String rule) {
    public static final Visibility OPEN = new Visibility(List.of(), List.of());

    /** The rule of a document whose rights are not known. Nobody passes it. */
    public static final String UNKNOWN_RULE = "unknown";

    // Tags are in lower case, so no tag looks like a term with one of these. An open document has the group with no
    // name.
    static final String GROUP = "G:";
    static final String GROUP_BESIDE_RULE = "RG:";
    static final String RULE = "R:";

    private static final int MOST_GROUPS = 100;

    public Visibility(List<String> tags, List<String> groups) {
        this(tags, groups, "");
    }

    /** True if some callers may not read it. */
    public boolean isRestricted() {
        return !groups.isEmpty() || !rule.isEmpty();
    }

    /** From the columns tags, group_names and rule_id. */
    public static Visibility read(ResultSet row) throws SQLException {
        return new Visibility(
                Tags.read(row.getString("tags")), Tags.read(row.getString("group_names")), row.getString("rule_id"));
    }

    /** A document's groups. A name that cannot be used is refused, since dropping it could leave the document open. */
    public static List<String> requireGroups(List<String> names) {
        if (names.size() > MOST_GROUPS || hasABadName(names)) {
            throw Problem.invalid("\"groups\" takes at most " + MOST_GROUPS + " names, each of 1 to " + Tags.LONGEST
                    + " characters.");
        }
        return Tags.normalize(names);
    }

    /** The same for a setting, which must name a group. */
    public static List<String> requireGroups(String setting, List<String> names) {
        if (names.isEmpty() || hasABadName(names)) {
            throw Problem.setup(
                    setting + " must list groups, such as hr,board, each of 1 to " + Tags.LONGEST + " characters.");
        }
        return Tags.normalize(names);
    }

    private static boolean hasABadName(List<String> names) {
        return !names.stream().allMatch(Tags::isUsable);
    }

    /** The words that an index keeps for {@link Scope#filter}. */
    public List<String> terms() {
        String prefix = rule.isEmpty() ? GROUP : GROUP_BESIDE_RULE;
        return Stream.of(
                        tags.stream(),
                        (groups.isEmpty() ? Stream.of("") : groups.stream()).map(prefix::concat),
                        rule.isEmpty() ? Stream.<String>empty() : Stream.of(RULE + rule))
                .flatMap(terms -> terms)
                .toList();
    }
}
