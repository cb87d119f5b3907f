package dev.plumbline.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.access.Scope;
import dev.plumbline.base.Json;
import dev.plumbline.eval.DataSet;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Vectors;
import dev.plumbline.tabular.Row;
import dev.plumbline.tabular.Tables;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.text.Notices;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class AuditListsTest extends ServiceTest {
    private static JsonNode askAndTally(String question) {
        JsonNode answer = API.ask(Map.of("question", question, "maxRewrites", 0));
        API.audit(answer);
        SERVER.getBean(Tally.class).catchUp();
        return answer;
    }

    private static double total(String measure) {
        return API.ok(API.get("/api/v1/audit/summary?days=1")).findValues(measure).stream()
                .mapToDouble(JsonNode::asDouble)
                .sum();
    }

    @Test
    void unansweredQuestionsAreGroupedByMeaningAndCountedOnce() {
        SERVER.getBean(Tally.class).catchUp();
        double before = total("answers");
        Stream.of("Is there a bicycle shed?", "Where is the bike shed?", "Who composed Tosca?")
                .forEach(AuditListsTest::askAndTally);

        assertThat(API.ok(API.get("/api/v1/audit/gaps?limit=500")).get("gaps"))
                .filteredOn(gap -> gap.toString().contains("shed"))
                .singleElement()
                .satisfies(gap -> assertThat(gap.get("count").asInt()).isEqualTo(2));
        assertThat(total("answers")).isEqualTo(before + 3);
    }

    @Test
    void theListIsSearchedAndPagedAndItsExportRunsNoFormula() {
        Stream.of("=SUM(1) Ünïque 100% a", "=SUM(1) Ünïque 100% b", "Ünïque 1000")
                .forEach(AuditListsTest::askAndTally);
        String filter = "q=%C3%BCn%C3%AFque+100%25";

        JsonNode first = API.ok(API.get("/api/v1/answers?limit=1&" + filter));
        JsonNode rest =
                API.ok(API.get("/api/v1/answers?before=" + first.get("next").asText() + "&" + filter));

        assertThat(first.findValuesAsText("question")).containsExactly("=SUM(1) Ünïque 100% b");
        assertThat(rest.findValuesAsText("question")).containsExactly("=SUM(1) Ünïque 100% a");
        assertThat(API.get("/api/v1/audit/answers.csv?" + filter).body())
                .hasLineCount(3)
                .contains(",\"'=SUM(1)");
        assertThat(DataSet.read(
                        API.get("/api/v1/audit/questions.jsonl?" + filter)
                                .body()
                                .getBytes(UTF_8),
                        false))
                .hasSize(2);
        assertThat(API.get("/api/v1/audit/answers.csv?status=odd").statusCode()).isEqualTo(400);
    }

    @Test
    void onlyLabelsOnRandomlyDrawnDraftsCountTowardsKappa() {
        LLM.says("writer", Samples.LAPTOP);
        ReviewQueue queue = SERVER.getBean(ReviewQueue.class);
        List<String> ids = Stream.of("random", "doubtful")
                .map(reason -> {
                    String id =
                            askAndTally("When are laptops replaced?").get("id").asText();
                    SERVER.getBean(JdbcClient.class)
                            .sql("UPDATE ledger SET queue = ? WHERE id = ?")
                            .params(reason, id)
                            .update(); // in place of the dice
                    return id;
                })
                .toList();
        int missed = queue.agreement(Instant.EPOCH).confusion().falseNegatives();
        assertThat(queue.items(Instant.EPOCH, null, 1, Scope.EVERYTHING))
                .map(ReviewQueue.Item::id)
                .containsExactlyInAnyOrderElementsOf(ids);

        ids.forEach(id -> API.ok(
                API.post("/api/v1/answers/" + id + "/feedback", "{\"hallucinated\": true, \"about\": \"draft\"}")));

        assertThat(queue.agreement(Instant.EPOCH).confusion().falseNegatives()).isEqualTo(missed + 1);
        assertThat(queue.items(Instant.EPOCH, null, 10, Scope.EVERYTHING))
                .map(ReviewQueue.Item::id)
                .doesNotContainAnyElementsOf(ids);
    }

    @Test
    void aDeletedQuestionLeavesNoVectorInItsGap() {
        dismissAllGaps(); // or these could join that of another test
        JsonNode first = askAndTally("Is there a rooftop beehive?");
        askAndTally("Is there a beehive on the rooftop?");
        SERVER.getBean(GapPlacer.class).placeTheRest();
        assertThat(API.send("DELETE", "/api/v1/answers/" + first.get("id").asText(), new byte[0])
                        .statusCode())
                .isEqualTo(204);
        SERVER.getBean(GapPlacer.class).catchUp();
        assertThat(SERVER.getBean(JdbcClient.class)
                        .sql("SELECT vector FROM gaps JOIN ledger ON gap = gaps.id WHERE question LIKE '%beehive%'")
                        .query(byte[].class)
                        .single())
                .isEqualTo(Vectors.bytes(SERVER.getBean(Embedder.class)
                        .embedQueries(List.of("Is there a beehive on the rooftop?"), Priority.ANSWER)
                        .get(0)));
    }

    @Test
    void twoReviewersKeepTheirLabelsAndTheCsvPutsThemBesideTheDraft() {
        LLM.says("writer", Samples.LAPTOP + " They are made of walnut.");
        API.audit(API.ask(Map.of("question", "When are laptops replaced?", "id", "two-labels")));
        String feedback = "/api/v1/answers/two-labels/feedback";
        API.ok(API.post(feedback, "{\"hallucinated\": false, \"about\": \"draft\", \"reviewer\": \"one\"}"));

        JsonNode both =
                API.ok(API.post(feedback, "{\"hallucinated\": true, \"about\": \"draft\", \"reviewer\": \"two\"}"));

        assertThat(both.get("labels").findValuesAsText("hallucinated")).containsExactly("false", "true");
        assertThat(API.get("/api/v1/labels").body().lines().filter(line -> line.contains("two-labels")))
                .hasSize(2);
        Row row = Tables.read(
                        API.get("/api/v1/audit/answers.csv?q=two-labels").body().getBytes(UTF_8),
                        List.of(List.of("draft")))
                .get(0);
        assertThat(Stream.of("answer", "hallucinated", "draft", "draft_hallucinated")
                        .map(column -> row.text(List.of(column)).orElseThrow()))
                .containsExactly(
                        Samples.LAPTOP + " [1]\n\n" + Notices.LEFT_OUT,
                        "",
                        Samples.LAPTOP + " They are made of walnut.",
                        "true");
        API.send("DELETE", "/api/v1/answers/two-labels/labels?reviewer=two", new byte[0]);
        assertThat(API.ok(API.get("/api/v1/answers/two-labels"))
                        .at("/feedback/hallucinated")
                        .toString())
                .isEqualTo("false");
        API.send("DELETE", "/api/v1/answers/two-labels", new byte[0]);
    }

    @Test
    void anExportedFollowUpHasItsHistory() {
        LLM.says("writer", Samples.LAPTOP);
        API.ask(Map.of("question", "Do we get laptops?", "conversationId", "exported"));
        LLM.says("writer", ScriptedLlm.search("When are laptops replaced?"), Samples.LAPTOP);
        JsonNode followUp = API.ask(
                Map.of("question", "When are they replaced?", "conversationId", "exported", "id", "follow-up-row"));

        JsonNode row = Api.json(API.get("/api/v1/audit/questions.jsonl?q=follow-up-row"));

        assertThat(row.get("question").asText()).isEqualTo("When are they replaced?");
        assertThat(row.get("history").findValuesAsText("content"))
                .containsExactly("Do we get laptops?", Samples.LAPTOP + " [1]");
        assertThat(API.audit(followUp).get("resolvedQuestion").asText()).contains("laptops");
    }

    @Test
    void thePeriodHoldsForTheListsAndAWithheldAnswerIsNoGap() {
        LLM.says("writer", "Laptops cost 77 euros.");
        assertThat(API.audit(API.ask("What do zinc laptops cost?"))
                        .get("status")
                        .asText())
                .isEqualTo("withheld");
        String old = API.audit(API.ask("Who sculpted the Thinker?")).get("id").asText();
        SERVER.getBean(Tally.class).catchUp();
        SERVER.getBean(JdbcClient.class)
                .sql("UPDATE ledger SET created_at = ? WHERE id = ?")
                .params(Instant.now().minus(Duration.ofDays(10)).toEpochMilli(), old)
                .update();

        assertThat(API.get("/api/v1/audit/gaps?limit=500").body()).doesNotContain("zinc");
        Stream.of("answers?q=Thinker", "audit/gaps?limit=500", "audit/answers.csv?q=Thinker")
                .forEach(path -> {
                    assertThat(API.get("/api/v1/" + path + "&days=30").body()).contains("Thinker");
                    assertThat(API.get("/api/v1/" + path + "&days=7").body()).doesNotContain("Thinker");
                });
    }

    @Test
    void aFailedQuestionIsListedUntilItIsAnsweredOrDeleted() {
        LLM.responds("writer", ScriptedLlm.error(500, "down", "Down"));
        Function<String, Map<String, String>> request =
                id -> Map.of("question", "When are laptops replaced?", "id", id);
        Stream.of("failed-1", "failed-2")
                .forEach(id -> assertThat(API.post("/api/v1/ask", Json.write(request.apply(id)))
                                .statusCode())
                        .isEqualTo(502));
        assertThat(API.get("/api/v1/audit/failures").body()).contains("failed-1", "failed-2", "The LLM failed");

        LLM.says("writer", Samples.LAPTOP);
        API.ask(request.apply("failed-1"));
        assertThat(API.send("DELETE", "/api/v1/answers/failed-2", new byte[0]).statusCode())
                .isEqualTo(204);
        assertThat(API.get("/api/v1/audit/failures").body()).doesNotContain("failed-1", "failed-2");
    }
}
