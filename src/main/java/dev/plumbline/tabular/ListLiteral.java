package dev.plumbline.tabular;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.List;

/** Reads a list that was written into one cell, by a JSON library, pandas or NumPy. */
final class ListLiteral {
    private static final ObjectReader LENIENT = Json.MAPPER
            .reader()
            .withFeatures(
                    JsonReadFeature.ALLOW_SINGLE_QUOTES,
                    JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA);

    private ListLiteral() {}

    static List<String> parse(String column, String cell) {
        String text = cell.strip();
        if (!text.matches("(?s)\\[\\s*(?:['\"].*|])")) {
            return text.isEmpty() ? List.of() : List.of(cell);
        }
        String json = withJsonEscapes(text);
        // NumPy leaves out the commas.
        for (String form : List.of(json, json.replaceAll("(?<=['\"])\\s+(?=['\"])", ","))) {
            try {
                JsonNode list = LENIENT.readTree(form);
                if (list.valueStream().allMatch(JsonNode::isTextual)) {
                    return list.valueStream().map(JsonNode::textValue).toList();
                }
            } catch (JsonProcessingException notThisForm) {
                // The next form, or the error below.
            }
        }
        throw Problem.invalid("\"" + column
                + "\" starts like a list of strings but is not one. Write it as [\"first\", \"second\"].");
    }

    static List<List<String>> nested(String column, JsonNode cell) {
        Problem wrong = Problem.invalid(
                "\"" + column + "\" must be a list of lists of strings, such as [[\"30 days\", \"a month\"]].");
        JsonNode outer = tree(cell, wrong);
        List<List<String>> lists = new ArrayList<>();
        for (JsonNode inner : asList(outer)) {
            if (asList(inner).stream().anyMatch(value -> value.isContainerNode() || value.isNull())) {
                throw wrong;
            }
            lists.add(asList(inner).stream()
                    .map(value -> value.asText().strip())
                    .filter(text -> !text.isEmpty())
                    .toList());
        }
        return lists.stream().filter(list -> !list.isEmpty()).toList();
    }

    static List<JsonNode> objects(String column, JsonNode cell) {
        Problem wrong = Problem.invalid("\"" + column
                + "\" must be a list of objects, such as [{\"role\": \"user\", \"content\": \"Hello\"}].");
        List<JsonNode> objects =
                cell.isTextual() && Words.isBlank(cell.asText()) ? List.of() : asList(tree(cell, wrong));
        if (!objects.stream().allMatch(JsonNode::isObject)) {
            throw wrong;
        }
        return objects;
    }

    private static JsonNode tree(JsonNode cell, Problem wrong) {
        try {
            return cell.asText().strip().startsWith("[") ? LENIENT.readTree(withJsonEscapes(cell.asText())) : cell;
        } catch (JsonProcessingException e) {
            throw wrong;
        }
    }

    /** Python writes a no-break space as a backslash, an x and two digits. */
    private static String withJsonEscapes(String text) {
        return text.replaceAll("(?<!\\\\)\\\\x(\\p{XDigit}{2})", "\\\\u00$1");
    }

    private static List<JsonNode> asList(JsonNode value) {
        return value.isArray() ? value.valueStream().toList() : List.of(value);
    }
}
