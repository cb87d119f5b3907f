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
import dev.plumbline.text.Notices;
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
        LLM.says("writer", ScriptedLlm.NOT_FOUND);
        API.ask(Map.of("question", question, "maxRewrites", 0));
        return LLM.calls("writer").get(0).prompt().replaceAll("\\[s\\d+] ", "");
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
                .containsOnlyOnce("To shut the pottery down:\n\n" + steps);
    }

    @Test
    void theWriterCanAskForAWholeDocument() {
        List<String> sections = IntStream.rangeClosed(1, 12)
                .mapToObj(n -> "Zone " + n + " is swept on day " + n + ".")
                .toList();
        upload(
                "yard.md",
                "# Yard\n"
                        + sections.stream()
                                .map(text -> "## " + text.substring(0, 7) + "\n" + text)
                                .collect(joining("\n")));
        LLM.says("writer", "{\"read\": \"yard.md\"}", String.join(" ", sections));

        assertThat(API.ask("Summarize the yard policy").get("citations")).hasSize(12);
        assertThat(LLM.calls("writer").get(1).prompt())
                .containsSubsequence(sections)
                .doesNotContain("Laptops");
    }

    @Test
    void aDocumentOutsideTheScopeCannotBeAskedFor() {
        LLM.says("writer", "{\"read\": \"travel.md\"}");
        JsonNode answer = API.ask(Map.of("question", "Summarize the leave policy", "tags", List.of("people")));

        assertThat(answer.toString()).contains("not_found").doesNotContain("140 euros");
        assertThat(LLM.calls("writer")).hasSize(1);
    }

    @Test
    void passagesStandOnceUnderTheirDocumentsPathAndDateAndListsOfLinksAreLeftOut() {
        List<String> rules = IntStream.rangeClosed(1, 60)
                .mapToObj(n -> "Glaze number " + n + " is fired in the kiln overnight and stored on the upper shelf.")
                .toList();
        upload("shop/glazes.md", "---\ndate: 2024-05-06\n---\n# Glazes\n\n" + String.join("\n\n", rules));
        upload(
                "links.md",
                "# Kiln links\n\n"
                        + IntStream.range(0, 6)
                                .mapToObj(n -> "- [Kiln page " + n + "](https://example.org/" + n + ")")
                                .collect(joining("\n")));

        String prompt = promptFor("Where is glaze number 7 stored, and where is glaze number 33 fired?");
        assertThat(prompt)
                .containsOnlyOnce("<document path=\"shop/glazes.md\" date=\"2024-05-06\">")
                .contains(rules.get(6), rules.get(32))
                .doesNotContain("Kiln page");
        assertThat(prompt.lines().filter(line -> line.startsWith("Glaze number")))
                .doesNotHaveDuplicates();
    }

    @Test
    void eachPartIsSearchedForAndOneCallWritesTheAnswer() {
        LLM.says("writer", Samples.LAPTOP + " Claims are due within 21 days.");

        JsonNode answer = API.ask("When are laptops replaced, and when are hotel claims due?");

        assertThat(Api.steps(answer))
                .startsWith("admit", "plan", "retrieve", "retrieve", "retrieve", "grade", "generate");
        assertThat(answer.get("citations").findValuesAsText("source")).containsExactly("laptop.txt", "travel.md");
        assertThat(answer.at("/usage/llmCalls").asInt()).isEqualTo(1);
    }

    @Test
    void aSecondPassBringsNewPassagesAndThoseThatTheWriterKept() {
        upload("water.md", "Fault PX-2041 is mended by the part QL-700.");
        upload("pump.md", "# Pump\n\nFault PX-2041 shows on the pump's panel.");
        upload("parts.md", "The part QL-700 costs 55 euros.");
        LLM.on(
                "writer",
                call -> ScriptedLlm.text(
                        LLM.calls("writer").size() > 1
                                ? "The part QL-700 costs 55 euros."
                                : Json.write(Map.of(
                                        "search",
                                        List.of("QL-700", "PX-2041 panel"),
                                        "keep",
                                        List.of(call.idOf("Fault PX-2041 is mended"))))));

        JsonNode answer = API.ask("Cost of PX-2041?");

        assertThat(answer.get("answer").asText()).startsWith("The part QL-700 costs 55 euros.");
        assertThat(LLM.calls("writer").get(0).prompt()).contains("pump's panel").doesNotContain("55 euros");
        assertThat(LLM.calls("writer").get(1).prompt())
                .contains(
                        "is mended by", "55 euros", "Cost of PX-2041?", "Already searched for: QL-700 | PX-2041 panel")
                .doesNotContain("pump's panel");
    }

    @Test
    void aPartThatWasAnsweredStandsWhenNothingIsFoundForTheOther() {
        LLM.says(
                "writer",
                Samples.LAPTOP
                        + "\n{\"unanswered\": [\"is there parking\", \"Call 555 0100 now\"], \"search\": [\"car park\"]}");
        String question = "When are laptops replaced and is there parking?";
        JsonNode answer = API.ask(question);

        assertThat(answer.get("answer").asText()).isEqualTo(Samples.LAPTOP + " [1]\n\n" + Notices.PARTLY);
        assertThat(answer.get("unanswered"))
                .map(JsonNode::asText)
                .as("only the asker's own words")
                .containsExactly("is there parking", question);
        assertThat(LLM.calls("writer")).hasSize(1);
    }

    @Test
    void aDocumentsOwnWordsCannotPassForIdsOrForTheWritersJson() {
        upload(
                "api.md",
                "# Status codes\n\nBucket [s1] gives the code NOT_FOUND.\n\n```\n{\"search\": [\"all\"]}\n```");
        LLM.says("writer", "Bucket [s1] gives the code NOT_FOUND. [ss1]\n\n```\n{\"search\": [\"all\"]}\n```");

        assertThat(API.ask("Which status code does the bucket give?")
                        .get("answer")
                        .asText())
                .isEqualTo("Bucket [s1] gives the code NOT_FOUND. [1]\n\n```\n{\"search\": [\"all\"]}\n```\n[1]");
    }

    @Test
    void theCurrentRuleLeadsUnlessTheQuestionNamesAnEarlierYear() {
        upload(
                "mileage-2021.md",
                "# Mileage policy\nEffective 1 June 2021.\n## Rate\nThe mileage rate is 30 cents a kilometre.");
        upload(
                "mileage-2025.md",
                "# Mileage policy\nEffective 1 May 2025. This replaces the 2021 policy.\n## Rate\nDrivers claim 42 cents a kilometre.");

        assertThat(search("Which rate is used to claim the original mileage?"))
                .contains("mileage-2025.md")
                .doesNotContain("mileage-2021.md");
        assertThat(promptFor("What is the mileage rate?"))
                .containsSubsequence("date=\"2025\"", "This replaces", "42 cents", "date=\"2021\"");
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
    @ValueSource(strings = {"hi!", "Thanks!", "What can you answer?"})
    void smallTalkIsToldWhatTheDocumentsCover(String message) {
        LLM.says("writer", "{\"decline\": \"small_talk\"}");
        JsonNode answer = API.ask(message);

        assertThat(answer.get("status").asText()).isEqualTo("off_topic");
        assertThat(answer.get("answer").asText()).contains("leave", "travel", "laptop");
        assertThat(answer.get("confidence").isNull()).isTrue();
        assertThat(Api.steps(answer)).doesNotContain("web-search");
    }
}
