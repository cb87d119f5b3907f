package dev.plumbline.tabular.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SandboxTest {
    @TempDir
    Path folder;

    /** Rows are parted by " / ", and cells by ";". */
    private static LoadedTable table(String rows) {
        return new LoadedTable(Stream.of(rows.split(" / "))
                .map(row -> "| " + row.replace(";", " | ") + " |")
                .collect(joining("\n")));
    }

    private static String value(String rows, String sql) throws Sandbox.Failed {
        return Sandbox.run(table(rows), sql).result().get(1).get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $1,200.50 / (200.25) / -$0.25 | 1000
            1.200,50 € / 99,5 € / 1 000 € | 2300
            1'250.00 / 50- / −200 | 1000
            12% / 7.5 % / - | 19.5
            $2.5M / 300k | 2800000
            1,00,000 / 0.1 / 0.2 | 100000.3
            40 kg / 2.5 kg | 42.5
            １，２００ / 3 | 1203
            123456789012345 / 1 | 123456789012346
            """)
    void numbersLoadAsPeopleTypeThem(String cells, String sum) throws Exception {
        assertThat(value("Amount / " + cells, "SELECT sum(amount) FROM t")).isEqualTo(sum);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            3/4/2026 / 25/3/2026 | 2026-04-03
            3/4/26 / 2/25/26 | 2026-03-04
            1.2.2026 / 3.1.2026 | 2026-02-01
            March 5th, 2026 / 7 Feb 2026 / 9-Jan-26 | 2026-03-05
            5. März 2026 / 1 de enero de 2026 | 2026-03-05
            2026年3月5日 / 2026/1/2 | 2026-03-05
            2026-03-05T09:30:00Z / 2026-03-05 2:15 PM | 2026-03-05 14:15
            """)
    void soDoDates(String cells, String latest) throws Exception {
        assertThat(value("Due / " + cells, "SELECT max(due) FROM t")).isEqualTo(latest);
    }

    @Test
    void whatReadsTwoWaysIsToldAndAnotherColumnMaySettleIt() throws Exception {
        assertThat(table("Due;Sum / 3/4/2026;1.200 / 5/6/2026;2.500").describe(""))
                .contains("whether the day or the month", "which mark");
        assertThat(value("Sum;Rate / 1.200;2,5 / 2.500;3,5", "SELECT sum(sum) FROM t"))
                .isEqualTo("3700");
        assertThat(value("Code / 00123 / 00456", "SELECT min(code) FROM t")).isEqualTo("00123");
        assertThat(value("Fee / $5 / €7 / $1", "SELECT sum(fee) FROM t WHERE fee__unit = '$'"))
                .isEqualTo("6");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a;x;10 / b;x;20 / c;y;15 / Summe;;45 | 45
            All;;45 / a;x;10 / b;x;20 / c;y;15 | 45
            a;x;10 / b;x;20 / x in all;;30 / c;y;15 / y in all;;15 / 合計;;45 | 45
            a;x;3.33 / b;x;3.33 / c;x;3.33 / Total;all;10.00 | 9.99
            a;x;1 / b;x;2 / c;x;3 / d;x;6 / e;x;1 | 13
            a;x;1 / b;x;1 / c;x;1 / d;x;3 | 6
            a;x;100 / b;x;200 / c;;300 / d;x;50 / Total;;650 | 650
            a;x;0 / b;x;0 / c;x;500 / d;x;500 | 1000
            """)
    void aTotalRowIsNotCountedTwiceAndARowThatIsASumByChanceStays(String rows, String sum) throws Exception {
        assertThat(value("Item;Group;Cost / " + rows, "SELECT sum(cost) FROM t"))
                .isEqualTo(sum);
    }

    @Test
    void noRowOfRandomFiguresIsTakenForATotal() {
        Random random = new Random(7);
        for (int most : List.of(3, 20, 500, 100_000)) {
            for (int round = 0; round < 100; round++) {
                assertThat(table("Item;Note;Cost / "
                                        + IntStream.range(0, 60)
                                                .mapToObj(i -> "i" + i + ";" + (random.nextInt(9) == 0 ? "" : "ok")
                                                        + ";" + random.nextInt(most))
                                                .collect(joining(" / ")))
                                .rows())
                        .isEqualTo(60);
            }
        }
    }

    @Test
    void theRowsThatWereUsedAndTheirUnreadCellsAreCounted() throws Exception {
        LoadedTable table = table("Order;Cost / a;10 / a;ask Kim / a; / b;tbd / b;5 / b;7");
        Sandbox.Result result =
                Sandbox.run(table, "SELECT sum(cost) FROM t WHERE order_ = 'A' GROUP BY order_; -- all of a");
        assertThat(List.of(result.result().get(1).get(0), result.rowsUsed(), result.unreadCells()))
                .containsExactly("10", 3, 1);
        assertThat(Sandbox.run(table, "SELECT count(*) FROM t WHERE cost > 6").unreadCells())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "t WHERE cost > 6",
                "t p WHERE p.cost > 6",
                "t AS t WHERE t.cost > 6",
                "t AS \"the costs\" WHERE cost > 6"
            })
    void theRowsAreCountedUnderAnAliasToo(String from) throws Exception {
        Sandbox.Result result = Sandbox.run(table("Cost / 10 / tbd / 5 / 7"), "SELECT sum(cost) FROM " + from);
        assertThat(List.of(result.result().get(1).get(0), result.rowsUsed(), result.unreadCells()))
                .containsExactly("17", 2, 1);
    }

    @Test
    void whatFollowsAnAmountIsPartOfItsUnit() throws Exception {
        assertThat(table("Budget / £2.5m / £4m").describe("")).contains("number, in £ m;");
        assertThat(value("Fee / $5 USD / $7 CAD / $1 USD", "SELECT sum(fee) FROM t WHERE fee__unit = '$ USD'"))
                .isEqualTo("6");
    }

    @Test
    void aRepeatedHeaderIsNoCell() {
        assertThat(table("Cost / 10 / Cost / 20").describe(""))
                .contains("has 2 rows", "cost: number; all values")
                .doesNotContain("'Cost'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DELETE FROM t | one SELECT
            WITH x AS (SELECT 1) DELETE FROM t | syntax error
            SELECT * FROM t; ATTACH 'FILE' AS other | one SELECT
            VACUUM INTO 'FILE' | one SELECT
            backup to FILE | one SELECT
            SELECT 4200 AS total | reads FROM t
            SELECT load_extension('FILE') FROM t | not authorized
            SELECT * FROM t JOIN answers | no such table
            SELECT sum("cots") FROM t | no such column
            SELECT zeroblob(900000000) FROM t | too big
            WITH RECURSIVE n(i) AS (SELECT 1 FROM t UNION ALL SELECT i + 1 FROM n) SELECT i FROM n | too long
            WITH RECURSIVE n(i) AS (SELECT 1 FROM t UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n | more than 3 seconds
            """)
    void aQueryThatWritesReachesOutOrRunsLongFails(String sql, String reason) throws Exception {
        LoadedTable table = table("Cost / 4");
        assertThatThrownBy(() -> Sandbox.run(
                        table, sql.replace("FILE", folder.resolve("out").toString())))
                .isInstanceOf(Sandbox.Failed.class)
                .hasMessageContaining(reason);
        assertThat(folder).isEmptyDirectory();
        assertThat(Sandbox.run(table, "SELECT count(*) FROM t").result().get(1)).containsExactly("1");
    }
}
