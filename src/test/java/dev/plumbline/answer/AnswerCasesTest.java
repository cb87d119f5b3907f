package dev.plumbline.answer;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.app.AnsweringApp;
import dev.plumbline.base.Routes;
import dev.plumbline.check.local.SecondLook;
import dev.plumbline.models.Priority;
import dev.plumbline.testing.Samples;
import dev.plumbline.text.Notices;
import dev.plumbline.text.Passage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.FileSystemUtils;

/** Questions as people ask them, on the sample corpus and a few more documents, with the default models and no LLM. */
@Tag("full")
class AnswerCasesTest {
    private static ConfigurableApplicationContext context;

    @BeforeAll
    static void start() throws IOException {
        Path corpus = Samples.folder();
        FileSystemUtils.copyRecursively(Path.of("corpus"), corpus);
        Map.of(
                        "sabbatical.md",
                                "# Sabbatical\n\nA sabbatical lasts six weeks.\n\nTell your manager of a sabbatical three months ahead. An unused sabbatical is not paid out when you leave.",
                        "at-will.md",
                                "# At-will employment\n\nEmployment is at will: the company may end it at any time, with or without notice or cause.",
                        "bikes.md",
                                "# Bicycle insurance\n\n## Covered\n\n- Theft\n- Fire\n\n## Not covered\n\n- Punctures\n- Racing",
                        "loans.csv",
                                "Loan,Borrower,Tool\n"
                                        + IntStream.range(0, 48)
                                                .mapToObj(n -> (700 + n) + ","
                                                        + List.of("Ashby", "Brough", "Colne", "Dent", "Eyam", "Filey")
                                                                .get(n % 6)
                                                        + ","
                                                        + List.of("drill", "saw", "lathe", "hoist", "pump")
                                                                .get(n % 5))
                                                .collect(joining("\n")),
                        "pool.md",
                                "# Pool\n\n`pool_size` is 8 by default.\n\n`pool_wait` is 40 by default.\n\n## Draining\n\nTo drain the pool, run:\n\n```sh\npoolctl drain --wait 5\npoolctl status\n```",
                        "glossary.md", "# Glossary\n\nTime off in lieu (TOIL) is granted for weekend work.",
                        "rota.md", "# Rota\n\nTime off in lieu expires after 9 weeks.",
                        "parking-2022.md",
                                "# Bicycle shed policy\n\nEffective 1 June 2022.\n\n## Fee\n\nA place in the shed costs 4 euros a month. Keys are kept at reception.",
                        "shed-amendment.md",
                                "# Amendment\n\nEffective 1 May 2025. This amends the bicycle shed policy.\n\nA place in the shed now costs 7 euros a month.")
                .forEach((name, text) -> Samples.write(corpus.resolve(name), text));
        context = AnsweringApp.start(Map.of(), corpus.toString(), Samples.folder());
    }

    @AfterAll
    static void stop() {
        context.close();
    }

    private static Answer ask(String question, String... earlier) {
        AskRequest request = AskRequest.of(question, UUID.randomUUID().toString())
                .after(Stream.of(earlier)
                        .map(asked -> new Turn(asked, "", null))
                        .toList());
        return context.getBean(Routes.class).call("direct:ask", request, Answer.class);
    }

    /** A tilde stands between the things that the answer holds, in their order. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '^', textBlock = """
            Can I return an item after 45 days?                             # within 30 days                          # vacation
            My laptop was stolen, who do I report it to?                    # hotline                                 # Refunds
            Summarize the security policy                                   # Passwords~Multi-factor~laptop~catalog~VPN # Refunds
            What's the hotel limit and who approves a 2000 dollar purchase? # $~approv                                # Refunds
            Does the bicycle insurance cover punctures?                     # Not covered~Punctures                   # Refunds
            Which tools has Colne borrowed?                                 # Borrower~702~708~744                    # Ashby
            What is the default of pool_wait?                               # 40                                      # pool_size
            How do I drain the pool?                                        # poolctl drain --wait 5~poolctl status   # pool_size
            When does TOIL expire?                                          # 9 weeks                                 # Refunds
            What does a place in the bicycle shed cost?                     # 7 euros                                 # 4 euros
            Where are the keys to the bicycle shed kept?                    # reception                               # Refunds
            """)
    void theAnswerHoldsWhatWasAskedFor(String question, String holds, String lacks) {
        Answer answer = ask(question);

        assertThat(answer.answer()).containsSubsequence(holds.split("~", -1)).doesNotContain(lacks);
        assertThat(answer.removed()).isEmpty();
        assertThat(answer.unanswered()).isEmpty();
        assertThat(answer.confidence()).isStrictlyBetween(0.0, 1.0);
    }

    @Test
    void aPartThatIsNotCoveredIsNamed() {
        Answer answer = ask("How long do refunds take, and how much is the parking allowance?");

        assertThat(answer.answer()).contains("5-7 business days").endsWith(Notices.PARTLY);
        assertThat(answer.unanswered()).containsExactly("how much is the parking allowance?");
        assertThat(answer.confidence()).isLessThan(0.5);
    }

    @Test
    void aQuestionInOtherWordsReachesTheLoop() {
        assertThat(ask("Can they let me go out of the blue?").status()).isIn(Status.ANSWERED, Status.NOT_FOUND);
    }

    @Test
    void theDepartmentIsNoPronoun() {
        assertThat(ask("What is the policy on IT security?", "How many vacation days do I get?")
                        .citations())
                .extracting(Answer.Citation::source)
                .containsOnly("it-security.md");
    }

    @Test
    void aSubjectOutlastsTwoFollowUps() {
        String first = "How long is the sabbatical?";
        String second = "and how much notice should I give?";

        assertThat(ask(second, first).trace().get(1).detail().get("query").asText())
                .contains("sabbatical");
        assertThat(ask("do I get paid for it if I quit?", first, second).answer())
                .contains("not paid out");
    }

    @Test
    void theJudgeFailsATrueQuoteThatMissesTheQuestion() {
        SecondLook judge = context.getBean(SecondLook.class);
        String quote = "Refunds are paid within 5-7 business days after the returned product is received.";
        List<Passage> cited = List.of(new Passage("returns.md", "Returns > Refunds", null, quote));

        assertThat(judge.score("How long does a refund take?", quote, cited, Priority.JUDGE))
                .isGreaterThan(0.5);
        assertThat(judge.score("Who approves a refund?", quote, cited, Priority.JUDGE))
                .isLessThan(0.5);
    }
}
