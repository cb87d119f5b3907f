package dev.plumbline.conversation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConversationTest extends ServiceTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            How much paid leave do staff get? | Can I carry it over?                       | true
            How much paid leave do staff get? | How many can I carry over?                 | true
            Are hotels refunded?              | And how much?                              | true
            Are hotels refunded?              | When are claims due?                       | true
            Are hotels refunded?              | What about laptops?                        | false
            Are hotels refunded?              | When does IT replace laptops?              | false
            Are hotels refunded?              | And how often are laptops replaced?        | false
            Are hotels refunded?              | Is it possible to carry over unused days?  | false
            Are hotels refunded?              | My laptop is old. When is it replaced?     | false
            """)
    void aFollowUpKeepsItsSubjectAndANewTopicIsLeftAlone(String first, String second, boolean followsUp) {
        LLM.says("writer", "NOT_FOUND");
        String conversation = UUID.randomUUID().toString();
        API.ask(Map.of("question", first, "conversationId", conversation, "maxRewrites", 0));
        LLM.reset();
        LLM.says("writer", "NOT_FOUND");

        JsonNode answer = API.ask(Map.of("question", second, "conversationId", conversation, "maxRewrites", 0));

        assertThat(answer.get("question").asText()).isEqualTo(second);
        assertThat(answer.at("/trace/3/detail/query").asText().equals(second)).isNotEqualTo(followsUp);
        assertThat(LLM.calls("writer").get(0).prompt()).contains(first);
    }

    @Test
    void theSubjectOutlastsSeveralTurnsAndCrossesDoors() throws Exception {
        LLM.says("writer", Samples.LAPTOP);
        Stream.of("Do we get laptops?", "Thanks", "Why?")
                .forEach(question -> API.ask(Map.of("question", question, "conversationId", "doors")));

        TOPICS.ask("follow-up", Json.bytes(Map.of("question", "When are they replaced?", "conversationId", "doors")));

        assertThat(Topics.json(TOPICS.awaitOne("answers", "follow-up"))
                        .at("/trace/1/detail/query")
                        .asText())
                .isEqualTo("When are laptops replaced?");
        assertThat(API.ok(API.get("/api/v1/conversations/doors")).get("answers"))
                .hasSize(4);
    }
}
