package dev.plumbline.tabular;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Texts;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Reads rows from JSON Lines, JSON or CSV, telling the format from the content. */
public final class Tables {
    private Tables() {}

    /**
     * A row that cannot be read is returned with its fault, so that the others can go on.
     *
     * @param required for each column that a CSV header must have, the names that it goes by
     */
    public static List<Row> read(byte[] bytes, List<List<String>> required) {
        return read(bytes, required, Integer.MAX_VALUE);
    }

    /** The same, but it stops after {@code most} rows. */
    public static List<Row> read(byte[] bytes, List<List<String>> required, int most) {
        if (bytes.length > 4
                && ((bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3)
                        || (bytes[0] == (byte) 0xd0 && bytes[1] == (byte) 0xcf))) {
            throw Problem.invalid("The file is a workbook or an archive. Save it as CSV or JSON Lines.");
        }
        String text = Texts.ofFile(bytes);
        if (Words.isBlank(text)) {
            throw Problem.invalid("The input is empty. Send JSON, JSON Lines or CSV.");
        }
        List<Row> rows =
                text.lines().filter(line -> !line.isBlank()).limit(2).anyMatch(line -> line.matches("\\s*[{\\[].*"))
                                && !Csv.hasHeader(text, required)
                        ? json(text, most)
                        : Csv.rows(text, required, most);
        if (rows.isEmpty()) {
            throw Problem.invalid("The input has no rows.");
        }
        return rows;
    }

    /** The cells of any CSV file, with its blank rows. The separator is the one that gives the most regular rows. */
    public static List<List<String>> grid(String text) {
        return Csv.grid(text);
    }

    private static List<Row> json(String text, int most) {
        List<Row> rows = new ArrayList<>();
        try (JsonParser parser = Json.MAPPER.createParser(text)) {
            ObjectReader reader = Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
            JsonToken token = parser.nextToken();
            boolean listed = token == JsonToken.START_ARRAY;
            for (token = listed ? parser.nextToken() : token;
                    token != null && token != JsonToken.END_ARRAY && rows.size() < most;
                    token = parser.nextToken()) {
                rows.add(Row.of(rows.size() + 1, parser.currentTokenLocation().getLineNr(), reader.readTree(parser)));
            }
            return rows.size() >= most || parser.nextToken() == null ? rows : lines(text, most);
        } catch (IOException someLineIsBroken) {
            return lines(text, most);
        }
    }

    private static List<Row> lines(String text, int most) {
        List<Row> rows = new ArrayList<>();
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size() && rows.size() < most; i++) {
            if (!Words.isBlank(lines.get(i))) {
                try {
                    rows.add(Row.of(rows.size() + 1, i + 1, Fields.tree(lines.get(i))));
                } catch (Problem broken) {
                    rows.add(Row.faulty(rows.size() + 1, i + 1, broken.detail().replace("line 1, ", "")));
                }
            }
        }
        if (rows.stream().allMatch(row -> row.fault() != null)) {
            Fields.tree(text); // one broken document, not lines: its own error says where
        }
        return rows;
    }
}
