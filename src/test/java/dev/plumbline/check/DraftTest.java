package dev.plumbline.check;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.text.Passage;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DraftTest {
    private static final Evidence EVIDENCE =
            new Evidence(List.of(Passage.of("Tea is hot. Milk is cold. Bread is soft. Jam is sweet.")));

    /** A tilde stands for a line break in the draft, and a bar stands between the claims. */
    @ParameterizedTest
    @CsvSource(delimiter = '%', textBlock = """
        Tea is hot [s1]. Milk is cold. [s2][s3]                   % Tea is hot. s1|Milk is cold. s2 s3
        Tea is hot [s1], and jam is sweet [s4, s99].              % Tea is hot, and jam is sweet. s1 s4
        All is well. [s2-s4] [3]                                  % All is well. s2 s3 s4
        The server, a product of Acme, is self-hosted, and is free. % The server, a product of Acme, is self-hosted, and is free.
        Drinks: [s1]~- tea~- milk [s2]                            % Drinks: tea s1|Drinks: milk s2 s1
        ## Drinks~| Name | Heat |~|-|-|~| tea | hot | [s1]        % Drinks: Name: tea; Heat: hot s1
        Nothing follows:                                          % Nothing follows:
        """)
    void aClaimIsASentenceItemOrRowAsWrittenWithTheLinesThatItCites(String written, String claims) {
        assertThat(Draft.written(written.replace('~', '\n'), EVIDENCE).claims())
                .map(claim -> claim.statement()
                        + claim.cited().stream().map(line -> " " + line.id()).collect(joining()))
                .containsExactly(claims.split("\\|", -1));
    }
}
