package dev.plumbline.answer.gate;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.text.Notices;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GateTest extends ServiceTest {
    private static final String QUESTION = "How many days of leave do staff get?";
    private static final String TRUE = "Staff get 23 days of paid leave a year.";
    private static final String INVENTED = "Everyone gets a free ski pass.";
    private static final String HOTELS = "Hotels are refunded up to 140 euros a night.";

    private static void assertOffsetsHold(JsonNode answer) {
        String text = answer.get("answer").asText();
        assertThat(answer.at("/check/claims"))
                .isNotEmpty()
                .allSatisfy(claim -> assertThat(text.substring(
                                claim.get("start").asInt(), claim.get("end").asInt()))
                        .isEqualTo(claim.get("text").asText()));
    }

    @Test
    void aFailedClaimGoesBackToTheWriterByName() {
        LLM.says("writer", TRUE + " " + INVENTED, TRUE);
        JsonNode answer = API.ask(QUESTION);

        assertThat(Api.steps(answer)).endsWith("generate", "check", "repair", "check", "gate");
        assertThat(LLM.calls("writer").get(1).prompt())
                .contains("<fault n=\"1\">\n\"" + INVENTED)
                .doesNotContain("<fault n=\"2\">");
        assertThat(answer.get("answer").asText()).isEqualTo(TRUE + " [1]");
        assertThat(answer.get("removed")).isEmpty();
        JsonNode audit = API.audit(answer);
        assertThat(audit.get("draft").asText()).contains(INVENTED);
        assertThat(audit.at("/draftScores/passed").asBoolean()).isFalse();
        assertThat(audit.at("/scores/passed").asBoolean()).isTrue();
    }

    @Test
    void whatStillFailsIsRemovedAndListed() {
        LLM.says("writer", INVENTED + " [1] " + TRUE + " [1]");
        JsonNode answer = API.ask(QUESTION);

        assertThat(LLM.calls("writer")).hasSize(2);
        assertThat(answer.get("answer").asText()).isEqualTo(TRUE + " [1]");
        assertThat(answer.at("/removed/0/text").asText()).isEqualTo(INVENTED);
        assertThat(answer.at("/removed/0/reason").asText()).isNotBlank();
        assertThat(answer.at("/check/verdict").asText()).isEqualTo("PASS");
        assertOffsetsHold(answer);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                INVENTED,
                TRUE + " This applies only if you have worked five years.",
                "1. " + TRUE + "\n2. Send form B to the board."
            })
    void withholdsWhenNothingIsLeftOrAConditionOrAStepWouldBeLost(String draft) {
        LLM.says("writer", draft);
        JsonNode answer = API.ask(QUESTION);

        assertThat(answer.get("status").asText()).isEqualTo("withheld");
        assertThat(answer.get("answer").asText()).doesNotContain("23", "ski");
        assertThat(answer.get("check").isNull()).isTrue();
        assertThat(answer.get("removed")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {" [9]", " [3]", ""})
    void citationsComeFromTheEvidenceAndNotFromTheWriter(String mark) {
        LLM.says("writer", HOTELS + mark);
        JsonNode answer = API.ask("What is refunded for hotels, for laptops and for leave?");

        assertThat(answer.get("answer").asText()).isEqualTo(HOTELS + " [1]");
        assertThat(answer.get("citations").findValuesAsText("source")).containsExactly("travel.md");
    }

    @Test
    void aSupportedDraftBesideTheQuestionGoesBackToTheLoop() {
        // A query that finds laptops is the only way for that passage to reach the writer.
        LLM.says("writer", "NOT_FOUND: laptops replaced", Samples.LAPTOP, TRUE);
        JsonNode answer = API.ask("How much leave?");

        assertThat(Api.steps(answer)).containsSubsequence("gate", "rewrite");
        assertThat(answer.get("trace").findValuesAsText("note"))
                .contains("the draft is supported, but does not resolve the question");
        assertThat(answer.get("answer").asText()).doesNotContain("Laptops");
        assertThat(answer.at("/usage/llmCalls").asInt()).isLessThanOrEqualTo(3);
    }

    @Test
    void aSentenceThatTheTokenCapCutShortIsDropped() {
        LLM.responds("writer", ScriptedLlm.text(TRUE + " Up to 4 unused", "length"));
        assertThat(API.ask(QUESTION).get("answer").asText()).isEqualTo(TRUE + " [1]");
    }

    @Test
    void observeModeDeliversTheDraftAndTheJudgeScoresItAfterwards() {
        LLM.says("writer", "Staff get 30 days of leave. [1][9]");
        LLM.says(
                "judge",
                Json.write(Map.of(
                        "answersQuestion",
                        "yes",
                        "verdicts",
                        List.of(Map.of(
                                "claim",
                                1,
                                "verdict",
                                "contradicted",
                                "reason",
                                "it is 23",
                                "quotes",
                                List.of("23 days"))))));
        JsonNode answer = API.ask(Map.of("question", QUESTION, "mode", "observe"));

        assertThat(answer.get("answer").asText()).isEqualTo("Staff get 30 days of leave. [1]");
        assertThat(answer.get("check").isNull()).isTrue();
        JsonNode audit = API.audit(answer);
        assertThat(audit.at("/scores/faithfulness").asDouble()).isZero();
        assertThat(audit.at("/scores/hallucination").asDouble())
                .isEqualTo(1.0 / audit.get("evidence").size());
        assertThat(audit.at("/scores/passed").asBoolean()).isFalse();
        assertThat(audit.at("/scores/reasons").toString()).contains("it is 23");
        assertThat(audit.at("/draftCheck/verdict").asText()).isEqualTo("FAIL");
    }

    @Test
    void whatAssertsNothingIsDroppedAndWhatIsLeftOpenIsNamed() {
        LLM.says(
                "writer",
                "Great question! " + TRUE + " The documents do not cover parking. Let me know if you need more!");
        JsonNode answer = API.ask("How many days of leave do staff get, and is there parking?");

        assertThat(answer.get("answer").asText()).isEqualTo(TRUE + " [1]\n\n" + Notices.PARTLY);
        assertThat(answer.get("unanswered")).map(JsonNode::asText).containsExactly("parking");
        assertThat(API.audit(answer).at("/draftCheck/ignored").findValuesAsText("text"))
                .containsExactly(
                        "Great question!", "The documents do not cover parking.", "Let me know if you need more!");
    }

    @Test
    void aDraftGetsTheSameVerdictsAtTheGateAsFromCheck() {
        String draft = TRUE + " " + INVENTED + " Up to 9 unused days carry over.";
        LLM.says("writer", draft);
        JsonNode audit = API.audit(API.ask(QUESTION));

        JsonNode check = API.ok(API.post(
                "/api/v1/check",
                Json.write(Map.of(
                        "question",
                        QUESTION,
                        "answer",
                        draft,
                        "contexts",
                        audit.get("evidence").findValuesAsText("text")))));
        assertThat(check).isEqualTo(audit.get("draftCheck"));
    }
}
