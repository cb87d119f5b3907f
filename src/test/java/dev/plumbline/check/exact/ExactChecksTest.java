package dev.plumbline.check.exact;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Support;
import dev.plumbline.check.claims.ClaimSplitter;
import dev.plumbline.text.Passage;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What code decides, with no model. A tilde stands for a line break. */
class ExactChecksTest {
    private static final String SEVERANCE = "Severance is 4 weeks of pay, plus 2 weeks for each year of service.";
    private static final String STEPS =
            "To replace a badge:\n1. Report the lost badge to security.\n2. Pay the fee at the cashier.\n3. Collect the new badge from reception.";
    private static final String OFFICES =
            "| Office | Desks | Lockers | Manager |\n|---|---|---|---|\n| Leeds | 40 | 25 | Facilities |\n| York | 55 | 30 | Operations |\n| Bath | 12 | 8 | Finance |";
    private static final String MANUAL =
            "Release a stale lock:\n\n```sh\nshipit lock release --env <name>\nshipit status\n```\n\nSee https://wiki.example.org/locks or quote form HR-204.";

    private static List<ClaimVerdict> verdicts(String question, String answer, String... sources) {
        String text = answer.replace('~', '\n');
        ExactChecks exact = new ExactChecks(
                new CheckRequest(text, Arrays.stream(sources).map(Passage::of).toList(), question));
        return ClaimSplitter.split(text, question).claims().stream()
                .map(claim -> requireNonNullElse(exact.of(claim).verdict(), ClaimVerdict.unchecked("for a model")))
                .toList();
    }

    private static List<ClaimVerdict> faults(String question, String answer, String... sources) {
        return verdicts(question, answer, sources).stream()
                .filter(verdict -> !verdict.isSupported() && verdict.support() != Support.UNCHECKED)
                .toList();
    }

    private static void assertFault(String reason, List<ClaimVerdict> faults) {
        assertThat(faults)
                .map(fault -> fault.support().label() + ": " + fault.reason())
                .containsExactlyElementsOf(Stream.ofNullable(reason).toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            4 weeks plus 2 for each of your 3 years makes 10.            #
            4 weeks plus 2 for each of your 3 years makes 12.            # contradicted: 4 weeks + 2 × 3 years is 10, not 12
            You get 10 weeks of pay.                                     #
            You get 10 weeks (4 + 2 × 3).                                #
            You get 17 weeks of pay.                                     # contradicted: the source says 4 weeks, not 17
            With 2 weeks a year, your 3 years add up to 9 weeks.         # contradicted: 2 weeks and 3 years do not come to 9 weeks
            """)
    void doesTheArithmetic(String answer, String fault) {
        assertFault(fault, faults("I have been here 3 years. What is my severance?", answer, SEVERANCE));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            Refunds take 5 business days.       # Refunds take 5 calendar days.          # contradicted: the source says 5 business days, not 5 calendar days
            Refunds take 5 business days.       # Refunds take five working days.        #
            The freezer is kept at -18 °C.      # The freezer is kept at 18 °C.          # contradicted: the source says -18 °C, not 18 °C
            Report it within an hour.           # Report it within 60 minutes.           #
            Keep receipts for costs over $75.   # Your $60 purchase is over the $75 limit. # contradicted: $60 is not more than $75
            Keep receipts for costs over $75.   # Your $60 purchase is not over $75.     #
            The shuttle costs $8 each way.      # At $8 each way, the round trip is $16. #
            The shuttle costs $8 each way.      # It is $8 out and $8 back, so $16.      #
            The shuttle costs $8 each way.      # At $8 each way, the round trip is $18. # unsupported: the sources do not mention "$18", and it does not follow from their figures
            """)
    void comparesFiguresWithTheirSignAndUnit(String source, String answer, String fault) {
        assertFault(fault, faults("What about my $60 purchase?", answer, source));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            Leeds has 40 desks.                         #
            Leeds has 40 desks, and York has 55.        #
            Leeds has 55 desks.                         # contradicted: the source gives 40 for "Leeds" under "Desks", not 55
            Leeds has 25 desks.                         # contradicted: the source gives 40 for "Leeds" under "Desks", not 25
            The manager of York is Finance.             # contradicted: the source gives Operations for "York" under "Manager", not Finance
            | Office | Lockers |~|---|---|~| Bath | 8 | #
            | Office | Desks | Lockers |~|---|---|---|~| Bath | 8 | 12 | # contradicted: the source gives 12 for "Bath" under "Desks", not 8
            There are three offices.                    # unsupported: the sources do not give this count: three is the number of rows in the passages, which may be only a part of the table
            """)
    void findsACellByItsRowAndColumn(String answer, String fault) {
        assertFault(fault, faults("Tell me about the offices.", answer, OFFICES));
    }

    @Test
    void aLeadInMayCountItsOwnList() {
        String source = "The clinic opens on Mondays, Wednesdays and Fridays.";
        assertThat(faults(null, "The clinic opens on three days:~- Mondays~- Wednesdays~- Fridays", source))
                .isEmpty();
        assertThat(faults(null, "The clinic opens on four days:~- Mondays~- Wednesdays~- Fridays", source))
                .isNotEmpty();
    }

    @Test
    void aPlaceholderInCapitalsMayBeFilledIn() {
        assertThat(faults(
                        "Sign in as robot7.",
                        "```sh~shipit login --user robot7~```",
                        "```sh\nshipit login --user [USER NAME]\n```"))
                .isEmpty();
    }

    @Test
    void aWrongCellIsShownWithItsRowUnderItsHeader() {
        assertThat(faults(null, "Leeds has 55 desks.", OFFICES).get(0).evidence())
                .map(Evidence::quote)
                .containsExactly("| Office | Desks | Lockers | Manager |", "| Leeds | 40 | 25 | Facilities |");
    }

    @Test
    void theAskersFigureChoosesTheBand() {
        String bands =
                "Leave grows with service:\n- Under 2 years: 20 days\n- 2 to 9 years: 24 days\n- 10+ years: 28 days";
        assertFault(
                null,
                faults("I have 6 years of service. How much leave do I get?", "With 6 years you get 24 days.", bands));
        assertFault(
                "contradicted: the source gives 24 days for \"2 to 9 years\", not 28 days",
                faults("I have 6 years of service. How much leave do I get?", "With 6 years you get 28 days.", bands));
    }

    @Test
    void swappedStepsAreFlaggedAndTheOthersAreNot() {
        assertThat(verdicts(
                        null,
                        "1. Report the lost badge to security.~2. Collect the new badge from reception.~3. Pay the fee at the cashier.",
                        STEPS))
                .map(ClaimVerdict::support)
                .containsExactly(Support.UNCHECKED, Support.CONTRADICTED, Support.CONTRADICTED);
        assertThat(faults(null, "Collect the badge from reception, then pay the cashier's fee.", STEPS))
                .isNotEmpty();
        assertThat(faults(null, "1. Tell security that the badge is lost.~2. Collect a new one from reception.", STEPS))
                .isEmpty();
        assertThat(faults(null, "Collect the badge from reception after you pay the fee.", STEPS))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            ```sh~shipit lock release --env staging~```           #
            ```sh~shipit lock release --env staging --force~```   # unsupported: the sources do not have "--force"
            ```sh~shipit status~shipit lock release --env <name>~``` # contradicted: the source puts "shipit lock release --env <name>" before "shipit status"
            Release it with `shipit lock clear`.                  # unsupported: the sources do not have "clear"
            Read [the wiki](https://wiki.example.org/locks).      #
            Read [the wiki](https://wiki.example.org/lock).       # unsupported: the sources do not have "https://wiki.example.org/lock"
            Quote form HR 204.                                    #
            Quote form HR-240.                                    # unsupported: the sources do not have "HR-240"
            """)
    void holdsCodeAndAddressesToTheirCharacters(String answer, String fault) {
        assertFault(fault, faults("How do I unlock staging?", answer, MANUAL));
    }
}
