package dev.plumbline.tabular;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.base.Problem;
import java.util.List;
import org.junit.jupiter.api.Test;

class CsvTest {
    private static List<String> answers(String rows) {
        return Csv.rows("answer,contexts\n" + rows, List.of(List.of("answer")), 100).stream()
                .map(row -> {
                    try {
                        return row.line() + " " + row.text(List.of("answer")).orElseThrow();
                    } catch (Problem faulty) {
                        return row.line() + " " + faulty.detail().substring(0, 16);
                    }
                })
                .toList();
    }

    @Test
    void anUnclosedQuotationMarkSwallowsNoLaterRow() {
        assertThat(answers("Tea,\"hot\nMilk,cold")).containsExactly("2 A quotation mark", "3 Milk");
    }

    @Test
    void proseOverSeveralLinesIsOneCell() {
        assertThat(answers("Tea,\"It is hot.\nMostly, it is.\"\nIce,cold")).containsExactly("2 Tea", "4 Ice");
    }

    @Test
    void aQuotedCellIsOneCellThoughItsLinesLookLikeRows() {
        assertThat(answers("Tea,\"The budget is small.\nIt is $1,000 a year.\"\nIce,cold"))
                .containsExactly("2 Tea", "4 Ice");
    }
}
