package dev.plumbline.answer.gate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.Status;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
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

        assertThat(Api.steps(answer)).endsWith("generate", "check", "judge", "repair", "check", "judge", "gate");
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
        assertThat(answer.get("answer").asText()).isEqualTo(TRUE + " [1]\n\n" + Notices.LEFT_OUT);
        assertThat(answer.at("/removed/0/text").asText()).isEqualTo(INVENTED);
        assertThat(answer.at("/removed/0/reason").asText()).isNotBlank();
        assertThat(answer.at("/check/verdict").asText()).isEqualTo("PASS");
        assertOffsetsHold(answer);
    }

    @ParameterizedTest
    @ValueSource(strings = {INVENTED, "1. " + TRUE + "\n2. Send form B to the board."})
    void withholdsWhenNothingIsLeftOrAStepWouldBeLost(String draft) {
        LLM.says("writer", draft);
        JsonNode answer = API.ask(QUESTION);

        assertThat(answer.get("status").asText()).isEqualTo("withheld");
        assertThat(answer.get("answer").asText()).doesNotContain("23", "ski");
        assertThat(answer.get("check").isNull()).isTrue();
        assertThat(answer.get("removed")).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {" [9]", " [3]", "", " [s1]", " [s999]", " (s1, s2)"})
    void citationsComeFromTheEvidenceAndNotFromTheWriter(String mark) {
        LLM.says("writer", HOTELS + mark);
        JsonNode answer = API.ask("What is refunded for hotels, for laptops and for leave?");

        assertThat(answer.get("answer").asText()).isEqualTo(HOTELS + " [1]");
        assertThat(answer.get("citations").findValuesAsText("source")).containsExactly("travel.md");
    }

    @Test
    void withholdsWhatTheJudgeFindsMisleadingWithoutTheClaimThatWasCut() {
        LLM.says("writer", TRUE + " This applies only if you have worked five years.");
        LLM.on(
                "judge",
                call -> ScriptedLlm.judging(call, "no", claim -> claim.equals(TRUE) ? "supported" : "unsupported"));
        assertThat(API.ask(QUESTION).get("status").asText()).isEqualTo("withheld");
    }

    @Test
    void aQuoteBesideTheQuestionWaitsForTheJudgeAndIsNoAnswer() {
        LLM.says("writer", Samples.LAPTOP);
        LLM.on("judge", call -> ScriptedLlm.judging(call, "no", claim -> "supported"));
        JsonNode answer = API.ask("Can unused leave be paid out?");

        assertThat(answer.get("status").asText()).isEqualTo("not_found");
        assertThat(answer.at("/usage/llmCalls").asInt()).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "No. With 6 unused days you would lose 2.",
                "Staff get twenty-three days, or about 4.6 weeks.",
                "Mitarbeiter erhalten dreiundzwanzig Tage Urlaub.",
                "员工每年有二十三天带薪假。"
            })
    void whatTheJudgeSupportsIsDeliveredAsWrittenAndItsVerdictIsNotBoughtTwice(String draft) {
        LLM.on("writer", call -> ScriptedLlm.text(draft + " [" + call.idOf("Staff get") + "]"));
        LLM.on("judge", ScriptedLlm::agreeing);
        JsonNode answer = API.ask("I have 6 unused days of leave. Do I keep them?");

        assertThat(answer.get("answer").asText()).isEqualTo(draft + " [1]");
        assertThat(answer.at("/check/claims/0/by").asText()).isEqualTo("llm");
        assertThat(answer.at("/check/claims/0/evidence/0/quote").asText()).isEqualTo(TRUE);
        assertThat(API.audit(answer).at("/scores/passed").asBoolean()).isTrue();
        assertThat(List.of(LLM.calls("writer").size(), LLM.calls("judge").size()))
                .containsExactly(1, 1);
    }

    @Test
    void aBareReplyThatTheJudgeSupportsRestsOnWhatItsReasonCites() {
        LLM.on("writer", call -> ScriptedLlm.text("Correct. " + TRUE + " [" + call.idOf("Staff get") + "]"));
        LLM.on("judge", ScriptedLlm::agreeing);

        assertThat(API.ask(QUESTION).get("answer").asText()).isEqualTo("Correct. [1] " + TRUE + " [1]");
    }

    @Test
    void theJudgeSeesTheWholeAnswerAndOnlyThePassagesThatBearOnIt() {
        LLM.on(
                "writer",
                call -> ScriptedLlm.text(TRUE + " [" + call.idOf("Staff get") + "] Some unused days may be kept."));
        LLM.on("judge", ScriptedLlm::agreeing);
        API.ask(QUESTION);

        assertThat(LLM.calls("writer").get(0).prompt()).contains(Samples.LAPTOP);
        assertThat(LLM.calls("judge").get(0).prompt())
                .containsSubsequence("<claim n=\"1\">\n" + TRUE, "<claim n=\"2\">")
                .doesNotContain(Samples.LAPTOP);
    }

    @Test
    void aLinkThatIsInNoSourceIsCutWhateverTheJudgeSaysAndNothingIsRepaired() {
        LLM.says("writer", TRUE + " Book your leave at https://leave.example.org/book.");
        LLM.on("judge", ScriptedLlm::agreeing);
        JsonNode answer = API.ask(QUESTION);

        assertThat(answer.get("answer").asText()).isEqualTo(TRUE + " [1]\n\n" + Notices.LEFT_OUT);
        assertThat(answer.at("/removed/0/by").asText()).isEqualTo("code");
        assertThat(LLM.calls("writer")).hasSize(1);
    }

    @Test
    void withTheJudgeDownWhatIsInDoubtIsLeftOutAndTheTextSaysSo() {
        LLM.responds("judge", ScriptedLlm.error(404, "model_not_found", "gone"));
        LLM.says("writer", TRUE + " " + INVENTED, INVENTED);
        JsonNode partly = API.ask(QUESTION);
        JsonNode none = API.ask(QUESTION);

        assertThat(partly.get("answer").asText()).isEqualTo(TRUE + " [1]\n\n" + Notices.LEFT_OUT);
        assertThat(partly.at("/removed/0/support").asText()).isEqualTo("unchecked");
        assertThat(none.get("status").asText() + ": " + none.get("answer").asText())
                .isEqualTo("withheld: " + Status.UNCHECKED);
        assertThat(LLM.calls("writer")).hasSize(2);
    }

    @Test
    void anAnswerThatTheJudgeFailsAfterDeliveryIsWithdrawnWhereverItIsShown() {
        LLM.says("writer", TRUE);
        LLM.on("judge", call -> ScriptedLlm.judging(call, "yes", claim -> "unsupported"));
        Map<String, String> request = Map.of("question", QUESTION, "id", "late", "conversationId", "late");
        JsonNode answer = API.ask(request);

        assertThat(answer.has("withdrawn")).isFalse();
        assertThat(API.audit(answer).at("/draftCheck/verdict").asText()).isEqualTo("FAIL");
        assertThat(List.of(
                        Topics.json(TOPICS.awaitOne("audit", "late")),
                        API.ask(request),
                        API.ok(API.get("/api/v1/answers/late")),
                        API.ok(API.get("/api/v1/conversations/late")).at("/answers/0"),
                        API.ok(API.get("/api/v1/answers?q=late")).at("/answers/0")))
                .allSatisfy(shown -> assertThat(shown.path("withdrawn").asBoolean())
                        .as(shown.toString())
                        .isTrue());
        API.ask(Map.of("question", "And how many carry over?", "conversationId", "late"));
        assertThat(LLM.calls("writer").get(1).prompt())
                .contains("Earlier question: " + QUESTION)
                .doesNotContain("Earlier answer: Staff");
    }

    @Test
    void aConflictBetweenDocumentsIsReportedWithBothDates() {
        String old = "Staff get 15 days of paid leave a year.";
        API.send("PUT", "/api/v1/documents/faq-2019.md", old.getBytes(UTF_8));
        try {
            LLM.on("writer", call -> ScriptedLlm.text(old + " [" + call.idOf(old) + "]"));
            LLM.on("judge", call -> ScriptedLlm.judging(call, "yes", claim -> "disputed " + call.idOf(TRUE)));
            JsonNode answer = API.ask(QUESTION);

            assertThat(answer.get("answer").asText())
                    .isEqualTo(old + " [1]\n\n" + Notices.DISAGREES + "\n\n" + TRUE
                            + " [2]\n\nTheir dates: [1] 2019; [2] none given.");
            assertThat(answer.get("citations").findValuesAsText("source"))
                    .containsExactly("faq-2019.md", "people/leave.md");
            assertOffsetsHold(answer);
        } finally {
            API.send("DELETE", "/api/v1/documents/faq-2019.md", new byte[0]);
        }
    }

    @Test
    void aSentenceThatTheTokenCapCutShortIsDropped() {
        LLM.responds("writer", ScriptedLlm.text(TRUE + " Up to 4 unused", "length"));
        assertThat(API.ask(QUESTION).get("answer").asText()).isEqualTo(TRUE + " [1]\n\n" + Notices.CUT);
    }

    @Test
    void observeModeDeliversTheDraftAndTheJudgeScoresItAfterwards() {
        LLM.says("writer", "Staff get 30 days of leave. [s1][s99]");
        LLM.says(
                "judge",
                Json.write(Map.of(
                        "answers",
                        "yes",
                        "1",
                        "contradicted",
                        "notes",
                        List.of(Map.of("claim", 1, "reason", "it is 23", "ids", List.of("s1"))))));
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
    void whatAssertsNothingIsDroppedAndWhatIsLeftOpenIsSaid() {
        LLM.says(
                "writer",
                "Great question! " + TRUE + " The documents do not cover parking. Let me know if you need more!");
        LLM.on(
                "judge",
                call -> ScriptedLlm.judging(call, "partly", claim -> claim.equals(TRUE) ? "supported" : "none"));
        JsonNode answer = API.ask("How many days of leave do staff get, and is there parking?");

        assertThat(answer.get("answer").asText()).isEqualTo(TRUE + " [1]\n\n" + Notices.PARTLY);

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
        assertThat(check.get("claims").findValuesAsText("support"))
                .containsExactly("supported", "unsupported", "unsupported");
        assertThat(check).isEqualTo(audit.get("draftCheck"));
    }
}
