package dev.plumbline.access;

import dev.plumbline.base.Problem;
import dev.plumbline.text.Tags;
import dev.plumbline.text.Words;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * What decides who may read a document.
 *
 * @param groups a caller must be in one of them; with none, the document is open
 */
public record Visibility(List<String> tags, List<String> groups) {
    public static final Visibility OPEN = new Visibility(List.of(), List.of());
    private static final int MOST_GROUPS = 100;
    private static final int LONGEST_GROUP = 200;

    /** From the columns tags and group_names. */
    public static Visibility read(ResultSet row) throws SQLException {
        return new Visibility(Tags.read(row.getString("tags")), Tags.read(row.getString("group_names")));
    }

    /** A document's groups. A name that cannot be used is refused, since dropping it could leave the document open. */
    public static List<String> requireGroups(List<String> names) {
        if (names.size() > MOST_GROUPS || hasABadName(names)) {
            throw Problem.invalid("\"groups\" takes at most " + MOST_GROUPS + " names, each of 1 to " + LONGEST_GROUP
                    + " characters.");
        }
        return Tags.normalize(names);
    }

    /** The same for a setting, which must name a group. */
    public static List<String> requireGroups(String setting, List<String> names) {
        if (names.isEmpty() || hasABadName(names)) {
            throw Problem.setup(
                    setting + " must list groups, such as hr,board, each of 1 to " + LONGEST_GROUP + " characters.");
        }
        return Tags.normalize(names);
    }

    private static boolean hasABadName(List<String> names) {
        return names.stream().anyMatch(name -> Words.isBlank(name) || name.length() > LONGEST_GROUP);
    }

    /** The words that an index keeps for {@link Scope#filter}. */
    public List<String> terms() {
        return Stream.concat(
                        tags.stream(), (groups.isEmpty() ? Stream.of("") : groups.stream()).map(Visibility::termOf))
                .toList();
    }

    /** Tags are in lower case, so none looks like this. An open document has the group with no name. */
    static String termOf(String group) {
        return "G:" + group;
    }
}
