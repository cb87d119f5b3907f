package dev.plumbline.base;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A caller's JSON object. Each reader refuses a wrong type with a message that names the field. */
public record Fields(JsonNode node) {

    public Fields {
        if (!node.isObject()) {
            throw Problem.invalid("Expected a JSON object, but got " + describe(node) + ".");
        }
    }

    public static Fields parse(String json) {
        return new Fields(tree(json));
    }

    public static JsonNode tree(String json) {
        try {
            return Json.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            String why = e.getOriginalMessage()
                    .replaceAll("(?s) \\((start marker|for root|bound as).*|: not allowed as per.*", "");
            throw Problem.invalid("Not valid JSON" + where + ": " + why + ".");
        }
    }

    /** Refuses any other field, since a misspelt or misplaced one would be dropped without a word. */
    public Fields only(String... names) {
        List<String> unknown = node.propertyStream()
                .map(Map.Entry::getKey)
                .filter(name -> !List.of(names).contains(name))
                .limit(10)
                .map(name -> "\"" + StringUtils.truncate(name, 60) + "\"")
                .toList();
        if (!unknown.isEmpty()) {
            throw Problem.invalid("Unknown field" + (unknown.size() > 1 ? "s " : " ") + String.join(", ", unknown)
                    + ". The fields here are " + String.join(", ", names) + ".");
        }
        return this;
    }

    public boolean has(String name) {
        return node.hasNonNull(name);
    }

    public @Nullable String text(String name) {
        if (has(name) && !node.get(name).isTextual()) {
            throw wrong(name, "a string");
        }
        return node.path(name).textValue();
    }

    /** A text that is stored, which a null character cannot be. */
    public @Nullable String text(String name, int longest) {
        String text = text(name);
        if (text != null && (text.length() > longest || text.contains("\0"))) {
            throw Problem.invalid("\"" + name + "\" must be text of at most " + longest + " characters.");
        }
        return text;
    }

    public String requiredText(String name) {
        String text = text(name);
        if (text == null) {
            throw Problem.invalid("\"" + name + "\" is missing. Send it as a string.");
        }
        return text;
    }

    public @Nullable Boolean flag(String name) {
        if (has(name) && !node.get(name).isBoolean()) {
            throw wrong(name, "true or false");
        }
        return has(name) ? node.get(name).booleanValue() : null;
    }

    public @Nullable Integer integer(String name, int least, int most) {
        if (!has(name)) {
            return null;
        }
        JsonNode value = node.get(name);
        if (!value.canConvertToExactIntegral()
                || !value.canConvertToInt()
                || value.intValue() < least
                || value.intValue() > most) {
            throw wrong(
                    name,
                    most == Integer.MAX_VALUE
                            ? "a whole number, " + least + " or more"
                            : "a whole number from " + least + " to " + most);
        }
        return value.intValue();
    }

    public @Nullable Instant time(String name) {
        String text = text(name);
        try {
            return text == null ? null : OffsetDateTime.parse(text).toInstant();
        } catch (DateTimeParseException e) {
            throw wrong(name, "a time with its zone, such as 2027-03-01T09:30:00Z");
        }
    }

    /** A list of strings; empty when the field is absent. */
    public List<String> texts(String name) {
        if (has(name)
                && !(node.get(name).isArray() && node.get(name).valueStream().allMatch(JsonNode::isTextual))) {
            throw wrong(name, "a list of strings");
        }
        return node.path(name).valueStream().map(JsonNode::textValue).toList();
    }

    private Problem wrong(String name, String expected) {
        return Problem.invalid("\"" + name + "\" must be " + expected + ", but is " + describe(node.get(name)) + ".");
    }

    private static String describe(JsonNode value) {
        String json = value.isMissingNode() ? "nothing" : value.toString();
        return json.length() <= 60 ? json : json.substring(0, 57) + "...";
    }
}
