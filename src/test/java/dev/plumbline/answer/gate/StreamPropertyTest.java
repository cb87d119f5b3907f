package dev.plumbline.answer.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Threads;
import dev.plumbline.testing.LiveAnswer;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Random drafts, cut into random pieces, with a judge, a repair, a stream and a client that may each go wrong. */
class StreamPropertyTest extends ServiceTest {
    private static final int RUNS = 60;
    private static final List<String> TRUE = List.of(
            "Staff get 23 days of paid leave a year.",
            "Up to 4 unused days carry over.",
            "Hotels are refunded up to 140 euros a night.",
            "Claims are due within 21 days.",
            Samples.LAPTOP);
    private static final List<String> OTHERS = List.of(
            "Leave is generous.",
            "Staff get 99 days of gold.",
            "I hope this helps!",
            "Note these:",
            "## Leave",
            "```\nleave\n```",
            "| Kind | Days |\n|---|---|\n| Paid | 23 |",
            "---",
            "</think>");
    private static final List<String> JOINS = List.of(" ", " ", " ", "\n", "\n\n", "\n- ", "\n1. ", "\n  - ");
    private static final List<String> IDS = List.of("", "", " [s1]", "[s2][s3]", " [s1, s4]", " (s2)", " [1]");
    private static final List<String> ORDERS = List.of(
            "",
            "",
            "",
            "",
            "\n{\"unanswered\": [\"staff\"], \"search\": [\"laptops\"]}",
            " {\"read\": \"travel.md\"}",
            "\n{\"decline\": \"small_talk\"}",
            "\n{\"decline\": \"off_topic\"}");

    private static <T> T any(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static ScriptedLlm.Response reply(Random random) {
        StringBuilder text = new StringBuilder(any(TRUE.subList(0, 2), random)).append(any(IDS, random));
        for (int more = random.nextInt(6); more > 0; more--) {
            text.append(any(JOINS, random))
                    .append(any(random.nextInt(3) == 0 ? OTHERS : TRUE, random))
                    .append(any(IDS, random));
        }
        text.append(any(ORDERS, random));
        Random pace = new Random(random.nextLong());
        String end = any(List.of("stop", "stop", "stop", "stop", "stop", "length", "none", "error"), random);
        return ScriptedLlm.stream(events -> {
            for (int at = 0, next; at < text.length(); at = next) {
                next = Math.min(text.length(), at + 1 + pace.nextInt(25));
                events.text(text.substring(at, next));
                Threads.pause(Duration.ofMillis(6));
            }
            if (!end.equals("none")) {
                events.end(end);
            }
        });
    }

    @Test
    void theDeltasAreAlwaysAPrefixOfTheRecordedAnswer() throws IOException {
        int early = 0;
        for (int seed = 0; seed < RUNS; seed++) {
            Random random = new Random(new java.util.SplittableRandom(seed).nextLong());
            LLM.responds("writer", reply(random), reply(random), reply(random), ScriptedLlm.text(TRUE.get(0)));
            int judge = random.nextInt(8);
            LLM.on(
                    "judge",
                    call -> judge == 0
                            ? ScriptedLlm.error(404, "model_not_found", "gone")
                            : ScriptedLlm.judging(
                                    call,
                                    judge == 1 ? "no" : "yes",
                                    claim -> claim.contains("gold") || (judge == 2 && claim.contains("23"))
                                            ? "unsupported"
                                            : claim.contains("hope") ? "none" : "supported"));
            String mark = "case" + "abcdefghij".charAt(seed / 10) + "abcdefghij".charAt(seed % 10);
            String sent;
            try (LiveAnswer live =
                    new LiveAnswer(API, Map.of("question", "How much paid leave do staff get, " + mark + "?"))) {
                String first = live.next();
                if (random.nextInt(4) > 0) {
                    JsonNode end = live.end();
                    assertThat(end.path("status").asInt())
                            .as("seed %d: %s", seed, end)
                            .isNotEqualTo(500);
                    early += first != null && !first.equals(end.path("answer").asText()) ? 1 : 0;
                }
                sent = live.text();
            }
            assertThat(sent).as("seed %d", seed).doesNotContain("gold", "[s", "{");
            if (!sent.isEmpty()) {
                JsonNode entry = await().pollInterval(Duration.ofMillis(20))
                        .until(
                                () -> API.ok(API.get("/api/v1/answers?q=" + mark))
                                        .at("/answers/0"),
                                JsonNode::isObject);
                assertThat(API.ok(API.get("/api/v1/answers/" + entry.get("id").asText()))
                                .get("answer")
                                .asText())
                        .as("seed %d", seed)
                        .startsWith(sent)
                        .doesNotContain("gold");
            }
        }
        assertThat(early).as("answers whose start went ahead").isGreaterThan(RUNS / 4);
    }
}
