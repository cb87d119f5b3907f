package dev.plumbline.answer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
        LLM.says("writer", CARRIED + " [s2]");
        JsonNode answer = API.ask(CARRY_OVER);

        assertPath(answer, "answered", 0, 1);
        assertThat(Api.steps(answer))
                .containsExactly("admit", "plan", "retrieve", "grade", "generate", "check", "gate");
        assertThat(answer.get("answer").asText()).isEqualTo(CARRIED + " [1]");
        assertThat(answer.at("/citations/0/source").asText()).isEqualTo("people/leave.md");
        assertThat(answer.at("/check/verdict").asText()).isEqualTo("PASS");
        assertThat(answer.at("/check/claims/0/end").asInt()).isEqualTo(CARRIED.length());
        assertThat(answer.at("/usage/inputTokens").asInt()).isEqualTo(100);
        assertThat(answer.at("/trace/0/detail/degraded").asText())
                .contains("reranker", "entailment")
                .doesNotContain("reader");
        assertThat(answer.get("confidence").isNull())
                .as("no number that is not calibrated")
                .isTrue();
        assertThat(API.audit(answer).at("/judgeUsage/llmCalls").asInt()).isEqualTo(1);
    }

    @Test
    void aSearchThatFindsNothingNewCostsNoSecondCall() {
        LLM.says("writer", ScriptedLlm.search("animals at the office", "dogs and cats"), "never asked for");
        JsonNode answer = API.ask(PETS);

        assertPath(answer, "not_found", 1, 1);
        assertThat(Api.steps(answer)).endsWith("rewrite", "retrieve", "retrieve", "grade", "web-search", "decline");
        assertThat(answer.get("check").isNull()).isTrue();
        assertThat(answer.get("nearest")).isNotEmpty();
        assertThat(API.audit(answer).get("queries"))
                .extracting(JsonNode::asText)
                .containsExactly(PETS, "animals at the office | dogs and cats");
        assertThat(LLM.calls("judge")).isEmpty();
    }

    @Test
    void aQuestionThatNothingIsNearCostsNoCall() {
        assertPath(API.ask("Who won the 2018 World Cup?"), "off_topic", 0, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    {"decline": "not_found"}                | not_found | was not found
    ```json~{"decline": "off_topic"}~```    | off_topic | outside
    {"decline": "small_talk"}               | off_topic | Among their subjects
    {"search": [" "]}                       | not_found | was not found
    {"search": ["is there a PET allowance"]} | not_found | was not found
    """)
    void theWriterSaysHowAQuestionIsDeclined(String reply, String status, String words) {
        LLM.says("writer", reply.replace('~', '\n'));
        JsonNode answer = API.ask(PETS);

        assertPath(answer, status, 0, 1);
        assertThat(answer.get("answer").asText()).contains(words);
    }

    @Test
    void aCallerCanLowerTheBoundButNotRaiseIt() {
        LLM.says("writer", ScriptedLlm.search("zebras"));
        assertThat(Stream.of(0, 9)
                        .map(most -> API.ask(Map.of("question", PETS, "maxRewrites", most))
                                .at("/usage/rewrites")
                                .asInt()))
                .containsExactly(0, 1);
        assertThat(LLM.calls("writer"))
                .map(call -> call.prompt().endsWith("No more searching or reading is allowed."))
                .containsExactly(true, false);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "latpops replcaed?",
                "Can they swap my old brick?",
                "¿Cada cuánto cambian los portátiles de la empresa?",
                "多久换一次笔记本电脑？"
            })
    void aQuestionInOtherWordsOrAnotherLanguageReachesTheWriter(String question) {
        LLM.says("writer", Samples.LAPTOP);
        assertThat(API.ask(question).get("status").asText()).isEqualTo("answered");
        assertThat(LLM.calls("writer").get(0).prompt()).contains(question, Samples.LAPTOP);
    }

    @Test
    void aRefusalInPlainWordsIsNoAnswerAndCostsTwoCalls() {
        LLM.says("writer", "I'm sorry, the passages do not say.");
        LLM.on("judge", call -> ScriptedLlm.judging(call, "no", claim -> "none"));
        JsonNode answer = API.ask(CARRY_OVER);

        assertThat(answer.get("status").asText()).isEqualTo("not_found");
        assertThat(answer.at("/usage/llmCalls").asInt()).isEqualTo(2);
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
