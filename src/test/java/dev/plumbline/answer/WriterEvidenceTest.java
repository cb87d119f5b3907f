package dev.plumbline.answer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What an LLM is given to write from. */
class WriterEvidenceTest extends ServiceTest {
    private final List<String> uploaded = new ArrayList<>();

    private void upload(String path, String text) {
        uploaded.add(path);
        assertThat(API.send("PUT", "/api/v1/documents/" + path, text.getBytes(UTF_8))
                        .statusCode())
                .isEqualTo(201);
    }

    private static String promptFor(String question) {
        LLM.reset();
        LLM.says("writer", "NOT_FOUND");
        API.ask(Map.of("question", question, "maxRewrites", 0));
        return LLM.calls("writer").get(0).prompt();
    }

    private static List<String> search(String query) {
        return API.ok(API.post("/api/v1/search", Json.write(Map.of("query", query))))
                .findValuesAsText("source");
    }

    @AfterEach
    void leaveOnlyTheSamples() {
        uploaded.forEach(path -> API.send("DELETE", "/api/v1/documents/" + path, new byte[0]));
    }

    @Test
    void aListThatRunsOverSeveralChunksIsGivenWhole() {
        String steps = IntStream.rangeClosed(1, 40)
                .mapToObj(n -> n + ". Switch off kiln number " + n + " and note its temperature in the book.")
                .collect(joining("\n"));
        upload("kilns.md", "# Kilns\n\nTo shut the pottery down:\n\n" + steps);

        assertThat(promptFor("What are the steps to shut the pottery down?"))
                .containsOnlyOnce("To shut the pottery down:\n" + steps);
    }

    @Test
    void anOverviewIsGivenEverySectionInOrder() {
        List<String> sections = IntStream.rangeClosed(1, 12)
                .mapToObj(n -> "Zone " + n + " is swept on day " + n + ".")
                .toList();
        upload(
                "yard.md",
                "# Yard\n"
                        + sections.stream()
                                .map(text -> "## " + text.substring(0, 7) + "\n" + text)
                                .collect(joining("\n")));

        assertThat(promptFor("Summarize the yard policy"))
                .containsSubsequence(sections)
                .doesNotContain("Laptops");
        assertThat(promptFor("What is in yard.md?")).containsSubsequence(sections);
    }

    @Test
    void eachPartIsSearchedForAndOneCallWritesTheAnswer() {
        LLM.says("writer", Samples.LAPTOP + " Claims are due within 21 days.");

        JsonNode answer = API.ask("When are laptops replaced, and when are hotel claims due?");

        assertThat(Api.steps(answer)).startsWith("admit", "plan", "retrieve", "retrieve", "grade", "generate");
        assertThat(answer.get("citations").findValuesAsText("source")).containsExactly("laptop.txt", "travel.md");
        assertThat(answer.at("/usage/llmCalls").asInt()).isEqualTo(1);
        assertThat(answer.get("confidence").asDouble()).isBetween(0.5, 1.0);
    }

    @Test
    void theNextHopAddsToTheEvidenceOfTheFirst() {
        LLM.says("writer", "NOT_FOUND: hotel refunds | laptop replacement", Samples.LAPTOP);

        JsonNode answer = API.ask("How many unused days of leave carry over?");

        assertThat(answer.get("trace").findValuesAsText("query")).contains("hotel refunds", "laptop replacement");
        assertThat(LLM.calls("writer").get(1).prompt()).contains(Samples.LEAVE, Samples.TRAVEL, Samples.LAPTOP);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Can they swap my old brick?", "¿Cada cuánto cambian los portátiles de la empresa?"})
    void aQuestionInOtherWordsOrAnotherLanguageReachesTheLoop(String question) {
        LLM.on(
                "writer",
                call -> ScriptedLlm.text(
                        call.prompt().contains("<passage") ? "NOT_FOUND: laptops replaced" : "laptops replaced"));

        JsonNode answer = API.ask(question);

        assertThat(answer.get("status").asText()).isEqualTo("not_found");
        assertThat(LLM.calls("writer"))
                .anyMatch(call ->
                        call.prompt().contains(Samples.LAPTOP) && call.prompt().contains(question));
    }

    @Test
    void theCurrentRuleLeadsUnlessTheQuestionIsAboutThePast() {
        upload(
                "mileage-2021.md",
                "# Mileage policy\nEffective 1 June 2021.\n## Rate\nThe mileage rate is 30 cents a kilometre.");
        upload(
                "mileage-2025.md",
                "# Mileage policy\nEffective 1 May 2025. This replaces the 2021 policy.\n## Rate\nDrivers claim 42 cents a kilometre.");

        assertThat(promptFor("What is the mileage rate?"))
                .containsSubsequence("Effective 1 May 2025.", "42 cents")
                .doesNotContain("30 cents");
        assertThat(promptFor("What was the mileage rate in 2023?"))
                .contains("30 cents")
                .doesNotContain("42 cents");
    }

    @Test
    void copiesCountOnceUnlessTheQueryNamesOne() {
        Stream.of("Ashby", "Brough", "Colne")
                .forEach(name -> upload(name + ".md", "# Terms\nThe deposit is 90 euros."));

        assertThat(search("deposit")).filteredOn(uploaded::contains).hasSize(1);
        assertThat(search("Brough deposit")).startsWith("Brough.md");
        assertThat(promptFor("What is the deposit for Colne?")).contains("Colne > Terms");
    }

    @Test
    void aCodeFindsItselfAndAnUnknownOneNothing() {
        upload("water.md", "Fault PX-2041 means no water.");
        upload("power.md", "Fault PX-2014 means no power.");

        assertThat(search("px2014")).containsExactly("power.md");
        assertThat(search("PX-2401")).isEmpty();
        assertThat(API.ask("What does PX-2401 mean?").get("status").asText()).isEqualTo("not_found");
    }

    @ParameterizedTest
    @ValueSource(strings = {"hi!", "Thanks!", "What documents do you have?"})
    void smallTalkIsToldWhatTheDocumentsCover(String message) {
        JsonNode answer = API.ask(message);

        assertThat(answer.get("status").asText()).isEqualTo("off_topic");
        assertThat(answer.get("answer").asText()).contains("leave", "travel", "laptop");
        assertThat(answer.get("confidence").isNull()).isTrue();
        assertThat(Api.steps(answer)).containsExactly("admit", "plan");
    }
}
