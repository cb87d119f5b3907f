package dev.plumbline.eval.fit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.models.Manifest;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

class FitCommandTest {
    private final Path folder = Samples.folder();

    @Test
    void aFolderWithNoLabelledSetsIsToldWhatItNeeds() {
        assertThat(Command.run("fit", folder, "--out", folder.resolve("out"))
                        .exited(2)
                        .err())
                .contains("faithfulness/NAME.jsonl");
    }

    /** The sample corpus with its golden questions, and claims about it. */
    private Path data() throws IOException {
        Path data = folder.resolve("data");
        FileSystemUtils.copyRecursively(Path.of("corpus"), data.resolve("sample/docs"));
        Files.copy(Path.of("evals/golden.jsonl"), data.resolve("sample/golden.jsonl"));
        StringBuilder drafts = new StringBuilder();
        List<String> lines = Files.readAllLines(Path.of("src/test/resources/corpus-claims.tsv"));
        for (int n = 0; n < lines.size(); n++) {
            String[] row = lines.get(n).split("\t", -1);
            if (row.length == 3 && (row[1].equals("yes") || n % 3 == 0)) { // as in real drafts, most claims are true
                drafts.append(Json.write(Map.of(
                                "id",
                                "claim-" + n,
                                "question",
                                "What is the " + row[0] + " policy?",
                                "answer",
                                row[2],
                                "hallucinated",
                                !row[1].equals("yes"),
                                "contexts",
                                List.of(Files.readString(Path.of("corpus", row[0] + ".md"))))))
                        .append('\n');
            }
        }
        Samples.write(data.resolve("faithfulness/claims.jsonl"), drafts.toString());
        return data;
    }

    @Tag("full")
    @Test
    void writesManifestsThatTheProductLoadsAndShowsNoHeldOutRow() throws IOException {
        Path out = folder.resolve("out");
        Command fit =
                Command.run("fit", data(), "--profile", "light", "--out", out).exited(0);
        assertThat(Files.readString(out.resolve("report.md")))
                .contains("## Held-out rows", "cross-validated", "| claims |", "| sample/golden |");

        List<String> settings = fit.out()
                .lines()
                .filter(line -> line.startsWith("plumbline.models."))
                .map(line -> "--" + line)
                .toList();
        assertThat(settings).hasSize(5);
        Manifest entailment = Json.read(
                Files.readString(out.resolve("manifests/DeBERTa-v3-base-mnli-fever-anli.json")), Manifest.class);
        assertThat(entailment.calibration().get("unsupported").weights().get("entailed"))
                .isNegative();
        assertThat(Command.run("check", settings, "--answer", "Laptops are made of gold.", "--context", Samples.LAPTOP)
                        .exited(1)
                        .out())
                .contains("FAIL");

        assertThat(Files.readAllLines(out.resolve("signals/quote.reader.jsonl")))
                .isNotEmpty()
                .noneMatch(line -> Item.isHeldOut(Fields.tree(line).get("id").asText()));
        assertThat(Files.readAllLines(out.resolve("mistakes.jsonl")).stream()
                        .map(Fields::tree)
                        .filter(row -> row.get("set").asText().equals("sample/golden")))
                .noneMatch(row -> Item.isHeldOut(row.at("/row/id").asText()));
    }
}
