package dev.plumbline.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckArithmeticTest {
    private static final List<Support> SUPPORTS =
            List.of(Support.SUPPORTED, Support.CONTRADICTED, Support.UNSUPPORTED, Support.UNCHECKED);

    @ParameterizedTest
    @CsvSource(textBlock = """
            '',    1.0, NO_CLAIMS,
            SS,    1.0, PASS, 1.0
            SU,    1.0, WARN, 0.5
            SUU,   1.0, FAIL, 0.3333333333333333
            SSSSC, 0.8, FAIL, 0.8
            SSSSU, 0.8, PASS, 0.8
            SSSS?, 0.8, UNCHECKED,
            SSU?,  0.5, WARN, 0.5
            """)
    void verdictsFollowTheContract(String labels, double passAt, Check.Verdict verdict, Double faithfulness) {
        List<CheckedClaim> claims = labels.chars()
                .mapToObj(c -> new CheckedClaim(
                        "x", 0, 1, SUPPORTS.get("SCU?".indexOf(c)), "", List.of(), 0.1, Verdict.By.MODEL))
                .toList();
        Check check = Check.of(claims, List.of(), "test", passAt);
        assertThat(check.verdict()).isEqualTo(verdict);
        assertThat(check.faithfulness()).isEqualTo(faithfulness);
        assertThat(check.risk() == null).isEqualTo(faithfulness == null);
    }
}
