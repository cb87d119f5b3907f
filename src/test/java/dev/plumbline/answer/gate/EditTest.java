package dev.plumbline.answer.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.JudgedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.check.claims.ClaimSplitter;
import dev.plumbline.text.Passage;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditTest {

    /** Claims that say "bad" fail; the rest are supported by the second passage. */
    private static Edit edit(String draft) {
        List<JudgedClaim> claims = ClaimSplitter.split(draft, null).stream()
                .map(claim -> new JudgedClaim(
                        claim,
                        claim.span().in(draft).contains("bad")
                                ? new ClaimVerdict(Support.UNSUPPORTED, "no", List.of(), 1.0)
                                : new ClaimVerdict(Support.SUPPORTED, "yes", List.of(new Evidence(2, "b")), 0.0)))
                .toList();
        return Edit.of(new JudgedAnswer(draft, claims, "test", null), List.of(Passage.of("a"), Passage.of("b")));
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
            """)
    void cutsFailedClaimsAndLeavesSoundText(String draft, String expected) {
        Edit edit = edit(draft.replace('~', '\n'));
        assertThat(edit.text()).isEqualTo(expected.replace('~', '\n'));
        assertThat(edit.cited()).containsExactly(Passage.of("b"));
        assertThat(edit.claims())
                .allMatch(claim -> edit.text().startsWith(claim.text(), claim.start())
                        && claim.evidence().get(0).n() == 1);
    }
}
