package dev.plumbline.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.conversation.Conversations;
import dev.plumbline.db.WriteAheadLog;
import dev.plumbline.privacy.AccessLog;
import dev.plumbline.records.AuditSettings;
import dev.plumbline.records.Eraser;
import dev.plumbline.records.FailedQuestions;
import dev.plumbline.records.Outbox;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

class AuditTest extends ServiceTest {
    private static final String QUESTION = "How many days can I carry over?";
    private static final String CARRIED = "Up to 4 unused days carry over.";

    @Test
    void oneRecordTellsTheWholeStoryOfAQuestion() {
        LLM.says("writer", CARRIED);
        String id = API.ask(QUESTION).get("id").asText();
        JsonNode audit = Topics.json(TOPICS.awaitOne("audit", id));

        assertThat(audit.get("schemaVersion").asInt()).isEqualTo(1);
        assertThat(Instant.parse(audit.get("time").asText())).isBeforeOrEqualTo(Instant.now());
        assertThat(audit.get("queries")).extracting(JsonNode::asText).containsExactly(QUESTION);
        assertThat(audit.at("/evidence/0/text").asText()).isEqualTo(Samples.LEAVE);
        assertThat(audit.at("/draftCheck/verdict").asText()).isEqualTo("PASS");
        assertThat(audit.at("/check/judge").asText()).isEqualTo("openai:judge");
        assertThat(audit.at("/check/claims/0/support").asText()).isEqualTo("supported");
        assertThat(audit.at("/check/claims/0/by").asText()).isEqualTo("llm");
        assertThat(audit.at("/scores/passed").asBoolean()).isTrue();
        assertThat(audit.at("/usage/llmCalls").asInt()).isEqualTo(1);
        assertThat(audit.at("/judgeUsage/llmCalls").asInt()).isEqualTo(1);
    }

    @Test
    void aDeclineIsAuditedWithoutAJudgesCall() {
        JsonNode audit = Topics.json(TOPICS.awaitOne(
                "audit", API.ask("Who won the 2018 World Cup?").get("id").asText()));
        assertThat(audit.get("status").asText()).isEqualTo("off_topic");
        assertThat(audit.at("/scores/faithfulness").isNull()).isTrue();
        assertThat(LLM.calls("judge")).isEmpty();
    }

    @Test
    void aStuckJudgeAndAFullTapDelayNoReplyAndLoseNoRecord() {
        CompletableFuture<Void> release = new CompletableFuture<>();
        LLM.says("writer", CARRIED);
        LLM.on("judge", call -> {
            release.join();
            return ScriptedLlm.agreeing(call);
        });
        try {
            for (int i = 0; i < 6; i++) { // the tap holds two
                assertThat(API.ask(Map.of("question", QUESTION, "id", "stuck-" + i))
                                .get("status")
                                .asText())
                        .isEqualTo("answered");
            }
            assertThat(TOPICS.read("audit", "stuck-")).isEmpty();
        } finally {
            release.complete(null);
        }
        await().atMost(Duration.ofSeconds(30))
                .until(() -> SERVER.getBean(Outbox.class).depth() == 0);
        assertThat(TOPICS.read("audit", "stuck-"))
                .extracting(ConsumerRecord::key)
                .hasSize(6)
                .doesNotHaveDuplicates();
        assertThat(LLM.calls("judge")).hasSize(6);
    }

    @Test
    void aJudgeThatIsDownGivesAnUncheckedRecordAndNeverAPass() {
        LLM.says("writer", CARRIED);
        LLM.responds("judge", ScriptedLlm.error(404, "model_not_found", "gone"));
        JsonNode audit = API.audit(API.ask(QUESTION));

        assertThat(audit.at("/check/verdict").asText()).isEqualTo("UNCHECKED");
        assertThat(audit.at("/scores/passed").asText()).isEqualTo("false");
        assertThat(audit.at("/scores/reasons").toString())
                .contains("the judge could not be asked")
                .doesNotContain("127.0.0.1");
    }

    @Test
    void retentionDeletesOnlyWhatIsOld() {
        List<String> ids = Stream.of("Who sculpted David?", "Who built Petra?")
                .map(question -> API.audit(API.ask(question)).get("id").asText())
                .toList();
        JdbcClient jdbc = SERVER.getBean(JdbcClient.class);
        await().until(() -> SERVER.getBean(Outbox.class).depth() == 0);
        SERVER.getBean(Tally.class).catchUp();
        jdbc.sql("UPDATE ledger SET created_at = 0 WHERE id = ?")
                .param(ids.get(0))
                .update();

        new Eraser(
                        jdbc,
                        SERVER.getBean(TransactionTemplate.class),
                        SERVER.getBean(Conversations.class),
                        List.of(SERVER.getBean(Gaps.class)),
                        SERVER.getBean(Outbox.class),
                        new AuditSettings(
                                1, 0, 0, 1, 1, Duration.ZERO, 0, true, true, Duration.ofHours(6), Duration.ofDays(30)),
                        SERVER.getBean(FailedQuestions.class),
                        SERVER.getBean(WriteAheadLog.class),
                        SERVER.getBean(AccessLog.class))
                .expire();

        assertThat(ids).map(id -> API.get("/api/v1/answers/" + id).statusCode()).containsExactly(404, 200);
        assertThat(API.get("/api/v1/audit/gaps?limit=500").body())
                .contains("Petra")
                .doesNotContain("David");
    }

    @Test
    void anAnswerThatIsDeletedWhileItIsJudgedLeavesItsIdToTheNext() {
        CompletableFuture<Void> release = new CompletableFuture<Void>().orTimeout(30, TimeUnit.SECONDS);
        LLM.says("writer", Samples.LAPTOP);
        LLM.on(
                "judge",
                call -> release.thenApply(done -> ScriptedLlm.agreeing(call)).join());
        API.ask(Map.of("question", "When are laptops replaced?", "id", "reused"));
        await().until(() -> !LLM.calls("judge").isEmpty());
        API.send("DELETE", "/api/v1/answers/reused", new byte[0]);
        JsonNode next = API.ask(Map.of("question", "How often do we get new laptops?", "id", "reused"));
        release.complete(null);

        assertThat(API.audit(next).get("question")).isEqualTo(next.get("question"));
        await().until(() -> SERVER.getBean(Outbox.class).depth() == 0);
        assertThat(TOPICS.read("audit", "reused"))
                .map(record -> record.value() == null
                        ? "deleted"
                        : Topics.json(record).get("question").asText())
                .containsExactly("deleted", "How often do we get new laptops?");
    }
}
