package dev.plumbline.tabular;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Reads CSV as spreadsheets save it: any common separator, a title above the header, blank rows. */
final class Csv {
    /** The comma is last, so that it loses a tie: it also stands in "1,5" and in prose. */
    private static final List<Character> SEPARATORS = List.of(';', '\t', '|', ',');

    private static final int TITLE_LINES = 30;
    private static final Pattern SEPARATOR_LINE = Pattern.compile("\\A\"?sep=.\"?\\R");
    private static final String BROKEN_QUOTE =
            "A quotation mark is not closed, or is followed by more text. Double any that stands inside a cell.";

    private record Header(char separator, int line, List<String> keys) {}

    /** Where a record starts: its line in the file, from 0, and its row in a spreadsheet, from 1. */
    private record Position(int line, int sheetRow) {}

    private Csv() {}

    static boolean hasHeader(String text, List<List<String>> required) {
        return header(text, required).isPresent();
    }

    static List<Row> rows(String text, List<List<String>> required, int most) {
        Header header = header(text, required)
                .orElseThrow(() -> Problem.invalid("No header row was found. It needs these columns: "
                        + required.stream()
                                .map(names -> String.join(" or ", names))
                                .collect(joining("; ")) + "."));
        for (String key : header.keys()) {
            if (!key.isEmpty() && Collections.frequency(header.keys(), key) > 1) {
                throw Problem.invalid("The header on line " + (header.line() + 1) + " has the column \"" + key
                        + "\" twice. Rename one.");
            }
        }
        List<Row> rows = new ArrayList<>();
        List<String> lines = text.lines().toList();
        // A spreadsheet hides the line that names the separator.
        Position next = new Position(
                header.line() + 1, header.line() + (SEPARATOR_LINE.matcher(text).lookingAt() ? 1 : 2));
        while (next.line() < lines.size() && rows.size() < most) {
            next = read(lines, next, header, rows, most);
        }
        return rows;
    }

    static List<List<String>> grid(String whole) {
        String text = SEPARATOR_LINE.matcher(whole).replaceFirst("");
        String sample = text.lines().limit(200).collect(joining("\n"));
        return cells(
                text, Collections.max(SEPARATORS, Comparator.comparingLong(each -> regularity(cells(sample, each)))));
    }

    /** How many rows have the commonest width above one. */
    private static long regularity(List<List<String>> rows) {
        return rows.stream()
                .filter(row -> row.size() > 1)
                .collect(Collectors.groupingBy(List::size, Collectors.counting()))
                .values()
                .stream()
                .max(Long::compare)
                .orElse(0L);
    }

    private static List<List<String>> cells(String text, char separator) {
        try (CSVParser parser = CSVParser.parse(
                text,
                format(separator)
                        .builder()
                        .setTrailingData(true)
                        .setLenientEof(true)
                        .get())) {
            return parser.stream().map(CSVRecord::toList).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads until the end or a broken quote, and returns where to go on. */
    private static Position read(List<String> lines, Position start, Header header, List<Row> rows, int most) {
        int from = start.line();
        int line = from;
        int sheetRow = start.sheetRow();
        try (CSVParser parser =
                CSVParser.parse(String.join("\n", lines.subList(from, lines.size())), format(header.separator()))) {
            for (CSVRecord record : parser) {
                List<String> cells = record.toList();
                int end = from + (int) parser.getCurrentLineNumber();
                if (rows.size() >= most) {
                    break;
                }
                if (!cells.stream().allMatch(Words::isBlank)
                        && !cells.stream().map(Row::key).toList().equals(header.keys())) {
                    rows.add(
                            row(rows.size() + 1, line + 1, cells, header.keys()).inSheetAt(sheetRow));
                }
                line = end;
                sheetRow++;
            }
            return new Position(lines.size(), sheetRow);
        } catch (IOException | UncheckedIOException e) {
            rows.add(Row.faulty(rows.size() + 1, line + 1, BROKEN_QUOTE).inSheetAt(sheetRow));
            return new Position(line + 1, sheetRow + 1);
        }
    }

    private static Row row(int number, int line, List<String> cells, List<String> keys) {
        if (cells.stream().skip(keys.size()).anyMatch(cell -> !cell.isBlank())) {
            return Row.faulty(
                    number,
                    line,
                    "It has " + cells.size() + " cells, but the header has " + keys.size()
                            + ". Put quotation marks around a cell that holds the separator.");
        }
        Map<String, JsonNode> named = new LinkedHashMap<>();
        for (int i = 0; i < Math.min(keys.size(), cells.size()); i++) {
            named.put(
                    keys.get(i),
                    TextNode.valueOf(
                            cells.get(i).replaceAll("^[\\s\\p{Z}]+", "").stripTrailing()));
        }
        return new Row(number, line, null, named, null);
    }

    private static Optional<Header> header(String text, List<List<String>> required) {
        List<String> lines = text.lines().limit(TITLE_LINES).toList();
        for (int i = 0; i < lines.size(); i++) {
            for (char separator : SEPARATORS) {
                List<String> keys = keys(lines.get(i), separator);
                if (required.stream()
                        .allMatch(names -> names.stream().map(Row::key).anyMatch(keys::contains))) {
                    return Optional.of(new Header(separator, i, keys));
                }
            }
        }
        return Optional.empty();
    }

    private static List<String> keys(String line, char separator) {
        try (CSVParser parser = CSVParser.parse(line.matches("\\s*[{\\[].*") ? "" : line, format(separator))) {
            return parser.stream()
                    .limit(1)
                    .flatMap(CSVRecord::stream)
                    .map(Row::key)
                    .toList();
        } catch (IOException | UncheckedIOException notAHeader) {
            return List.of();
        }
    }

    private static CSVFormat format(char separator) {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setIgnoreSurroundingSpaces(separator != '\t')
                .get();
    }
}
