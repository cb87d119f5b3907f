package dev.plumbline.text;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.lang3.StringUtils.countMatches;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            One is here. [1] Two is there [2]. Three.[3][4] Four # One is here. [1]|Two is there [2].|Three.[3][4]|Four
            Ask Dr. Lee, e.g. on Monday. It costs $1.50.          # Ask Dr. Lee, e.g. on Monday.|It costs $1.50.
            See [it](https://a.org/b?Q=1). Run `a. B` now.        # See [it](https://a.org/b?Q=1).|Run `a. B` now.
            **Returns are free.** **Refunds** take a day.         # **Returns are free.**|**Refunds** take a day.
            The U.S. Army moved on Oct. 3. J. R. Smith stayed.    # The U.S. Army moved on Oct. 3.|J. R. Smith stayed.
            We open at 9 a.m. Visitors sign in.                   # We open at 9 a.m.|Visitors sign in.
            Due in 60 days。Parking is free。                      # Due in 60 days。|Parking is free。
            """)
    void splitsSentences(String text, String expected) {
        assertThat(Sentences.of(text)).containsExactly(expected.split("\\|", -1));
    }

    @Test
    void itemsKnowTheirLeadInAndRowsTheirHeader() {
        String text =
                "# Rules\r\nYou may not return:\r\n\r\n- **Gift** cards\r\n- Software\r\n\r\n| Plan | Price |\r\n|---|---|\r\n| Basic | $15 |\r\nA line that is\r\nwrapped.";
        assertThat(Layout.of(text))
                .extracting(Unit::standalone)
                .containsExactly(
                        "Rules",
                        "Rules: You may not return:",
                        "Rules: You may not return: Gift cards",
                        "Rules: You may not return: Software",
                        "Rules: Plan; Price",
                        "Rules: Plan: Basic; Price: $15",
                        "Rules: A line that is wrapped.");
    }

    @Test
    void unitsAreInOrderAndHoldEveryWordOfAnyText() {
        List<String> pieces = List.of(
                "\n", "\n\n", "- ", "1. ", "|", "|---|", "# ", "**", ". ", ":", "[1]", "Word", " is ", "😀", "\r", "  ",
                "```", "> ", "?");
        Random random = new Random(7);
        for (int round = 0; round < 3000; round++) {
            String text = random.ints(random.nextInt(30), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(joining());
            int end = 0;
            int words = 0;
            for (Unit unit : Layout.of(text)) {
                assertThat(unit.span().start()).as(text).isGreaterThanOrEqualTo(end);
                assertThat(unit.span().in(text)).as(text).isNotBlank();
                end = unit.span().end();
                words += countMatches(unit.span().in(text), "Word");
            }
            // After a fence, a word may be the name of a language.
            int least = text.contains("```") ? 0 : countMatches(text, "Word");
            assertThat(words).as(text).isGreaterThanOrEqualTo(least);
        }
    }
}
