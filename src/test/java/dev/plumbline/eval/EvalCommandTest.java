package dev.plumbline.eval;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EvalCommandTest {
    private static final ScriptedLlm LLM = new ScriptedLlm();
    private static final String NO_MODELS = "--plumbline.models.enabled=false";
    private static final List<String> JUDGE = List.of(
            "--llm=openai",
            "--plumbline.llm.base-url=" + LLM.url(),
            "--plumbline.llm.model=judge",
            "--plumbline.llm.api-key=s3cret");

    private final Path folder = Samples.folder();
    private final Path out = folder.resolve("out");

    @BeforeEach
    void reset() {
        LLM.reset();
    }

    private Path file(String name, String content) {
        Samples.write(folder.resolve(name), content);
        return folder.resolve(name);
    }

    private Command eval(String rows, Object... flags) {
        return Command.run(
                "eval",
                file("rows", rows),
                "--out",
                out,
                NO_MODELS,
                List.of(flags).stream()
                        .flatMap(each -> each instanceof List<?> list ? list.stream() : Stream.of(each))
                        .toList());
    }

    private JsonNode report() throws IOException {
        return Fields.tree(Files.readString(out.resolve("report.json")));
    }

    private static String held(int rows) {
        return "answer,contexts\n"
                + IntStream.rangeClosed(1, rows)
                        .mapToObj(n -> "Room " + n + " is blue.,Room " + n + " is blue.\n")
                        .collect(joining());
    }

    @Test
    void asksThroughTheRoutesAndTellsARightAbstentionFromAnOverRefusal() throws Exception {
        Command run = eval("""
                type;Question;ANSWERABLE;must_contain;sources
                silent;Is there a pet allowance?;no;;
                <b>odd</b>;Who won the 2018 World Cup?;TRUE;France;cup.md
                factual;When are laptops replaced?;yes;[['3 years']];laptop.txt
                """, "--corpus", Samples.corpus(), "--min", "Correctness=0.6", "--max", "wrong-answers=0")
                .exited(1);

        JsonNode metrics = report().get("metrics");
        assertThat(run.out()).contains("3 of 3 scored, 0 errors", "FAILED: correctness is at least 0.6 (it is 0.5)");
        assertThat(metrics.at("/right_abstentions/mean").asDouble()).isEqualTo(1);
        assertThat(report().at("/rows/1/scores/over_refusals/value").asDouble()).isEqualTo(1);
        assertThat(metrics.at("/wrong_answers/mean").asDouble(-1)).isZero();
        assertThat(metrics.at("/faithfulness/scored").asInt()).isEqualTo(1);
        assertThat(metrics.at("/mrr/mean").asDouble()).isEqualTo(0.5);
        assertThat(metrics.at("/context_recall/note").asText()).startsWith("not computed");
        assertThat(report().at("/diagnosis/0/stage").asText()).isEqualTo("retrieval");
        assertThat(report().get("rewrites").findValuesAsText("answered")).containsExactly("1", "0");
        assertThat(Files.readString(out.resolve("report.html")))
                .contains("&lt;b&gt;odd", "<svg", "World Cup")
                .doesNotContain("<script", "://");
        var suite = javax.xml.parsers.DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(out.resolve("junit.xml").toFile());
        assertThat(suite.getElementsByTagName("failure").getLength()).isEqualTo(1);
    }

    @Test
    void rowsThatTheJudgeFailsOnAreErrorsAndOnlyTheyAreDoneAgain() throws IOException {
        LLM.on(
                "judge",
                call -> call.prompt().matches("(?s).*Room [12].*")
                        ? ScriptedLlm.text("Sorry.")
                        : ScriptedLlm.agreeing(call));

        assertThat(eval(held(4), JUDGE, "--min", "faithfulness=0.5").exited(1).out())
                .contains("2 of 4 scored, 2 errors", "does not pass");
        assertThat(report().at("/metrics/faithfulness/mean").asDouble()).isEqualTo(1);
        assertThat(report().toString()).doesNotContain("s3cret");

        LLM.reset();
        LLM.on("judge", ScriptedLlm::agreeing);
        assertThat(eval(held(4), JUDGE).exited(0).err()).contains("Resuming: 2 of 4");
        assertThat(LLM.calls("judge")).hasSize(2);
    }

    @Test
    void waitsOutARateLimitAndScoresEachRowOnce() throws IOException {
        AtomicInteger calls = new AtomicInteger();
        LLM.on(
                "judge",
                call -> calls.incrementAndGet() <= 2
                        ? new ScriptedLlm.Response(429, "{}", Map.of("retry-after", "1"))
                        : ScriptedLlm.agreeing(call));

        assertThat(eval(
                                held(5),
                                JUDGE,
                                "--plumbline.llm.retries=0",
                                "--prices",
                                file("prices.csv", "model,input,output\njudge,1,10"))
                        .exited(0)
                        .out())
                .contains("5 of 5 scored");
        assertThat(LLM.calls("judge")).hasSize(7);
        assertThat(report().at("/judgeUsage/cost").asDouble()).isCloseTo(5 * (100 + 10 * 10) / 1e6, within(1e-12));
    }

    @Test
    void computesTheLlmMetricsAndARubricFromVerdicts() throws IOException {
        LLM.on("judge", call -> switch (call.body()
                .at("/response_format/json_schema/name")
                .asText()) {
            case "eval-correctness" -> ScriptedLlm.text("{\"correct\": true, \"reason\": \"the same\"}");
            case "eval-passages" -> ScriptedLlm.text("{\"relevant\": [2], \"useful\": [2, 3], \"reason\": \"two\"}");
            case "eval-questions" -> ScriptedLlm.text("{\"questions\": [\"How is tea?\"], \"noncommittal\": false}");
            case "eval-rubric" ->
                ScriptedLlm.text(call.prompt().contains("Be polite") ? "{\"score\": 4, \"reason\": \"curt\"}" : "?");
            default -> ScriptedLlm.agreeing(call);
        });

        eval("""
                {"input": "How is tea?", "actual_output": "Tea is hot.", "expected_output": "Tea is hot.", "retrieval_context": ["No.", "Tea is hot.", "Tea is brown."], "context": ["Tea is hot."]}
                """, JUDGE, "--rubric", file("manners.md", "Be polite.")).exited(0);

        JsonNode metrics = report().get("metrics");
        Map.of(
                        "correctness",
                        1.0,
                        "context_precision",
                        (1 / 2.0 + 2 / 3.0) / 2,
                        "context_recall",
                        1.0,
                        "answer_relevancy",
                        1.0,
                        "semantic_similarity",
                        1.0,
                        "manners",
                        0.75,
                        "mrr",
                        0.5,
                        "ndcg",
                        Math.log(2) / Math.log(3))
                .forEach((metric, expected) -> assertThat(
                                metrics.get(metric).get("mean").asDouble())
                        .as(metric)
                        .isCloseTo(expected, within(1e-5)));
    }

    @Test
    void theLlmJudgesAnswerRelevanceAlsoWhenItIsTheOnlyMetric() throws IOException {
        LLM.on("judge", call -> ScriptedLlm.judging(call, "partly", claim -> "supported"));

        eval("question,answer,contexts\nHow is tea?,Tea is hot.,Tea is hot.", JUDGE, "--metrics=answer_relevance")
                .exited(0);

        assertThat(report().at("/metrics/answer_relevance/mean").asDouble()).isEqualTo(0.5);
    }

    @Test
    void aRowThatTurnsWrongFailsAgainstABaselineUnlessThatIsTolerated() throws IOException {
        IntFunction<String> wrong = count -> "question,answer,must_contain\n"
                + IntStream.range(0, 12)
                        .mapToObj(n -> "Room " + n + "?,It is " + (n < count ? "red" : "blue") + ".,blue\n")
                        .collect(joining());
        eval(wrong.apply(0), "--metrics=correctness").exited(0);
        Path before = Files.copy(out.resolve("report.json"), folder.resolve("before.json"));

        assertThat(eval(wrong.apply(1), "--metrics=correctness", "--baseline", before)
                        .exited(1)
                        .out())
                .contains("no row turns from right to wrong (1 did");
        eval(wrong.apply(1), "--metrics=correctness", "--baseline", before, "--tolerance=1")
                .exited(0);
        assertThat(eval(wrong.apply(0), "--baseline", before, "--plumbline.check.max-risk=0.9")
                        .exited(2)
                        .err())
                .contains("different judges", "check.max-risk");
        eval(wrong.apply(6), "--metrics=correctness", "--baseline", before, "--tolerance=6")
                .exited(1);
        assertThat(Command.run("eval", "compare", before, out).exited(0).out())
                .contains("1.000 → 0.500", "worse", "6 rows changed", "Room 5?")
                .doesNotContain("Room 6?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            question,answerable~Why?,maybe      | --jobs=1          | Row 2: "answerable" is "maybe"
            id,question~a,Why?~a,How?           | --jobs=1          | Row 3: The id "a" is used twice
            {"question": "Why?"}~{"q": "How?"}  | --jobs=1          | Row 2 (line 2): It has no question
            question,must_contain~Why?,[[1      | --jobs=1          | must be a list of lists
            a,b~1,2                             | --jobs=1          | No header row
            question~Why?                       | --min=truth=1     | "truth" is not among
            question~Why?                       | --min=mrr=80      | a number from 0 to 1
            question~Why?                       | --baseline=pom.xml | is not a report.json
            """)
    void anUnusableInputExitsWithTwo(String rows, String flag, String message) {
        assertThat(eval(rows.replace('~', '\n'), flag).exited(2).err()).contains(message);
    }

    @Test
    void draftsOnlyQuestionsThatThePassageBearsOut() throws IOException {
        LLM.on(
                "judge",
                call -> ScriptedLlm.text(Json.write(Map.of(
                        "question",
                        "Question " + LLM.calls("judge").size() + "?",
                        "reference",
                        "Every 3 years.",
                        "keyWords",
                        "3 years"))));

        Command.run(
                        "eval",
                        "draft",
                        "--corpus",
                        Samples.corpus(),
                        "--out",
                        folder.resolve("draft.jsonl"),
                        "--count=6",
                        NO_MODELS,
                        JUDGE)
                .exited(0);

        assertThat(Files.readAllLines(folder.resolve("draft.jsonl"))).allMatch(line -> line.contains("model-labelled"));
        assertThat(DataSet.read(Files.readAllBytes(folder.resolve("draft.jsonl")), false))
                .anyMatch(Example::isUnanswerable)
                .filteredOn(Example::answerable)
                .isNotEmpty()
                .allMatch(row -> row.sources().equals(List.of("laptop.txt")));
    }

    private JsonNode calibrate(String rows, Object... flags) throws IOException {
        Command.run("calibrate", file("labels", rows), "--out", out, NO_MODELS, List.of(flags))
                .exited(0);
        return report();
    }

    @Test
    void kappaIsUndefinedWhenEveryRowPassesOnBothSides() throws IOException {
        JsonNode report = calibrate("answer,contexts,hallucinated\n" + "Tea is hot.,Tea is hot.,no\n".repeat(6));

        assertThat(report.get("kappa").isNull()).isTrue();
        assertThat(report.get("kappaReason").asText()).startsWith("Undefined");
        assertThat(report.get("agreement").asDouble()).isEqualTo(1);
    }

    @Test
    void aJudgeThatPassesEverythingHasKappaZero() throws IOException {
        JsonNode report =
                calibrate("\uFEFFAnswer;CONTEXTS;Hallucinated\r\n" + "Tea is hot.;Tea is hot.;FALSE\r\n".repeat(9)
                        + ";;\r\nTea is <i>.;Tea is <i>.; Yes\r\n" + "Tea is hot.;Tea is hot.;\r\n".repeat(2));

        assertThat(report.get("agreement").asDouble()).isEqualTo(0.9);
        assertThat(report.get("kappa").asDouble(-1)).isZero();
        assertThat(report.get("skipped").asInt()).isEqualTo(2);
        assertThat(report.at("/confusion/falseNegatives").asInt()).isEqualTo(1);
        assertThat(Files.readString(out.resolve("report.html"))).contains("Missed", "Tea is &lt;i&gt;.");
    }

    @Test
    void teachesAnLlmJudgeItsMistakesAndLaterCommandsUseThePrompt() throws IOException {
        LLM.on(
                "judge",
                call -> call.prompt().contains("<example>") && call.prompt().matches("(?s).*<claim[^<]*green.*")
                        ? ScriptedLlm.text("{\"1\": \"unsupported\"}")
                        : ScriptedLlm.agreeing(call));
        String rows = "answer,contexts,hallucinated\n"
                + IntStream.range(0, 8)
                        .mapToObj(n -> "Room %d is %s.,Room %1$d is %2$s. {{claims}},%s\n"
                                .formatted(n, n < 4 ? "green" : "blue", n < 4))
                        .collect(joining());
        Object[] flags = Stream.concat(
                        JUDGE.stream(),
                        Stream.of("--apply", "--plumbline.settings=" + folder.resolve("saved.properties")))
                .toArray();

        JsonNode proposal = calibrate(rows, flags).get("proposal");

        assertThat(proposal.get("heldOut").asInt()).isEqualTo(4);
        assertThat(proposal.get("gain").asDouble()).isEqualTo(1);
        assertThat(calibrate(rows, flags).get("kappa").asDouble()).isEqualTo(1);
    }

    @Test
    void aRowMayHaveAHistoryAndWordsThatMakeAnAnswerWrong() throws IOException {
        eval("""
        {"question": "How often are they replaced?", "must_contain": [["3 years"]], "history": [{"role": "user", "content": "Do we get laptops?"}, {"role": "assistant", "content": "Yes."}]}
        {"question": "When are laptops replaced?", "must_contain": [["3 years"]], "must_not_contain": ["gold", "EVERY"]}
        """, "--corpus", Samples.corpus()).exited(0);
        assertThat(report().at("/rows/0/scores/correctness/value").asDouble()).isEqualTo(1);
        assertThat(report().at("/rows/1/scores/correctness/value").asDouble(-1)).isZero();
        assertThat(report().at("/rows/1/scores/correctness").toString()).contains("EVERY");
        assertThat(eval("{\"question\": \"Why?\", \"history\": [{\"role\": \"cat\"}]}")
                        .exited(2)
                        .err())
                .contains("history", "role");
    }
}
