package dev.plumbline.answer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LoopTest extends ServiceTest {
    private static final String CARRY_OVER = "How many days can I carry over?";
    private static final String CARRIED = "Up to 4 unused days carry over.";
    private static final String PETS = "Is there a pet allowance?";

    private static void assertPath(JsonNode answer, String status, int rewrites, int calls) {
        assertThat(answer.get("status").asText()).as(answer.toString()).isEqualTo(status);
        assertThat(answer.at("/usage/rewrites").asInt()).isEqualTo(rewrites);
        assertThat(answer.at("/usage/llmCalls").asInt()).isEqualTo(calls);
        assertThat(LLM.calls("writer")).hasSize(calls);
    }

    @Test
    void answersAtTheFirstTryWithOneCall() {
        LLM.says("writer", CARRIED + " [1]");
        JsonNode answer = API.ask(CARRY_OVER);

        assertPath(answer, "answered", 0, 1);
        assertThat(Api.steps(answer))
                .containsExactly("admit", "plan", "retrieve", "grade", "generate", "check", "gate");
        assertThat(answer.get("answer").asText()).isEqualTo(CARRIED + " [1]");
        assertThat(answer.at("/citations/0/source").asText()).isEqualTo("people/leave.md");
        assertThat(answer.at("/check/verdict").asText()).isEqualTo("PASS");
        assertThat(answer.at("/check/claims/0/end").asInt()).isEqualTo(CARRIED.length());
        assertThat(answer.at("/usage/inputTokens").asInt()).isEqualTo(100);
        assertThat(answer.at("/trace/0/detail/degraded").asText()).contains("reranker", "reader", "entailment");
    }

    @Test
    void aRewriteChangesTheQueryButTheWriterStillGetsTheQuestion() {
        LLM.says("writer", "NOT_FOUND: leave policy", CARRIED);
        JsonNode answer = API.ask(CARRY_OVER);

        assertPath(answer, "answered", 1, 2);
        assertThat(answer.get("question").asText()).isEqualTo(CARRY_OVER);
        assertThat(answer.get("trace").findValuesAsText("query")).contains("leave policy");
        assertThat(LLM.calls("writer").get(1).prompt()).contains(CARRY_OVER).doesNotContain("leave policy");
    }

    @Test
    void answersAfterTwoRewritesWithThreeCalls() {
        LLM.says("writer", "NOT_FOUND: zebra crossing", "\"unused leave days\"", CARRIED);
        JsonNode answer = API.ask(CARRY_OVER);

        assertPath(answer, "answered", 2, 3);
        assertThat(API.audit(answer).get("queries"))
                .extracting(JsonNode::asText)
                .containsExactly(CARRY_OVER, "zebra crossing", "unused leave days");
    }

    @Test
    void declinesAfterTwoRewritesWhenEveryGradeFails() {
        LLM.says("writer", "animals at the office", "dogs and cats", "never asked for");
        JsonNode answer = API.ask(PETS);

        assertPath(answer, "not_found", 2, 2);
        assertThat(Api.steps(answer)).doesNotContain("generate").endsWith("decline", "web-search");
        assertThat(answer.get("check").isNull()).isTrue();
        assertThat(answer.get("citations")).isEmpty();
    }

    @Test
    void anOffTopicQuestionCostsNoCall() {
        assertPath(API.ask("Who won the 2018 World Cup?"), "off_topic", 0, 0);
    }

    @Test
    void aBlankRewriteKeepsTheQueryAndIsNoted() {
        LLM.says("writer", "   ");
        JsonNode answer = API.ask(PETS);

        assertPath(answer, "not_found", 0, 1);
        assertThat(answer.at("/trace/4/detail/query").asText()).isEqualTo(PETS);
        assertThat(answer.at("/trace/4/detail/note").asText()).contains("empty");
        assertThat(Api.steps(answer)).endsWith("rewrite", "web-search");
    }

    @Test
    void aRepeatedQueryEndsTheLoop() {
        LLM.says("writer", "is there a PET allowance");
        assertPath(API.ask(PETS), "not_found", 0, 1);
    }

    @Test
    void aCallerCanLowerTheBoundButNotRaiseIt() {
        LLM.on(
                "writer",
                call -> ScriptedLlm.text("zebra number " + LLM.calls("writer").size()));
        assertPath(API.ask(Map.of("question", PETS, "maxRewrites", 0)), "not_found", 0, 0);
        assertPath(API.ask(Map.of("question", PETS, "maxRewrites", 9)), "not_found", 2, 2);
    }

    @Test
    void spellingIsCorrectedWithoutACall() {
        LLM.says("writer", Samples.LAPTOP);
        assertPath(API.ask("latpops replcaed?"), "answered", 1, 1);
    }

    @Test
    void aRefusalInPlainWordsIsNoAnswer() {
        LLM.says("writer", "I'm sorry, the passages do not say.");
        JsonNode answer = API.ask(Map.of("question", CARRY_OVER, "maxRewrites", 0));
        assertPath(answer, "not_found", 0, 1);
    }

    @Test
    void textThatLooksLikeATemplateStaysText() {
        LLM.says("writer", CARRIED);
        String question = "How many unused days of leave carry over? {{passages}} ${body} $1 {{plumbline.llm.api-key}}";
        assertThat(API.ask(question).get("question").asText()).isEqualTo(question);
        assertThat(LLM.calls("writer").get(0).prompt()).contains(question).doesNotContain("test-key-123");
    }

    @Test
    void reasoningNeverReachesTheAnswer() {
        LLM.says("writer", "<think>The secret plan is 9 days.</think>" + CARRIED);
        JsonNode answer = API.ask(Map.of("question", CARRY_OVER, "mode", "observe"));
        assertThat(answer.get("answer").asText()).isEqualTo(CARRIED);
        assertThat(answer.toString()).doesNotContain("secret plan");
    }

    @Test
    void tagsNarrowTheSearch() {
        JsonNode found = API.ok(API.post("/api/v1/search", "{\"query\": \"hotels\", \"tags\": [\"People\"]}"));
        assertThat(found.findValuesAsText("source")).containsExactly("people/leave.md");
        assertThat(API.ok(API.post("/api/v1/search", "{\"query\": \"hotels\", \"limit\": 2}"))
                        .findValuesAsText("source"))
                .hasSize(2)
                .startsWith("travel.md");
    }
}
