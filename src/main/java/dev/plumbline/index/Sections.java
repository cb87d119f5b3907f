package dev.plumbline.index;

import dev.plumbline.access.Scope;
import dev.plumbline.index.tables.TableStore;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Widens hits from the chunks that were found to the sections that are read. */
@Component
public class Sections {
    /** A longer section is cut to the chunks around the hit. */
    private static final int SECTION_WORDS = 450;

    /** For the best hit if it is in a list or a table, which may be wanted whole. */
    private static final int LIST_WORDS = 1200;

    /** The local models read a section of this length whole, and of a longer one the chunk. */
    private static final int WINDOW_WORDS = 170;

    /** With the instructions and the reply, this fits a context of 8,192 tokens. */
    public static final int DOCUMENT_WORDS = 3000;

    private static final int ROWS_ADDED_BY_EYE = 30;

    private final DocumentTexts documents;
    private final ChunkStore chunks;
    private final Originals originals;

    Sections(DocumentTexts documents, ChunkStore chunks, Originals originals) {
        this.documents = documents;
        this.chunks = chunks;
        this.originals = originals;
    }

    /** A hit within an earlier one's section is left out, unless the local models would not read it there. */
    public List<Hit> around(List<Hit> hits) {
        Map<Passage, Hit> byWindow = new LinkedHashMap<>();
        for (Hit hit : hits) {
            DocumentText document = documents.of(hit);
            int at = document.chunks().indexOf(hit.passage());
            Hit section = at < 0
                    ? hit
                    : section(
                            hit,
                            document,
                            document.around(
                                    at, byWindow.isEmpty() && isList(hit.passage()) ? LIST_WORDS : SECTION_WORDS),
                            at);
            byWindow.putIfAbsent(section.window(), section);
        }
        return List.copyOf(byWindow.values());
    }

    private static boolean isList(Passage chunk) {
        List<Unit> units = Layout.of(chunk.text());
        return 2
                        * units.stream()
                                .filter(unit -> unit.isListed() || unit.kind() == Unit.Kind.ROW)
                                .count()
                > units.size();
    }

    private Hit section(Hit hit, DocumentText document, DocumentText.Run run, int at) {
        Passage section = document.joined(run, at);
        Passage window = section.words() <= WINDOW_WORDS
                ? section
                : DocumentText.named(document.chunks().get(at));
        return hit.at(
                document.dated(section, originals.dateOf(section.source())),
                new Hit.Place(hit.place().version(), window, run.from(), run.to(), document.isWhole(run)));
    }

    /** The hits in their order, as far as there is room for their words. One that touches an earlier one joins it. */
    public List<Hit> merge(List<Hit> hits, int mostWords) {
        List<Hit> merged = new ArrayList<>();
        for (Hit hit : hits) {
            List<Hit> touched = merged.stream()
                    .filter(other -> other.touches(hit) || other.covers(hit))
                    .toList();
            Hit whole = touched.isEmpty() ? hit : union(touched, hit);
            int others = merged.stream()
                    .filter(other -> !touched.contains(other))
                    .mapToInt(other -> other.passage().words())
                    .sum();
            if (merged.isEmpty() || others + whole.passage().words() <= mostWords) {
                int place = touched.isEmpty() ? merged.size() : merged.indexOf(touched.get(0));
                merged.removeAll(touched);
                merged.add(place, whole);
            }
        }
        return merged;
    }

    private Hit union(List<Hit> touched, Hit hit) {
        Hit first = touched.get(0);
        DocumentText.Run run = new DocumentText.Run(
                Math.min(
                        hit.place().from(),
                        touched.stream()
                                .mapToInt(each -> each.place().from())
                                .min()
                                .orElseThrow()),
                Math.max(
                        hit.place().to(),
                        touched.stream()
                                .mapToInt(each -> each.place().to())
                                .max()
                                .orElseThrow()));
        DocumentText document = documents.of(first);
        if (first.covers(hit) || run.to() > document.chunks().size()) {
            return first;
        }
        int at = IntStream.range(run.from(), run.to())
                .filter(i ->
                        first.window().text().contains(document.chunks().get(i).text()))
                .findFirst()
                .orElse(first.place().from());
        return section(first, document, run, at);
    }

    /** The tables that the hit holds rows of, and that a reader could not add up from it: it lacks some rows, or has too many. */
    public List<TableStore.Id> tablesIn(Hit hit) {
        Hit.Place place = hit.place();
        return place.from() == place.to()
                ? List.of()
                : documents.of(hit).tables().stream()
                        .filter(table -> table.overlaps(place.from(), place.to())
                                && (table.rows() > ROWS_ADDED_BY_EYE || !table.isWithin(place.from(), place.to())))
                        .map(table -> new TableStore.Id(place.version(), table.from()))
                        .toList();
    }

    /** Every section of a document within the scope. Of a long document, each has its opening. */
    public List<Hit> ofDocument(String path, Scope scope) {
        return chunks.versionOf(path, scope)
                .map(version -> {
                    DocumentText document = documents.of(version);
                    List<Integer> starts = IntStream.range(0, document.chunks().size())
                            .filter(at -> !document.isOneSection(at - 1, at))
                            .boxed()
                            .toList();
                    boolean fits =
                            document.chunks().stream().mapToInt(Passage::words).sum() <= DOCUMENT_WORDS;
                    List<Hit> sections = new ArrayList<>();
                    int left = DOCUMENT_WORDS;
                    for (int i = 0; i < starts.size() && left > 0; i++) {
                        sections.add(section(
                                Hit.of(version, document.chunks().get(starts.get(i)), 1, null, 1),
                                document,
                                document.around(starts.get(i), fits ? left : left / (starts.size() - i)),
                                starts.get(i)));
                        left -= sections.get(i).passage().words();
                    }
                    return sections;
                })
                .orElse(List.of());
    }
}
