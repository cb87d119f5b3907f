package dev.plumbline.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.base.Json;
import dev.plumbline.testing.ServiceTest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    @ValueSource(strings = {"It is. ", "- a\n", "a b c d e f g h i j k l m "})
    void contextsOfTooManySentencesOrWordsAreRefusedWithTheLimit(String piece) {
        HttpResponse<String> reply = API.post(
                "/api/v1/check", Json.write(Map.of("answer", "It is.", "contexts", List.of(piece.repeat(210_000)))));
        assertThat(reply.statusCode() + " " + reply.body()).startsWith("413").contains("200000 sentences");
    }
}
