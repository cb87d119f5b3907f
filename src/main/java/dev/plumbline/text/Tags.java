package dev.plumbline.text;

import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import java.text.Normalizer;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Labels on documents. They are compared without regard to letter case. */
public final class Tags {
    public static final int LONGEST = 200;

    private Tags() {}

    public static List<String> normalize(Collection<String> tags) {
        return tags.stream()
                .map(tag -> Normalizer.normalize(Markup.oneLine(tag), Normalizer.Form.NFC)
                        .toLowerCase(Locale.ROOT))
                .filter(tag -> !tag.isEmpty() && tag.length() <= 255)
                .distinct()
                .sorted()
                .toList();
    }

    /** Tags as they are stored: a JSON list. */
    public static List<String> read(String json) {
        return List.of(Json.read(json, String[].class));
    }

    /** False for a name that is blank or too long. Lower case can lengthen one, so that {@link #normalize} drops it. */
    public static boolean isUsable(String name) {
        return !Words.isBlank(name)
                && name.length() <= LONGEST
                && !normalize(List.of(name)).isEmpty();
    }

    /** A request's filter. A tag that cannot be used is refused, since dropping it would widen the search. */
    public static List<String> filter(Fields request) {
        List<String> tags = request.texts("tags");
        if (tags.size() > 100 || !tags.stream().allMatch(Tags::isUsable)) {
            throw Problem.invalid("\"tags\" takes at most 100 tags, each of 1 to " + LONGEST + " characters.");
        }
        return normalize(tags);
    }
}
