package dev.plumbline.tabular;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One row of a tabular file. Column names are compared without regard to case, spaces or punctuation.
 *
 * @param number its place among the rows, from 1
 * @param line where it starts in the file
 * @param sheetRow its number as a spreadsheet shows it, where a cell may span lines; null outside a CSV file
 * @param fault why it could not be read
 */
public record Row(
        int number,
        long line,
        @Nullable Integer sheetRow,
        Map<String, JsonNode> cells,
        @Nullable String fault) {

    // With the words that spreadsheets in other languages write for TRUE and FALSE.
    private static final Set<String> YES =
            Words.setOf("true yes y t 1 1.0 1,0 wahr vrai verdadero verdadeiro vero waar");
    private static final Set<String> NO = Words.setOf("false no n f 0 0.0 0,0 falsch faux falso onwaar");

    public static Row of(int number, long line, JsonNode object) {
        if (!object.isObject()) {
            return faulty(number, line, "It is not a JSON object.");
        }
        Map<String, JsonNode> cells = new LinkedHashMap<>();
        object.properties().forEach(field -> cells.put(key(field.getKey()), field.getValue()));
        return new Row(number, line, null, cells, null);
    }

    static Row faulty(int number, long line, String fault) {
        return new Row(number, line, null, Map.of(), fault);
    }

    Row inSheetAt(int row) {
        return new Row(number, line, row, cells, fault);
    }

    /** How a message names it, so that a person finds it in their file. */
    public String place() {
        return sheetRow == null ? "Row " + number + " (line " + line + ")" : "Row " + sheetRow;
    }

    public static String key(String column) {
        return column.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /** Of the column's names, the first under which the row has something; failing that, the first that it has at all. */
    public Optional<String> find(List<String> names) {
        if (fault != null) {
            throw Problem.invalid(fault);
        }
        List<String> present = names.stream()
                .filter(name -> !cell(name).isMissingNode() && !cell(name).isNull())
                .toList();
        return present.stream()
                .filter(name -> !cell(name).isTextual() || !cell(name).asText().isBlank())
                .findFirst()
                .or(() -> present.stream().findFirst());
    }

    public Optional<String> text(List<String> names) {
        return find(names).map(name -> {
            if (cell(name).isContainerNode()) {
                throw Problem.invalid("\"" + name + "\" must be a string, not a list or an object.");
            }
            return cell(name).asText();
        });
    }

    /** A list of strings. A cell may hold one as JSON or as Python prints it; any other text is a list of one. */
    public Optional<List<String>> texts(List<String> names) {
        return find(names)
                .map(name -> cell(name).isTextual()
                        ? ListLiteral.parse(name, cell(name).asText())
                        : new Fields(Json.MAPPER.createObjectNode().set(name, cell(name))).texts(name));
    }

    /** The text, unless the cell is absent or blank. */
    public Optional<String> filled(List<String> names) {
        return text(names).filter(text -> !Words.isBlank(text));
    }

    /** True for a spreadsheet's cell with nothing in it. An empty list, "[]", is something. */
    public boolean isEmptyCell(List<String> names) {
        return sheetRow != null && filled(names).isEmpty();
    }

    /** Yes or no, however it is spelt; empty for a blank cell. */
    public Optional<Boolean> flag(List<String> names) {
        return filled(names).map(text -> {
            String word = Markup.oneLine(text).toLowerCase(Locale.ROOT);
            if (!YES.contains(word) && !NO.contains(word)) {
                throw Problem.invalid("\"" + names.get(0) + "\" is \"" + text
                        + "\", which could mean either. Write yes or no, or leave it blank.");
            }
            return YES.contains(word);
        });
    }

    /** A list of lists of strings. A bare string stands for a list of one, at either level. */
    public List<List<String>> nestedTexts(List<String> names) {
        return find(names).map(name -> ListLiteral.nested(name, cell(name))).orElse(List.of());
    }

    /** A list of JSON objects. A cell may hold one as JSON or as Python prints it. */
    public List<JsonNode> objects(List<String> names) {
        return find(names).map(name -> ListLiteral.objects(name, cell(name))).orElse(List.of());
    }

    boolean isBlank() {
        return fault == null
                && cells.values().stream()
                        .allMatch(cell -> cell.isNull() || (cell.isTextual() && Words.isBlank(cell.asText())));
    }

    private JsonNode cell(String name) {
        return cells.getOrDefault(key(name), Json.MAPPER.missingNode());
    }
}
