package dev.plumbline.llm;

import dev.plumbline.base.Disk;
import dev.plumbline.base.Problem;
import dev.plumbline.tabular.Row;
import dev.plumbline.tabular.Rows;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** The operator's price table. None is built in, because prices change faster than releases. */
@Component
class Prices {
    private static final List<String> MODEL = List.of("model");
    private static final List<String> INPUT = List.of("input");
    private static final List<String> CACHED = List.of("cached");
    private static final List<String> OUTPUT = List.of("output");

    /** For a million tokens. Input that the server had cached costs as other input does, unless the table says otherwise. */
    private record Price(double input, double cached, double output) {}

    private final Map<String, Price> byModel = new HashMap<>();

    Prices(LlmSettings settings) {
        if (settings.prices() != null) {
            try {
                Rows.readAll(
                                Disk.read(Path.of(settings.prices())),
                                List.of(MODEL, INPUT, OUTPUT),
                                row -> Map.entry(row.text(MODEL).orElse(""), price(row)))
                        .forEach(entry -> byModel.put(entry.getKey(), entry.getValue()));
            } catch (Problem wrong) {
                throw Problem.setup("The price table (plumbline.llm.prices) is unusable. " + wrong.detail());
            }
        }
    }

    private static Price price(Row row) {
        boolean hasCached = !row.text(CACHED).orElse("").isBlank();
        return new Price(amount(row, INPUT), amount(row, hasCached ? CACHED : INPUT), amount(row, OUTPUT));
    }

    private static double amount(Row row, List<String> column) {
        String text = row.text(column).orElse("");
        if (!text.matches("\\d{1,9}(?:[.,]\\d+)?")) {
            throw Problem.invalid("\"" + column.get(0) + "\" must be the price of a million tokens, such as 0.15.");
        }
        return Double.parseDouble(text.replace(',', '.'));
    }

    boolean has(String model) {
        return byModel.containsKey(model);
    }

    /** The cached tokens are among the input tokens. */
    Budget.Spent ofCall(String model, long inputTokens, long cachedTokens, long outputTokens) {
        Price price = byModel.get(model);
        return new Budget.Spent(
                1,
                inputTokens,
                outputTokens,
                price == null
                        ? null
                        : (price.input() * (inputTokens - cachedTokens)
                                        + price.cached() * cachedTokens
                                        + price.output() * outputTokens)
                                / 1e6);
    }
}
