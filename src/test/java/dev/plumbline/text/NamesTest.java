package dev.plumbline.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Codes and acronyms. */
class NamesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            What is PX-2041?       | Fault px2041: no water.       | false
            What is PX-2041?       | Fault PX-2014: no power.      | true
            What is PX-204?        | Fault PX-2041: no water.      | true
            What is form SF-182?   | Send SF 182, and not SF-183.  | false
            Default of pool_size?  | `max_pool_size` is 4.         | true
            What does --force do?  | Pass --force-all to skip it.  | true
            What is PX-2041?       | Faults are listed below.      | false
            What was new in 2024?  | See PX-2041.                  | false
            """)
    void aNearCodeIsAnotherCode(String question, String text, boolean isAnother) {
        assertThat(Code.isAboutAnother(Code.in(question), text)).isEqualTo(isAnother);
    }

    @Test
    void anAcronymIsReadFromEitherOrderAndOnlyWhereTheInitialsFit() {
        assertThat(
                        Acronym.definedIn(
                                "Ask for time off in lieu (TOIL) first. A DPA (data processing agreement) is due. Call us (UK)."))
                .containsExactly(
                        new Acronym("TOIL", "time off in lieu"), new Acronym("DPA", "data processing agreement"));
    }
}
