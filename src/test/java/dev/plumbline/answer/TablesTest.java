package dev.plumbline.answer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.outdated.Outdated;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.text.Computed;
import dev.plumbline.text.Passage;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Questions that take all the rows of a table. */
class TablesTest extends ServiceTest {
    private static final String PATH = "/api/v1/documents/payments.csv";
    private static final String QUESTION = "What did we spend with the vendor Norra?";
    private static final String SUM = "SELECT sum(amount) AS total FROM t WHERE vendor = 'norra'";
    private static final String DRAFT = "We spent $66,150 with Norra.";

    /** Every sixth of 300 rows is Norra's: $1,000 and 14 more each time, less one that has no figure. */
    private static void upload(int first) {
        String rows = IntStream.range(0, 300)
                .mapToObj(i -> "P%d,%s,%s,paid by bank transfer"
                        .formatted(
                                i,
                                i % 6 == 0 ? "Norra" : "Other " + i % 6,
                                i == 0 ? "disputed" : "\"$%,d\"".formatted(first + 14 * (i / 6))))
                .collect(joining("\n", "Payment,Vendor,Amount,Note\n", ""));
        assertThat(API.send("PUT", PATH, rows.getBytes(UTF_8)).statusCode()).isBetween(200, 201);
    }

    private static String query(String sql) {
        return Json.write(Map.of("table", 1, "sql", sql));
    }

    private static void writes(String... queries) {
        Iterator<String> next = List.of(queries).iterator();
        LLM.on(
                "writer",
                call -> ScriptedLlm.text(
                        next.hasNext() ? query(next.next()) : DRAFT + " [" + call.idOf("| 66150") + "]"));
        LLM.on("judge", ScriptedLlm::agreeing);
    }

    @BeforeEach
    void uploadTheTable() {
        upload(1000);
    }

    @AfterAll
    static void deleteItAndItsRowsGoToo() {
        API.send("DELETE", PATH, new byte[0]);
        assertThat(SERVER.getBean(JdbcClient.class)
                        .sql("SELECT count(*) FROM document_tables WHERE source = 'payments.csv'")
                        .query(Integer.class)
                        .single())
                .isZero();
    }

    @Test
    void theResultIsTheEvidenceAndTheJudgeSeesTheQueryBeforeTheReply() {
        writes(SUM);
        JsonNode answer = API.ask(QUESTION);
        assertThat(answer.get("answer").asText())
                .isEqualTo(DRAFT + " [1]\n\nCells that could not be read, and were not counted: 1.");
        assertThat(Json.MAPPER.convertValue(answer.get("computed"), Computed.class))
                .isEqualTo(new Computed("payments.csv", SUM, 50, 1));
        assertThat(answer.at("/check/claims/0/evidence/0/quote").asText()).isEqualTo("| 66150 |");
        assertThat(Api.steps(answer)).containsSubsequence("generate", "compute", "generate", "judge", "gate");
        assertThat(LLM.calls("writer").get(0).prompt())
                .contains("only some of a table's 300 rows", "- amount: number, in $", "'Norra'");
        assertThat(LLM.calls("judge").get(0).prompt()).contains(SUM, "used 50 of the table's 300 rows");
        assertThat(AnswerText.of(Json.MAPPER.convertValue(answer, Answer.class)))
                .contains("from 50 rows of payments.csv", SUM);
        assertThat(API.audit(answer).at("/scores/passed").asBoolean()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT sum(cost) FROM t | no such column: cost
            SELECT sum(amount) FROM t WHERE vendor = 'Nora' | No row meets
            """)
    void aQueryThatFailsOrFindsNothingGetsOneMoreTry(String first, String told) {
        writes(first, SUM);
        assertThat(API.ask(QUESTION).at("/computed/sql").asText()).isEqualTo(SUM);
        assertThat(LLM.calls("writer").get(1).prompt()).contains(told);
    }

    @Test
    void afterASecondFailureTheQuestionIsDeclined() {
        writes("DROP TABLE t", "SELECT nothing FROM t", SUM);
        JsonNode answer = API.ask(QUESTION);
        assertThat(answer.get("status").asText()).isEqualTo("not_found");
        assertThat(answer.has("computed")).isFalse();
        assertThat(LLM.calls("writer")).hasSize(2);
    }

    @Test
    void aQueryReadsTheCurrentVersion() {
        writes(SUM);
        API.ask(QUESTION);
        upload(2000);
        LLM.says("writer", query(SUM), ScriptedLlm.NOT_FOUND);
        API.ask(Map.of("question", QUESTION, "maxRewrites", 0));
        assertThat(LLM.calls("writer").get(3).prompt()).contains("| 115150 |");
    }

    @Test
    void aTableOutsideTheScopeCannotBeQueried() {
        LLM.says("writer", query(SUM));
        JsonNode answer = API.ask(Map.of(
                "question", "How much paid leave did we spend with the vendor Norra?", "tags", List.of("people")));
        assertThat(Api.steps(answer)).contains("generate").doesNotContain("compute");
        assertThat(answer.get("status").asText()).isEqualTo("not_found");
        assertThat(LLM.calls("writer").get(0).prompt()).doesNotContain("amount");
    }

    @Test
    void aLargeTableIsOfferedWhenTheQuestionNamesOneOfItsValuesThoughProseRanksHigher() {
        String rows =
                IntStream.range(0, 1100).mapToObj(i -> i + ",Zone " + i % 3).collect(joining("\n", "No,Area\n", ""));
        String prose = IntStream.range(0, 25)
                .mapToObj(i -> "## Spraying, part " + i + "\n\nHow often we spray weeds depends on rain " + i + ".")
                .collect(joining("\n\n"));
        Map<String, String> files = Map.of("/api/v1/documents/log.csv", rows, "/api/v1/documents/spraying.md", prose);
        try {
            files.forEach((path, text) -> assertThat(
                            API.send("PUT", path, text.getBytes(UTF_8)).statusCode())
                    .isEqualTo(201));
            LLM.says("writer", ScriptedLlm.NOT_FOUND);

            API.ask(Map.of("question", "How often did we spray weeds in Zone 2?", "maxRewrites", 0));
            API.ask(Map.of("question", "How often do we spray weeds in a zone?", "maxRewrites", 0));

            assertThat(LLM.calls("writer"))
                    .map(call -> call.prompt().contains("table's 1100 rows"))
                    .containsExactly(true, false);
        } finally {
            files.keySet().forEach(path -> API.send("DELETE", path, new byte[0]));
        }
    }

    @Test
    void aRowThatIsMarkedAsOutdatedIsNotCounted() {
        Outdated outdated = SERVER.getBean(Outdated.class);
        Passage first = SERVER.getBean(ChunkStore.class).inForce("payments.csv").get(0);
        String mark = outdated.mark(
                "payments.csv",
                first.title(),
                first.text()
                        .lines()
                        .filter(row -> row.contains("disputed"))
                        .findFirst()
                        .orElseThrow(),
                "owner");
        try {
            writes(SUM);

            assertThat(Json.MAPPER.convertValue(API.ask(QUESTION).get("computed"), Computed.class))
                    .isEqualTo(new Computed("payments.csv", SUM, 49, 0));
        } finally {
            outdated.takeBack(mark);
        }
    }
}
