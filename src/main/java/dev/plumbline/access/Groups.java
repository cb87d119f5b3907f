package dev.plumbline.access;

import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lists of groups as people write them: with commas between, though an LDAP name such as CN=HR,DC=example has its own. */
public final class Groups {
    /** The groups of a document that only administrators may read. Callers' groups are in lower case, so none is in it. */
    public static final List<String> NOBODY = List.of("NOBODY");

    private static final Pattern UNESCAPED_COMMA = Pattern.compile("(?<!\\\\),");
    private static final Pattern LDAP_PART =
            Pattern.compile("(?i)\\s*(cn|ou|dc|o|c|l|st|uid|street)\\s*=(?:[^,\\\\]|\\\\.)*+");

    private Groups() {}

    public static List<String> split(String text) {
        return rejoin(UNESCAPED_COMMA
                .splitAsStream(text)
                .filter(name -> !Words.isBlank(name))
                .toList());
    }

    /** Puts the LDAP names of a list that was split at every comma, as a setting is, together again. */
    public static List<String> rejoin(List<String> parts) {
        List<String> names = new ArrayList<>();
        String previous = "";
        for (String part : parts) {
            String attribute = attributeOf(part);
            if (continuesName(previous, attribute)) {
                names.add(names.remove(names.size() - 1) + "," + part.strip());
            } else {
                names.add(part.strip());
            }
            previous = attribute;
        }
        return List.copyOf(names);
    }

    private static String attributeOf(String part) {
        Matcher ldap = LDAP_PART.matcher(part);
        return ldap.matches() ? ldap.group(1).toLowerCase(Locale.ROOT) : "";
    }

    /** An LDAP name opens with its CN parts and closes with its DC parts, which shows where the next name starts. */
    private static boolean continuesName(String previous, String attribute) {
        return !previous.isEmpty()
                && !attribute.isEmpty()
                && (!attribute.equals("cn") || previous.equals("cn"))
                && (!previous.equals("dc") || attribute.equals("dc"));
    }

    /** Of two documents' groups, those that admit no caller whom either refuses. An empty list is open to all. */
    public static List<String> common(List<String> first, List<String> second) {
        if (first.isEmpty() || second.isEmpty()) {
            return first.isEmpty() ? second : first;
        }
        List<String> shared = first.stream().filter(second::contains).toList();
        return shared.isEmpty() ? NOBODY : shared;
    }
}
