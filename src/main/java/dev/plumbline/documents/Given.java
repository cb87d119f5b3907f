package dev.plumbline.documents;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Groups;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.text.Tags;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tags and groups that a caller sends with a document. Null keeps those that it was given before. */
public record Given(@Nullable List<String> tags, @Nullable List<String> groups) {
    /** The names that {@link #of(Function)} asks for. */
    public static final List<String> NAMES = List.of("tags", "tag", "groups", "group");

    public Given {
        tags = tags == null ? null : Tags.normalize(tags);
        groups = groups == null ? null : Visibility.requireGroups(groups);
    }

    public static Given of(Fields body) {
        return new Given(body.has("tags") ? Tags.filter(body) : null, body.has("groups") ? body.texts("groups") : null);
    }

    /** From the parameters or headers "tags" and "groups", which may be repeated, or be written "tag" and "group". */
    public static Given of(Function<String, List<String>> valuesByName) {
        return new Given(names(valuesByName, "tags", "tag"), names(valuesByName, "groups", "group"));
    }

    private static @Nullable List<String> names(
            Function<String, List<String>> valuesByName, String plural, String singular) {
        List<String> values = Stream.of(plural, singular)
                .map(valuesByName)
                .flatMap(List::stream)
                .toList();
        return values.isEmpty()
                ? null
                : values.stream()
                        .flatMap(value -> names(plural, value).stream())
                        .toList();
    }

    /** The text has commas between its names, or is a JSON list. */
    public static List<String> names(String field, String text) {
        return text.strip().matches("(?s)\\[\\s*[\"\\]].*")
                ? new Fields(Json.MAPPER.createObjectNode().set(field, Fields.tree(text))).texts(field)
                : Groups.split(text);
    }

    Visibility over(Visibility before) {
        return new Visibility(requireNonNullElse(tags, before.tags()), requireNonNullElse(groups, before.groups()));
    }
}
