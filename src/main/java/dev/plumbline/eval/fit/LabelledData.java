package dev.plumbline.eval.fit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.plumbline.base.Disk;
import dev.plumbline.base.Problem;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.eval.DataSet;
import dev.plumbline.eval.Example;
import dev.plumbline.tabular.Row;
import dev.plumbline.tabular.Rows;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Span;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The labelled sets in some data folders. docs/fitting.md describes their layout. */
public final class LabelledData {
    private static final String ANSWERS = "faithfulness";
    private static final String DOCUMENTS = "docs";

    /** An answer to check. The spans count code points, and mark its faults where the set knows them. The kind is empty if it names none. */
    record LabelledAnswer(
            String id, CheckRequest request, boolean isFaulty, List<Span> faults, String kind, boolean isForTraining) {}

    private final List<Item<LabelledAnswer>> drafts = new ArrayList<>();
    private final List<Item<Example>> questions = new ArrayList<>();
    private final Map<String, Path> corpora = new TreeMap<>();

    public LabelledData(List<Path> folders, boolean withAnswers, boolean withQuestions) {
        for (Path child :
                folders.stream().flatMap(folder -> list(folder, "*").stream()).toList()) {
            String name = String.valueOf(child.getFileName());
            if (withAnswers && name.equals(ANSWERS)) {
                list(child, "*.jsonl").forEach(this::readDrafts);
            } else if (withQuestions && Files.isDirectory(child.resolve(DOCUMENTS))) {
                corpora.put(name, child.resolve(DOCUMENTS));
                list(child, "*.jsonl").forEach(file -> readQuestions(name, file));
            }
        }
        if ((withAnswers && drafts.isEmpty()) || (withQuestions && questions.isEmpty())) {
            throw Problem.invalid(folders.stream().map(Path::toString).collect(joining(" or "))
                    + " must hold labelled answers as " + ANSWERS
                    + "/NAME.jsonl, and questions as SET/NAME.jsonl beside their documents in SET/" + DOCUMENTS
                    + ". See docs/fitting.md.");
        }
    }

    /** The folder of documents that each family of question sets asks. */
    public Map<String, Path> corpora() {
        return corpora;
    }

    List<Item<LabelledAnswer>> drafts() {
        return drafts;
    }

    List<Item<Example>> questions() {
        return questions;
    }

    /** Answers to the same contexts are one group, which goes by its least id. */
    private void readDrafts(Path file) {
        List<LabelledAnswer> rows = read(file, bytes -> Rows.readAll(bytes, CheckRequest.COLUMNS, LabelledData::draft));
        Map<List<Passage>, String> groups = rows.stream()
                .collect(toMap(
                        row -> row.request().passages(), LabelledAnswer::id, (a, b) -> a.compareTo(b) <= 0 ? a : b));
        for (LabelledAnswer row : rows) {
            String group = requireNonNull(groups.get(row.request().passages()));
            drafts.add(new Item<>(
                    nameOf(file), nameOf(file), row.id(), group, !row.isForTraining() && Item.isHeldOut(group), row));
        }
    }

    private static LabelledAnswer draft(Row row) {
        return new LabelledAnswer(
                row.filled(List.of("id"))
                        .orElseThrow(() -> Problem.invalid("It has no \"id\", which decides whether it is held out.")),
                CheckRequest.of(row),
                row.flag(List.of("hallucinated")).orElseThrow(() -> Problem.invalid("It has no \"hallucinated\".")),
                row.objects(List.of("spans")).stream()
                        .map(span -> new Span(
                                span.path("start").asInt(), span.path("end").asInt()))
                        .toList(),
                row.filled(List.of("kind")).orElse(""),
                row.filled(List.of("split")).filter("train"::equals).isPresent());
    }

    private void readQuestions(String family, Path file) {
        for (Example row : read(file, bytes -> DataSet.read(bytes, true))) {
            String group = family + "/" + row.sources().stream().findFirst().orElse(row.id());
            if (row.answerable() != null) {
                questions.add(new Item<>(
                        family + "/" + nameOf(file), family, row.id(), group, Item.isHeldOut(row.id()), row));
            }
        }
    }

    private static <T> List<T> read(Path file, Function<byte[], List<T>> reader) {
        byte[] bytes = Disk.read(file);
        try {
            return reader.apply(bytes);
        } catch (Problem bad) {
            throw Problem.invalid(file + ": " + bad.detail());
        }
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName()).replaceFirst("\\.jsonl$", "");
    }

    private static List<Path> list(Path folder, String glob) {
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
            files.forEach(found::add);
        } catch (IOException e) {
            throw Problem.invalid(folder + " is not a folder that can be read.");
        }
        return found.stream().sorted().toList();
    }
}
