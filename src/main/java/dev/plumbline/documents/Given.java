package dev.plumbline.documents;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Visibility;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.text.Tags;
import dev.plumbline.text.english.Words;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tags and groups that a caller sends with a document. Null keeps those that it was given before. */
public record Given(@Nullable List<String> tags, @Nullable List<String> groups) {
    public Given {
        tags = tags == null ? null : Tags.normalize(tags);
        groups = groups == null ? null : Visibility.requireGroups(groups);
    }

    public static Given of(Fields body) {
        return new Given(body.has("tags") ? Tags.filter(body) : null, body.has("groups") ? body.texts("groups") : null);
    }

    /** Each text has commas between its names, or is a JSON list. */
    public static Given of(@Nullable String tags, @Nullable String groups) {
        return new Given(tags == null ? null : names("tags", tags), groups == null ? null : names("groups", groups));
    }

    public static List<String> names(String field, String text) {
        return text.strip().matches("(?s)\\[\\s*[\"\\]].*")
                ? new Fields(Json.MAPPER.createObjectNode().set(field, Fields.tree(text))).texts(field)
                : Arrays.stream(text.split(",", -1))
                        .filter(name -> !Words.isBlank(name))
                        .toList();
    }

    Visibility over(Visibility before) {
        return new Visibility(requireNonNullElse(tags, before.tags()), requireNonNullElse(groups, before.groups()));
    }
}
