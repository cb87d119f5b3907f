package dev.plumbline.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Effective 1 May 2025. This replaces the 2021 policy.       | Mileage policy | true
            Effective 1 May 2025. This replaces the 2021 policy.       | Parking policy | false
            Effective 1 May 2025. This replaces the 2019 policy.       | Mileage policy | false
            This document supersedes all previous versions.            | Mileage policy | true
            This policy replaces the Car Allowance policy.             | Car allowance  | true
            Effective 1 May 2025. The garage replaces worn tyres.      | Mileage policy | false
            """)
    void aDocumentReplacesOnlyWhatItNames(String opening, String olderName, boolean replaces) {
        Edition newer = Edition.of("Mileage policy", opening);
        Edition older = Edition.of(olderName, "Effective 1 June 2021.");

        assertThat(newer.replaces(older)).isEqualTo(replaces);
        assertThat(older.replaces(newer)).isFalse();
    }
}
