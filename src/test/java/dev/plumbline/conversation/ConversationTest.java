package dev.plumbline.conversation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConversationTest extends ServiceTest {
    @Test
    void aFollowUpIsSearchedForWithTheLastTurnsAndTheWriterAndTheJudgeGetThem() {
        String first = "I joined 2 years ago. When are laptops replaced?";
        LLM.says("writer", Samples.LAPTOP, "In 1 year. [s1]");
        LLM.on("judge", ScriptedLlm::agreeing);
        API.audit(API.ask(Map.of("question", first, "conversationId", "kit")));

        JsonNode answer = API.ask(Map.of("question", "So when?", "conversationId", "kit"));

        assertThat(answer.get("question").asText()).isEqualTo("So when?");
        assertThat(Api.steps(answer)).containsSubsequence("conversation", "retrieve", "retrieve", "generate", "judge");
        assertThat(answer.at("/usage/llmCalls").asInt()).isEqualTo(2);
        assertThat(List.of(LLM.calls("writer").get(1), LLM.calls("judge").get(1)))
                .allSatisfy(call -> assertThat(call.prompt())
                        .contains("Earlier question: " + first, "The question now: So when?", Samples.LAPTOP));
        assertThat(API.audit(answer).toString())
                .as("so that deleting a turn deletes its words")
                .doesNotContain("joined");
    }

    @Test
    void theTurnsCrossEndpointsAndReachTheJudgeBehindTheWireTap() throws Exception {
        LLM.says("writer", Samples.LAPTOP);
        Stream.of("Do we get laptops?", "Thanks", "Why?")
                .forEach(question -> API.ask(Map.of("question", question, "conversationId", "endpoints")));

        TOPICS.ask(
                "follow-up", Json.bytes(Map.of("question", "When are they replaced?", "conversationId", "endpoints")));

        assertThat(API.audit(Topics.json(TOPICS.awaitOne("answers", "follow-up")))
                        .at("/judgeUsage/llmCalls")
                        .asInt())
                .isEqualTo(1);
        assertThat(LLM.calls("judge"))
                .anySatisfy(call -> assertThat(call.prompt())
                        .containsSubsequence(
                                "Do we get laptops?", "Why?", "The question now: When are they replaced?"));
        assertThat(API.ok(API.get("/api/v1/conversations/endpoints")).get("answers"))
                .hasSize(4);
    }

    @Test
    void aFollowUpThatIsNotFoundGoesByTheWritersWordingOfIt() {
        LLM.says("writer", Samples.LAPTOP, ScriptedLlm.search("What does a new laptop cost?"));
        API.ask(Map.of("question", "When are laptops replaced?", "conversationId", "cost"));

        assertThat(API.audit(API.ask(Map.of("question", "What does it cost?", "conversationId", "cost")))
                        .get("resolvedQuestion")
                        .asText())
                .isEqualTo("What does a new laptop cost?");
    }
}
