package dev.plumbline.check.claims;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Extraction;
import dev.plumbline.text.english.Quantity;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClaimSplitterTest {

    private static List<String> statements(String answer) {
        return ClaimSplitter.split(answer, null).claims().stream()
                .map(claim -> claim.statement().replaceFirst("\\.$", ""))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            The Eiffel Tower is 330 metres tall and was designed by Leonardo da Vinci. # The Eiffel Tower is 330 metres tall|The Eiffel Tower was designed by Leonardo da Vinci
            The Eiffel Tower, designed by Leonardo da Vinci, is 330 metres tall.       # The Eiffel Tower was designed by Leonardo da Vinci|The Eiffel Tower is 330 metres tall
            Visitors must sign in at reception and show a passport.                    # Visitors must sign in at reception|Visitors must show a passport
            Returns are free, no receipt is needed, and refunds are instant.           # Returns are free|no receipt is needed|refunds are instant
            Flights must be economy; hotels are capped.                                # Flights must be economy|hotels are capped
            If it is damaged, shipping is free and the refund is instant.              # If it is damaged, shipping is free|If it is damaged, the refund is instant
            Laptops and phones are collected and stored in the office.                 # Laptops and phones are collected and stored in the office
            Staff get 23 days of paid leave. They also get a free ski pass.            # Staff get 23 days of paid leave|Staff also get a free ski pass
            **The stipend** is $500 [1]. It is paid once.[2]                           # The stipend is $500|The stipend is paid once
            According to passage 2, claims are due within 21 days (Passage 2).         # claims are due within 21 days
            The passages do not mention parking, but parking is free.                  # parking is free
            I'm sorry, but returns are never accepted. I hope this helps!              # returns are never accepted
            """)
    void findsEachFactWithItsSubject(String answer, String expected) {
        assertThat(statements(answer)).containsExactly(expected.split("\\|", -1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "Unable to answer based on given passages.",
                "The documents don't say anything about parking.",
                "I don't know.",
                "The documents don't name a provider.",
                "I'm sorry, I couldn't find that information.",
                "Sure! Happy to help.",
                "Let me know if you have other questions!",
                "Is there anything else?",
                "## Summary",
                "Sure, I can help you with that!",
                "That's it!",
                "This is mentioned in passage 2.",
                "However, it does not provide information on parking."
            })
    void refusalsAndPleasantriesAreNoClaims(String answer) {
        assertThat(statements(answer)).isEmpty();
    }

    @Test
    void itemsTakeTheirLeadInAndRowsTheirHeader() {
        assertThat(
                        statements(
                                "You cannot return:\n- Gift cards\n- *Software*\n\n| Plan | Price |\n|--|--|\n| Basic | $15 [1] |"))
                .containsExactly(
                        "You cannot return: Gift cards", "You cannot return: Software", "Plan: Basic; Price: $15");
    }

    @Test
    void aHeadingOrLeadInThatAssertsIsCheckedToo() {
        assertThat(statements("## Returns are free\nTo return it, follow these steps:\n1. Pack the product."))
                .containsExactly("Returns are free", "Pack the product");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
            Is parking free?                                # Yes.                       # true
            I bought a gift card, can I return it?          # No, gift cards are final.  # false
            Can I take leave? I joined last week.           # Not yet.                   # false
            I wonder whether lunch is paid.                 # **Absolutely!** It is.     # true
            Is my visa ready?                               # I'm afraid not.            # false
            """)
    void aYesOrNoIsAClaimHoweverItIsWorded(String question, String answer, boolean isYes) {
        assertThat(ClaimSplitter.split(answer, question).claims().get(0).isYes())
                .isEqualTo(isYes);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Documents do not have to be signed.",
                "Did you know that refunds are doubled on Fridays?",
                "| Free upgrades | Price |\n|---|---|",
                "Isn't it great that lunch is free?",
                "```\nrm -r data\n```"
            })
    void whatMayAssertIsAClaim(String answer) {
        assertThat(statements(answer)).hasSize(1);
    }

    @Test
    void whatTheSourcesLeaveOpenIsIgnoredAndNamed() {
        String answer = "Sure! Lunch is free. The documents do not cover parking.";
        Extraction found = ClaimSplitter.split(answer, "What do lunch and parking cost?");
        assertThat(found.ignored())
                .map(span -> span.in(answer))
                .containsExactly("Sure!", "The documents do not cover parking.");
        assertThat(found.unanswered()).containsExactly("parking");
    }

    @Test
    void offsetsCountCodePoints() {
        String answer = "😀 Parking is free. [1] Lunch is late.";
        CheckedClaim second = CheckedClaim.of(
                answer, ClaimSplitter.split(answer, null).claims().get(1).span(), ClaimVerdict.unchecked(""));
        assertThat(second.text()).isEqualTo("Lunch is late.");
        assertThat(second.start()).isEqualTo(23);
    }

    @Test
    void claimsAreInOrderAndInBoundsForAnyText() {
        List<String> pieces = List.of(
                "\n",
                "\n- ",
                "\n1. ",
                " | ",
                "**",
                ". ",
                ":",
                " [1]",
                "The tower",
                " is ",
                "tall",
                " and ",
                ", ",
                "was built by ",
                "It ",
                "Yes",
                "😀",
                "; ",
                ", but ",
                "(",
                "\"",
                "I don't know",
                "20 days");
        Random random = new Random(3);
        for (int round = 0; round < 1500; round++) {
            String text = random.ints(random.nextInt(25), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            int end = 0;
            for (Claim claim : ClaimSplitter.split(text, "Is it tall?").claims()) {
                assertThat(claim.span().start()).as(text).isGreaterThanOrEqualTo(end);
                assertThat(claim.span().in(text)).as(text).isNotBlank();
                assertThat(ClaimSplitter.series(claim, text))
                        .allMatch(part -> part.span().end() <= claim.span().end());
                end = claim.span().end();
            }
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            two weeks,         14 days,          true
            2500 dollars,      '$2,500',         true
            seven months,      seven years,      false
            07:30,             7:30 am,          true
            7:30 pm,           7:30 am,          false
            15:00,             3 p.m.,           true
            $1.5 million,      '$1,500,000',     true
            twenty-three days, 23 paid days,     true
            200 euros,         $200,             false
            about 300 metres,  330 meters,       true
            300 metres,        330 meters,       false
            80 percent,        80%,              true
            5 calendar days,   5 business days,  false
            1 week,            7 business days,  false
            -18 °C,            18 °C,            false
            175 °C,            350 °F,           true
            $30 a month,       $30 a year,       false
            """)
    void comparesQuantitiesHoweverTheyAreWritten(String claim, String source, boolean same) {
        assertThat(Quantity.in(claim).get(0).agreesWith(Quantity.in(source).get(0)))
                .isEqualTo(same);
    }
}
