package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.base.Fields;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.tabular.Tables;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Samples;
import dev.plumbline.text.Passage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckCommandTest {
    private static final String ROWS = """
            {"id": "a", "answer": "Tea is hot.", "contexts": ["Tea is hot."]}
            {"answer": broken
            {"id": "c", "actual_output": "Tea is free.", "retrieval_context": []}
            """;

    @TempDir
    Path folder;

    private static Command check(Object... arguments) {
        return Command.run("check", "--plumbline.models.enabled=false", List.of(arguments));
    }

    private String file(String content) {
        Samples.write(folder.resolve("rows"), content);
        return folder.resolve("rows").toString();
    }

    @Test
    void checksOneAnswer() {
        Command run = check("--answer", Samples.LAPTOP, "--context", Samples.LEAVE, "--context", Samples.LAPTOP);
        assertThat(run.exited(0).out()).startsWith("PASS").contains("[2] \"" + Samples.LAPTOP);
    }

    @Test
    void aBadRowIsReportedByItsNumberAndTheRestGoOn() {
        Command run = check(file(ROWS), "--min", "0").exited(1);
        assertThat(run.out().lines().map(Fields::tree))
                .extracting(row -> row.get("row") + " " + row.path("verdict").asText("error"))
                .containsExactly("1 PASS", "2 error", "3 FAIL");
        assertThat(run.err()).contains("Row 2 (line 2): Not valid JSON", "2 of 3 rows checked");
    }

    @ParameterizedTest
    @CsvSource({"0.5, 0", "0.6, 1"})
    void exitsNonZeroBelowTheThreshold(String least, int status) throws IOException {
        Path results = folder.resolve("results.csv");
        check(
                        file("id,answer,contexts\n=1+1,Tea is hot.,Tea is hot.\nb,Tea is free.,[]"),
                        "--min",
                        least,
                        "--out",
                        results)
                .exited(status);
        assertThat(Files.readAllLines(results)).hasSize(3).element(1).asString().startsWith("1,\"'=1+1\",PASS,1.0");
    }

    @Test
    void anUnusableFileExitsWithTwo() {
        assertThat(check(file("a,b\n1,2")).exited(2).err()).contains("answer or response or actual_output");
        assertThat(check(folder.resolve("absent")).exited(2).err()).contains("no such file");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "question,answer,contexts\nQ?,\"It's hot, very.\",\"[\"\"A's\"\", \"\"B\"\"]\"",
                "\uFEFFMy export;;\r\n\r\nUser Input;RESPONSE;retrieved_contexts\r\n;;\r\nQ?;It's hot, very.;\"[\"\"A's\"\", 'B']\"\r\n",
                "input\tactual_output\tcontext\tretrieval_context\nQ?\tIt's hot, very.\tideal\t['A\\'s' 'B']",
                "[\n {\"user_input\": \"Q?\", \"response\": \"It's hot, very.\",\n  \"retrieved_contexts\": [\"A's\", \"B\"]}\n]"
            })
    void readsTheSameRowHoweverItWasSaved(String content) {
        assertThat(Tables.read(content.getBytes(UTF_8), CheckRequest.COLUMNS))
                .map(CheckRequest::of)
                .containsExactly(
                        new CheckRequest("It's hot, very.", List.of(Passage.of("A's"), Passage.of("B")), "Q?"));
    }

    @Test
    void aBrokenCsvRowSpoilsNoOther() {
        assertThat(Tables.read(
                        "answer,contexts\n\"a\nb\",c\nx,y,z\n\"open,d\ne,f".getBytes(UTF_8), CheckRequest.COLUMNS))
                .extracting(row -> row.line() + (row.fault() == null ? " ok" : " bad"))
                .containsExactly("2 ok", "4 bad", "5 bad", "6 ok");
    }
}
