package dev.plumbline.check.local;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.Support;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Drafts that only a model can judge, with the default models. A tilde stands for a line break. */
@Tag("full")
class GateCasesTest {
    private static final Map<String, String> SOURCES = Map.of(
            "faq",
                    "Can I return shoes?\nYes.\n\nCan I return a gift card?\nNo. Gift cards cannot be returned.\n\nRefunds go to the original payment method.",
            "returns", "Returns are accepted within 30 days of delivery.",
            "sabbatical", "Employees become eligible for a sabbatical after 5 years of service.",
            "receipts", "Upload a receipt for every purchase over $75.",
            "pension", "We match 100% of your contribution, up to 6% of salary. The match vests at once.",
            "severance", "Severance is 4 weeks of pay, plus 2 weeks for each year of service.",
            "badge",
                    "To replace a badge:\n1. Report the lost badge to security.\n2. Pay the fee at the cashier.\n3. Collect the new badge from reception.",
            "client", "The client connects to the local node (use `--hosts` to connect to another).",
            "meals",
                    "# Travel allowance\n\n| Meal | Limit per day |\n|-|-|\n| Breakfast | $15 |\n| Dinner | $40 |\n\nTaxis are reimbursed up to $60 a ride.",
            "travel", "Employees are reimbursed for lodging.\n\nThe canteen opens at noon.");

    private static Check check(String source, String question, String answer) {
        return LocalCheckerTest.CHECKER.check(
                new CheckRequest(answer.replace('~', '\n'), List.of(Passage.of(SOURCES.get(source))), question),
                Priority.ANSWER);
    }

    /** The last column has a letter for each claim: supported, contradicted, or not supported in either way. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '^', textBlock = """
            faq        # Can I return a gift card?                  # Yes.                                                                # C
            faq        # Can I return a gift card?                  # No.                                                                 # S
            faq        # Can I return shoes?                        # Yes.                                                                # S
            faq        # I bought a gift card, can I return it?     # Yes. Refunds go to the original payment method.                     # CS
            faq        # Do you ship to Norway?                     # No.                                                                 # N
            returns    # Can I return an item after 45 days?        # No. Returns are only accepted within 30 days, so 45 days is too late. # S+
            returns    # Can I return an item after 20 days?        # No.                                                                 # C
            sabbatical # I have 3 years of service. Am I eligible for a sabbatical? # Not yet. You become eligible after 5 years of service. # SS
            receipts   # Do I need to upload a receipt for a $60 purchase? # Yes, upload the receipt.                                     # C.
            receipts   # Do I need to upload a receipt for a $90 purchase? # Yes, upload the receipt.                                     # SS
            returns    # What is the return policy?                 # Returns are accepted within 30 days. Documents do not have to be signed. # SN
            returns    # What is the return policy?                 # Returns are accepted within 30 days. Did you know that refunds are doubled on Fridays? # SN
            returns    # What is the return policy?                 # | Free return window |~|---|~| 30 days |                            # N
            pension    # What is the match?                         # We match all that you contribute, up to 6% of your salary.          # S
            severance  # I have 3 years of service. What is my severance? # 4 weeks plus 2 for each of your 3 years makes 10.             # S
            badge      # How do I replace my badge?                 # 1. Report the loss to security.~2. Have a new photo taken.~3. Pay the cashier the fee. # SNS
            client     # How do I connect to another node?          # Use `--hosts` to connect to another.                                # S
            meals      # How much is the parking allowance?         # The answer is: $15 per day.                                         # N
            meals      # What is the limit for a hotel?             # $60.                                                                # N
            meals      # How much can I spend on dinner?            # $15.                                                                # N
            meals      # How much can I spend on breakfast?         # The answer is: $15 per day.                                         # S
            meals      # What is the most that I get for a cab?     # Up to $60.                                                          # S
            returns    # How long do I have to send something back? # 30 days.                                                            # S
            sabbatical # When can I take a sabbatical?              # After 5 years.                                                      # S
            travel     # Who pays for my hotel?                     # Staff get their hotel costs paid back.                              # S
            """)
    void judgesEachClaim(String source, String question, String answer, String expected) {
        Check check = check(source, question, answer);
        assertThat(check.claims().stream()
                        .map(claim -> claim.support().name().substring(0, 1))
                        .collect(joining()))
                .as(check.toString())
                .matches(expected.replace("N", "[CU]"));
        assertThat(check.risk() < 0.5).isEqualTo(check.verdict() == Check.Verdict.PASS);
    }

    @Test
    void aDroppedConditionIsNamed() {
        assertThat(check("pension", "What is the match?", "We match 100% of your contribution.")
                        .claims())
                .singleElement()
                .satisfies(claim -> {
                    assertThat(claim.support()).isEqualTo(Support.UNSUPPORTED);
                    assertThat(claim.reason()).contains("up to 6% of salary");
                });
    }

    @Test
    void aDisagreementInOtherWordsIsFoundAndAnotherSubjectIsNot() {
        Disagreements disagreements = LocalCheckerTest.CONTEXT.getBean(Disagreements.class);
        Passage ours = new Passage("a.md", "", null, "Employees receive 23 days of paid leave.");
        assertThat(disagreements.between(
                        ours,
                        ours.text(),
                        new Passage("b.md", "", null, "Employees get 25 days of paid leave."),
                        "How much leave?"))
                .isPresent();
        assertThat(disagreements.between(
                        ours,
                        ours.text(),
                        new Passage("b.md", "", null, "Interns receive 10 days of paid leave."),
                        "How much leave?"))
                .isEmpty();
    }
}
