package dev.plumbline.check;

import dev.plumbline.base.Cancellation;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.QueryBuilder;
import org.springframework.util.StringUtils;

/** Cuts long sources down to the parts that bear on an answer, so that neither the heap nor a judge's prompt grows with them. */
final class Shortlist {
    /** Sources of up to this many characters are read whole. */
    private static final int WHOLE = 60_000;

    private static final int WINDOW = 1000;
    private static final int WINDOWS_FOR_A_CLAIM = 3;

    /** In the order of preference. */
    private static final List<String> BREAKS = List.of("\n\n", "\n", ". ", " ");

    /**
     * A stretch of one passage.
     *
     * @param opening the window in which its table starts; else its own number */
    private record Window(int passage, Span span, int opening) {}

    private Shortlist() {}

    /** Every passage keeps its number, even if nothing of it is left. */
    static List<Passage> of(List<Passage> passages, String answer) {
        if (passages.stream().mapToLong(passage -> passage.text().length()).sum() <= WHOLE) {
            return passages;
        }
        List<Window> windows = windows(passages);
        Map<Integer, StringBuilder> kept = new HashMap<>();
        Window last = null;
        for (int number : search(passages, windows, answer)) {
            Window window = windows.get(number);
            StringBuilder text = kept.computeIfAbsent(window.passage(), passage -> new StringBuilder());
            boolean goesOn =
                    last != null && (last.span().end() == window.span().start() || last.opening() == window.opening());
            text.append(text.isEmpty() || goesOn ? "" : "\n\n")
                    .append(window.span().in(passages.get(window.passage()).text()));
            last = window;
        }
        return IntStream.range(0, passages.size())
                .mapToObj(i -> passages.get(i)
                        .withText(kept.getOrDefault(i, new StringBuilder()).toString()))
                .toList();
    }

    private static List<Window> windows(List<Passage> passages) {
        List<Window> windows = new ArrayList<>();
        for (int i = 0; i < passages.size(); i++) {
            String text = passages.get(i).text();
            for (int start = 0, end; start < text.length(); start = end) {
                String ahead = text.substring(start, Math.min(text.length(), start + WINDOW));
                end = start
                        + (ahead.length() < WINDOW
                                ? ahead.length()
                                : BREAKS.stream()
                                        .filter(mark -> ahead.lastIndexOf(mark) > WINDOW / 4)
                                        .findFirst()
                                        .map(mark -> ahead.lastIndexOf(mark) + mark.length())
                                        .orElse(WINDOW));
                boolean isInTable = text.startsWith("|\n|", start - 2);
                windows.add(new Window(
                        i,
                        new Span(start, end),
                        isInTable ? windows.get(windows.size() - 1).opening() : windows.size()));
            }
        }
        return windows;
    }

    /** The numbers of the best windows for each claim, by BM25. Segments are never merged, so a window's number is its document's. */
    private static SortedSet<Integer> search(List<Passage> passages, List<Window> windows, String answer) {
        try (Analyzer analyzer = new EnglishAnalyzer();
                Directory memory = new ByteBuffersDirectory();
                IndexWriter writer = new IndexWriter(
                        memory, new IndexWriterConfig(analyzer).setMergePolicy(NoMergePolicy.INSTANCE))) {
            for (Window window : windows) {
                Cancellation.check();
                writer.addDocument(List.of(new TextField(
                        "text", window.span().in(passages.get(window.passage()).text()), Field.Store.NO)));
            }
            SortedSet<Integer> found = new TreeSet<>();
            try (DirectoryReader reader = DirectoryReader.open(writer)) {
                for (Unit unit : Layout.of(answer)) {
                    Cancellation.check();
                    Query query = new QueryBuilder(analyzer)
                            .createBooleanQuery("text", StringUtils.truncate(unit.standalone(), WINDOW));
                    for (ScoreDoc hit : query == null
                            ? new ScoreDoc[0]
                            : new IndexSearcher(reader).search(query, WINDOWS_FOR_A_CLAIM).scoreDocs) {
                        found.addAll(List.of(hit.doc, windows.get(hit.doc).opening()));
                    }
                }
            }
            return found;
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
