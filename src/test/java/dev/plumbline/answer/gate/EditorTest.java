package dev.plumbline.answer.gate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Verdict;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditorTest {
    private static final Evidence EVIDENCE = new Evidence(List.of(Passage.of("First."), Passage.of("Second.")));

    /** Keeps the claims that do not say "bad", as supported by the second passage. */
    private static Editor edit(String written) {
        Draft draft = Draft.written(written, EVIDENCE);
        Editor editor = new Editor();
        draft.claims().stream()
                .filter(claim -> !(claim.statement() + claim.unit().leads()).contains("bad"))
                .forEach(claim -> editor.add(draft, claim, Verdict.quoted(EVIDENCE.linesOf(2))));
        return editor;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '%', textBlock = """
        The room is bad. It has a sea view. [s1]                 % It has a sea view. [1]
        Rooms are big.~~Never pack:~- bad knives~~Beds are soft. % Rooms are big. [1]~~Beds are soft. [1]
        Never pack:~- bad knives~- matches                       % Never pack:~~- matches [1]
        - Food is bad. Tea is hot.~- Beds are soft.              % - Tea is hot. [1]~- Beds are soft. [1]
        1. Boil water.~   - Use the kettle.~2. Pour it.          % 1. Boil water. [1]~   - Use the kettle. [1]~2. Pour it. [1]
        | A | B |~|---|---|~| bad | 1 |~| fine | 2 | [s1]        % | A | B |~|---|---|~| fine | 2 [1] |
        ## Hotel~Tea is hot.~~**bad perks**~Beds are soft.       % ## Hotel~~Tea is hot. [1]
        Tea is hot.~```sh~brew  --pot [2] | tee~``` [s1]         % Tea is hot. [1]~~```sh~brew  --pot [2] | tee~```~[1]
        ```~brew                                                 % ```~brew~```~[1]
        """)
    void cutsFailedClaimsAndLeavesSoundText(String draft, String expected) {
        Editor editor = edit(draft.replace('~', '\n'));

        assertThat(editor.text()).isEqualTo(expected.replace('~', '\n'));
        assertThat(editor.cited()).containsExactly(Passage.of("Second."));
        assertThat(editor.claims())
                .isNotEmpty()
                .allMatch(claim -> editor.text().startsWith(claim.text(), claim.start())
                        && claim.evidence().get(0).n() == 1);
    }

    @Test
    void noWordOfAFailedClaimAndNoIdIsEverDelivered() {
        List<String> pieces = List.of(
                "\n",
                "\n\n",
                "\n- ",
                "\n  - ",
                "\n1. ",
                "\n## ",
                "\n> ",
                " ",
                ", and ",
                "**",
                "No. ",
                " [s1]",
                "[s2, s1]",
                "The tea is hot. ",
                "the bed is soft",
                "The view is bad. ",
                "a bad pool opens",
                "Hotel:",
                "Never bring bad things:",
                "\n| Room | Size |\n|---|---|\n| attic | 2 |\n",
                "\n| cellar | bad |\n",
                "\n| Gold | bad |\n|---|---|\n",
                "\n```\nbrew tea\n```\n",
                "\n```bad flag\nbrew\n```\n",
                "\n[bad]: https://example.org\n",
                "\n---\n",
                "👍 ");
        Random random = new Random(5);
        int delivered = 0;
        for (int round = 0; round < 3000; round++) {
            String draft = random.ints(1 + random.nextInt(9), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            Editor editor = edit(draft);
            assertThat(editor.text()).as(draft).doesNotContain("bad", "s1", "s2");
            delivered += editor.claims().size();
        }
        assertThat(delivered).isGreaterThan(1500);
    }
}
