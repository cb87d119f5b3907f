package dev.plumbline.audit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.eval.DataSet;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Vectors;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ServiceTest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

class AuditPageTest extends ServiceTest {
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
                .forEach(AuditPageTest::askAndTally);

        assertThat(API.ok(API.get("/api/v1/audit/gaps?limit=500")).get("gaps"))
                .filteredOn(gap -> gap.toString().contains("shed"))
                .singleElement()
                .satisfies(gap -> assertThat(gap.get("count").asInt()).isEqualTo(2));
        assertThat(total("answers")).isEqualTo(before + 3);
    }

    @Test
    void theListIsSearchedAndPagedAndItsExportRunsNoFormula() {
        Stream.of("=SUM(1) Ünïque 100% a", "=SUM(1) Ünïque 100% b", "Ünïque 1000")
                .forEach(AuditPageTest::askAndTally);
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
        int missed = queue.agreement().confusion().falseNegatives();
        assertThat(queue.items(1)).map(ReviewQueue.Item::id).containsExactlyInAnyOrderElementsOf(ids);

        ids.forEach(id -> API.ok(
                API.post("/api/v1/answers/" + id + "/feedback", "{\"hallucinated\": true, \"about\": \"draft\"}")));

        assertThat(queue.agreement().confusion().falseNegatives()).isEqualTo(missed + 1);
        assertThat(queue.items(10)).map(ReviewQueue.Item::id).doesNotContainAnyElementsOf(ids);
    }

    @Test
    void aDeletedQuestionLeavesNoVectorInItsGap() {
        JsonNode first = askAndTally("Is there a rooftop beehive?");
        askAndTally("Is there a beehive on the rooftop?");
        assertThat(API.send("DELETE", "/api/v1/answers/" + first.get("id").asText(), new byte[0])
                        .statusCode())
                .isEqualTo(204);
        SERVER.getBean(Tally.class).catchUp();
        assertThat(SERVER.getBean(JdbcClient.class)
                        .sql("SELECT vector FROM gaps JOIN ledger ON gap = gaps.id WHERE question LIKE '%beehive%'")
                        .query(byte[].class)
                        .single())
                .isEqualTo(Vectors.bytes(SERVER.getBean(Embedder.class)
                        .embedQueries(List.of("Is there a beehive on the rooftop?"), Priority.ANSWER)
                        .get(0)));
    }
}
