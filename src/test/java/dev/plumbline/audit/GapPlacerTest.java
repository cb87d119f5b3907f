package dev.plumbline.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GapPlacerTest extends ServiceTest {
    private static String askInVain(String question, String conversation) {
        JsonNode answer = API.ask(Map.of("question", question, "conversationId", conversation));
        API.audit(answer);
        SERVER.getBean(Tally.class).catchUp();
        return answer.get("id").asText();
    }

    private static List<String> gaps() {
        return API.ok(API.get("/api/v1/audit/gaps"))
                .get("gaps")
                .valueStream()
                .map(gap -> gap.get("count") + " " + gap.get("title").asText())
                .toList();
    }

    @BeforeEach
    void decline() {
        dismissAllGaps();
        LLM.reset();
        LLM.says("writer", ScriptedLlm.NOT_FOUND);
    }

    @Test
    void theLlmNamesSeveralQuestionsInOneCallOnceSomeoneLooksAndADeletedQuestionTakesItsTitleAlong() {
        askInVain("Do we have dental insurance?", "teeth");
        askInVain("Do we have life insurance?", "life");
        askInVain("How much does it cost?", "teeth");
        SERVER.getBean(GapPlacer.class).catchUp();
        assertThat(LLM.calls(ScriptedLlm.GAPS)).isEmpty();

        LLM.says(
                ScriptedLlm.GAPS,
                "{\"subjects\": [\"Dental care\", \"Life insurance\", \"Dental care\"]}",
                "{\"subjects\": [\"dental care\"]}");
        assertThat(gaps()).containsExactly("2 Dental care", "1 Life insurance");
        String last = askInVain("Who pays for braces?", "braces");
        assertThat(gaps()).containsExactly("3 Dental care", "1 Life insurance");
        assertThat(LLM.calls(ScriptedLlm.GAPS))
                .hasSize(2)
                .last()
                .satisfies(call -> assertThat(call.prompt()).contains("Dental care", "Who pays for braces?"));

        API.send("DELETE", "/api/v1/answers/" + last, new byte[0]);
        assertThat(gaps()).containsExactly("2 Do we have dental insurance?", "1 Life insurance");
    }

    @Test
    void whileTheLlmFailsAQuestionStandsForItsGapAndAFollowUpIsNoTitleByItself() {
        LLM.responds(ScriptedLlm.GAPS, ScriptedLlm.error(500, "down", "Down"));
        askInVain("Is there a rooftop swimming pool?", "pool");
        askInVain("How much does it cost?", "pool");
        assertThat(gaps()).isNotEmpty().allSatisfy(gap -> assertThat(gap).contains("rooftop swimming pool"));
    }
}
