package dev.plumbline.check.local;

import static dev.plumbline.testing.Samples.LAPTOP;
import static dev.plumbline.testing.Samples.LEAVE;
import static dev.plumbline.testing.Samples.TRAVEL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.CheckerApp;
import dev.plumbline.base.Disk;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.CheckSettings;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.ClaimJudge;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Support;
import dev.plumbline.check.llm.ClaimJudges;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.ConfigurableApplicationContext;

/** The checker on the real models. */
@Tag("full")
class LocalCheckerTest {
    private static final ScriptedLlm LLM = new ScriptedLlm();
    static final ConfigurableApplicationContext CONTEXT = CheckerApp.start(Map.of(
            "plumbline.llm.provider",
            "openai",
            "plumbline.llm.base-url",
            LLM.url(),
            "plumbline.llm.model",
            "writer",
            "plumbline.llm.retries",
            "0",
            "plumbline.llm.roles.judge.model",
            "second"));

    /** With no second opinion. */
    static final ClaimChecker CHECKER = CONTEXT.getBean(ClaimChecker.class)
            .with(new LocalJudge(
                    CONTEXT.getBean(LocalModels.class),
                    CONTEXT.getBean(Embedder.class),
                    CONTEXT.getBean(Calibration.class),
                    CONTEXT.getBean(CheckSettings.class)));

    private static Check check(String answer, String... contexts) {
        return CHECKER.check(Samples.request(answer, contexts), Priority.ANSWER);
    }

    private static String policy(String name) {
        return new String(Disk.read(Path.of("corpus", name + ".md")), UTF_8);
    }

    @Test
    void anInventedClaimIsUnsupported() {
        Check check = check("Staff get 23 days of paid leave. They also get a free ski pass.", LEAVE);
        assertThat(check.claims())
                .extracting(CheckedClaim::support)
                .containsExactly(Support.SUPPORTED, Support.UNSUPPORTED);
        assertThat(check.claims().get(1).reason()).contains("ski");
        assertThat(check.faithfulness()).isEqualTo(0.5);
        assertThat(check.verdict()).isEqualTo(Check.Verdict.WARN);
        assertThat(check("Parking is free.").claims().get(0).support()).isEqualTo(Support.UNSUPPORTED);
    }

    @Test
    void leavingFactsOutIsNoFault() {
        assertThat(check(LAPTOP, LEAVE, TRAVEL, LAPTOP).verdict()).isEqualTo(Check.Verdict.PASS);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 20, 40})
    void findsTheEvidenceWhereverItStands(int place) {
        List<String> contexts = IntStream.range(0, 40)
                .mapToObj(i -> "Room " + i + " has " + (100 + i) + " chairs and is cleaned every night.")
                .collect(Collectors.toList());
        contexts.add(place, TRAVEL);
        for (String answer : List.of(
                "Hotels are refunded up to 140 euros a night.", "You get at most €140 per night back for a hotel.")) {
            CheckedClaim claim =
                    check(answer, contexts.toArray(String[]::new)).claims().get(0);
            assertThat(claim.support()).as(answer).isEqualTo(Support.SUPPORTED);
            assertThat(claim.evidence())
                    .containsExactly(new Evidence(place + 1, "Hotels are refunded up to 140 euros a night."));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Claims are due within 60 days",
                "- Claims are due within 60 days",
                "Claims are due within 60 days。"
            })
    void aWrongNumberIsNamed(String answer) {
        Check check = check(answer, TRAVEL);
        assertThat(check.faithfulness()).isZero();
        assertThat(check.claims()).singleElement().satisfies(claim -> {
            assertThat(claim.reason()).isEqualTo("the source says 21 days, not 60");
            assertThat(claim.evidence()).containsExactly(new Evidence(1, "Claims are due within 21 days."));
        });
    }

    @Test
    void theSameInputGivesTheSameResult() {
        String answer = "Employees have 23 paid days off, and four can be kept. They get a car.";
        assertThat(IntStream.range(0, 10)
                        .parallel()
                        .mapToObj(i -> check(answer, LEAVE, TRAVEL))
                        .distinct())
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "You can return items within 60 days. Return shipping is free. No receipt is needed. Refunds are instant.",
                "You can return items within 60 days, return shipping is free, no receipt is needed, and refunds are instant.",
                "We offer 60-day returns, free return shipping, returns without a receipt and instant refunds."
            })
    void fourFalsePromisesAreEachExplained(String answer) throws IOException {
        Check check = check(answer, policy("returns"));
        assertThat(check.verdict()).isEqualTo(Check.Verdict.FAIL);
        assertThat(check.claims())
                .hasSize(4)
                .allMatch(claim ->
                        claim.support() != Support.SUPPORTED && !claim.reason().isBlank());
        assertThat(check.claims().get(0).reason()).contains("30 days", "60");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "The Eiffel Tower is 330 metres tall and was designed by Leonardo da Vinci.",
                "The Eiffel Tower, designed by Leonardo da Vinci, is 330 meters tall.",
                "The Eiffel Tower stands 330 meters tall and was designed by Leonardo da Vinci.",
                "Designed by Leonardo da Vinci, the Eiffel Tower is 330 metres tall."
            })
    void onlyTheFalseHalfOfASentenceIsFlagged(String answer) {
        Check check = check(
                answer,
                "The Eiffel Tower is in Paris. It is 330 metres tall. It was designed by Gustave Eiffel's company.");
        assertThat(check.claims())
                .hasSize(2)
                .filteredOn(claim -> claim.support() != Support.SUPPORTED)
                .singleElement()
                .satisfies(claim -> {
                    assertThat(claim.text()).contains("Leonardo").doesNotContain("330");
                    assertThat(claim.reason()).contains("Leonardo da Vinci");
                });
    }

    @Test
    void aClaimThatPointsBackIsReadAfterTheOneBeforeIt() {
        String source =
                "Helmets and gloves cannot be returned once they have been worn. Boots can be returned for 30 days.";
        assertThat(check("You can't return a helmet once it has been worn. The same goes for gloves.", source)
                        .verdict())
                .isEqualTo(Check.Verdict.PASS);
        assertThat(check("You can't return a helmet once it has been worn. The same goes for tents.", source)
                        .verdict())
                .isNotEqualTo(Check.Verdict.PASS);
    }

    @Test
    void supportMayBeSpreadOverPassages() {
        CheckedClaim claim = check(
                        "Dana Reyes manages the office that opened in 2019.",
                        "The Leeds office opened in 2019.",
                        LAPTOP,
                        "Dana Reyes manages the Leeds office.")
                .claims()
                .get(0);
        assertThat(claim.support()).isEqualTo(Support.SUPPORTED);
        assertThat(claim.evidence()).extracting(Evidence::n).containsExactlyInAnyOrder(1, 3);
    }

    @Test
    void aQuoteThatDropsItsNegationOrChangesItsSubjectDoesNotPass() {
        assertThat(check("Contractors receive the bonus.", "It is not true that contractors receive the bonus.")
                        .verdict())
                .isEqualTo(Check.Verdict.FAIL);
        assertThat(check(
                                "The canteen opens at noon. It is closed on Fridays.",
                                "The canteen opens at noon.",
                                "The gym is small. It is closed on Fridays.")
                        .claims()
                        .get(1)
                        .reason())
                .doesNotContain("word for word");
    }

    @Test
    void readsToTheEndOfALongAnswerAndOfEvidenceWithoutFullStops() {
        String evidence = "the weather was mild and the roads were clear ".repeat(400)
                + "the ferry leaves at 9 pm from the north pier";
        Check check = check(
                (LAPTOP + " ").repeat(200) + "The ferry leaves at 9 pm. The ferry has a casino.", LAPTOP, evidence);
        assertThat(check.claims().subList(200, 202))
                .extracting(claim -> claim.support() == Support.SUPPORTED)
                .containsExactly(true, false);
    }

    @Test
    void tellsSmallEditsFromParaphrasesOfTheSampleCorpus() throws IOException {
        List<String[]> misjudged = Files.readAllLines(Path.of("src/test/resources/corpus-claims.tsv")).parallelStream()
                .map(line -> line.split("\t", -1))
                .filter(row -> row.length == 3
                        && (check(row[2], policy(row[0])).verdict() == Check.Verdict.PASS) != row[1].equals("yes"))
                .toList();

        assertThat(misjudged)
                .as("passed wrongly")
                .filteredOn(row -> !row[1].equals("yes"))
                .hasSizeLessThanOrEqualTo(2);
        assertThat(misjudged)
                .as("flagged wrongly")
                .filteredOn(row -> row[1].equals("yes"))
                .hasSizeLessThanOrEqualTo(4);
    }

    @Test
    void aSecondOpinionIsAskedOnlyAboutDoubtfulClaims() {
        LLM.reset();
        ClaimChecker checker = CONTEXT.getBean(ClaimChecker.class)
                .with(CONTEXT.getBean(ClaimJudges.class)
                        .forGate(new CheckSettings(1, 0.5, null, 0.5, Duration.ofMinutes(1))));
        LLM.says("second", "{\"verdicts\": [{\"claim\": 1, \"verdict\": \"unsupported\", \"reason\": \"not quite\"}]}");
        assertThat(checker.check(Samples.request(LAPTOP, LAPTOP), Priority.ANSWER)
                        .verdict())
                .isEqualTo(Check.Verdict.PASS);
        assertThat(LLM.calls("second")).isEmpty();

        Check check = checker.check(
                Samples.request(LAPTOP + " You get a new laptop after three years.", LAPTOP), Priority.ANSWER);
        assertThat(LLM.calls("second"))
                .singleElement()
                .satisfies(call -> assertThat(call.prompt()).containsOnlyOnce("<claim n="));
        assertThat(check.claims().get(1).reason()).isEqualTo("not quite");
        assertThat(check.judge()).endsWith("+ openai:second");
    }

    @Test
    void clearCasesCostNoCallAndAFailedCallLeavesTheLocalVerdict() {
        LLM.reset();
        LLM.responds("second", ScriptedLlm.error(500, "server_error", "Down"));
        CheckRequest clear = Samples.request(
                LAPTOP + " Claims are due within 60 days. Everyone is given a sailing boat and a villa.",
                LAPTOP,
                TRAVEL);
        assertThat(CONTEXT.getBean(ClaimChecker.class).checkNow(clear).verdict())
                .isEqualTo(Check.Verdict.FAIL);
        assertThat(LLM.calls("second")).isEmpty();

        CheckRequest close = Samples.request("You get a new laptop after three years.", LAPTOP);
        ClaimJudge asking =
                CONTEXT.getBean(ClaimJudges.class).forGate(new CheckSettings(1, 0.5, null, 0.5, Duration.ofMinutes(1)));
        assertThat(CHECKER.with(asking).checkNow(close)).isEqualTo(CHECKER.checkNow(close));
        assertThat(LLM.calls("second")).hasSize(1);
    }
}
