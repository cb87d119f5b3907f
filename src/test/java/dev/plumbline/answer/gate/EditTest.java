package dev.plumbline.answer.gate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Extraction;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.JudgedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.check.claims.ClaimSplitter;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Words;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditTest {
    private static final String QUESTION = "Is there a hotel?";

    /** A "no" fails, and so do claims that say "bad"; the rest are supported by the second passage. */
    private static Edit edit(String draft) {
        Extraction found = ClaimSplitter.split(draft, QUESTION);
        List<JudgedClaim> claims = found.claims().stream()
                .map(claim -> new JudgedClaim(
                        claim,
                        (claim.span().in(draft) + claim.lead()).contains("bad") || Boolean.FALSE.equals(claim.isYes())
                                ? new ClaimVerdict(Support.UNSUPPORTED, "no", List.of(), 1.0)
                                : new ClaimVerdict(Support.SUPPORTED, "yes", List.of(new Evidence(2, "b")), 0.0)))
                .toList();
        return Edit.of(
                new JudgedAnswer(draft, claims, "test", null).with(found),
                List.of(Passage.of("a"), Passage.of("b")),
                QUESTION);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            The room is big and has a bad view.                      # The room is big. [1]
            The room is bad and has a sea view.                      # The room has a sea view. [1]
            The room is bad. It has a sea view.                      # The room has a sea view. [1]
            Rooms are big.~~Never pack:~- bad knives~~Beds are soft. # Rooms are big. [1]~~Beds are soft. [1]
            Never pack:~- bad knives~- matches                       # Never pack:~- matches [1]
            - Food is bad. Tea is hot.~- Beds are soft.              # - Tea is hot. [1]~- Beds are soft. [1]
            | A | B |~|---|---|~| bad | 1 |~| fine | 2 |             # | A | B |~|---|---|~| fine | 2 [1] |
            Great question! Tea is hot. Hope this helps!  # Tea is hot. [1]
            No, tea is hot.                                          # Tea is hot. [1]
            Yes, tea is bad.                                         # Yes. [1]
            The passages do not say, but tea is hot.                 # Tea is hot. [1]
            **Hotel**~Tea is hot.~~**Gold perks**~Beds are soft.     # **Hotel**~Tea is hot. [1]~~Beds are soft. [1]
            Tea is hot.~```sh~brew  --pot [2] | tee~```~Beds are soft. # Tea is hot. [1]~```sh~brew  --pot [2] | tee~```~[1]~Beds are soft. [1]
            ```~brew                                                 # ```~brew~```~[1]
            """)
    void cutsFailedClaimsAndLeavesSoundText(String draft, String expected) {
        Edit edit = edit(draft.replace('~', '\n'));
        assertThat(edit.text()).isEqualTo(expected.replace('~', '\n'));
        assertThat(edit.cited()).containsExactly(Passage.of("b"));
        assertThat(edit.claims())
                .allMatch(claim -> edit.text().startsWith(claim.text(), claim.start())
                        && claim.evidence().get(0).n() == 1);
    }

    @Test
    void eachDeliveredWordIsInASupportedClaimOrInTheLayoutThatOneNeeds() {
        List<String> pieces = List.of(
                "\n",
                "\n\n",
                "\n- ",
                "\n1. ",
                "\n## ",
                " ",
                " ",
                ", and ",
                ", but ",
                "; ",
                "**",
                "Yes, ",
                "No. ",
                "The tea is hot. ",
                "the bed is soft",
                "The view is bad. ",
                "a bad pool opens",
                "It is big. ",
                "Hotel:",
                "Never pack:",
                "Never bring bad things:",
                "Gold perks:",
                "I hope this helps! ",
                "Did you know that bad fees apply? ",
                "The documents do not cover saunas. ",
                "Would you like a sauna? ",
                "\n| Room | Size |\n|---|---|\n| attic | 2 |\n",
                "\n| cellar | bad |\n",
                "\n| Gold | bad |\n|---|---|\n",
                "\n```\nbrew tea\n```\n",
                "\n```bad flag\nbrew\n```\n",
                "\n---\n",
                "👍 ");
        Random random = new Random(5);
        int delivered = 0;
        for (int round = 0; round < 1500; round++) {
            String draft = random.ints(1 + random.nextInt(9), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            Edit edit = edit(draft);
            int[] rest = edit.text().codePoints().toArray();
            edit.claims().forEach(claim -> Arrays.fill(rest, claim.start(), claim.end(), ' '));

            // Layout is a list's numbers, citation marks, a word between two claims, a title that the question has, and
            // the lead-ins and headers that were checked with the claims.
            Set<String> layout = new HashSet<>(Set.of("1", "and", "but", "hotel"));
            ClaimSplitter.split(draft, QUESTION).claims().stream()
                    .filter(claim -> !claim.statement().contains("bad"))
                    .forEach(claim -> layout.addAll(
                            Words.of(claim.unit().kind() == Unit.Kind.ROW ? claim.statement() : claim.lead())));
            assertThat(Words.of(new String(rest, 0, rest.length)))
                    .as("%s%n=>%n%s", draft, edit.text())
                    .isSubsetOf(layout);
            assertThat(edit.claims()).as(draft).noneMatch(claim -> claim.text().contains("bad"));
            delivered += edit.claims().size();
        }
        assertThat(delivered).isGreaterThan(1000);
    }
}
