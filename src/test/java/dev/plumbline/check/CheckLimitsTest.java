package dev.plumbline.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.base.Json;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ServiceTest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckLimitsTest extends ServiceTest {
    @Test
    void aDraftOfMoreSentencesThanCanBeCheckedIsRefusedUnchecked() {
        LLM.says("writer", "It is. ".repeat(20_000));
        HttpResponse<String> reply = API.post("/api/v1/ask", "{\"question\": \"When are laptops replaced?\"}");
        assertThat(reply.statusCode() + " " + reply.body())
                .startsWith("502")
                .contains("too long to check", "1000 sentences");
        assertThat(LLM.calls("writer")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'It is. '  | 2300000
            '- a\\n'   | 1000000
            '1 2 3 4 ' | 400000
            """)
    void theEvidenceIsFoundInContextsOfAnyKindUpToTheLimit(String piece, int times) {
        String filler = piece.translateEscapes().repeat(times / 2);
        assertThat(check(filler + "\n\n" + Samples.LAPTOP + "\n\n" + filler))
                .startsWith("200")
                .contains("\"PASS\"");
    }

    @Test
    void aVeryLongHeadingOrAVeryDeepQuotationIsReadOnce() {
        assertThat(Stream.of(
                        "# " + "word ".repeat(6000) + "\n" + "It is. ".repeat(4000),
                        "> ".repeat(10_000) + "a\n".repeat(15_000)))
                .allSatisfy(text -> assertThat(check(text + "\n\n" + Samples.LAPTOP))
                        .startsWith("200")
                        .contains("\"PASS\""));
    }

    private static String check(String context) {
        HttpResponse<String> reply =
                API.post("/api/v1/check", Json.write(Map.of("answer", Samples.LAPTOP, "contexts", List.of(context))));
        return reply.statusCode() + " " + reply.body();
    }
}
