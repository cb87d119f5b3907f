package dev.plumbline.check.exact;

import dev.plumbline.check.Claim;
import dev.plumbline.check.Evidence;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Quantity;
import dev.plumbline.text.english.Wording;
import dev.plumbline.text.english.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The sentences, items and rows of the passages, indexed by their words. All of every passage is here. */
public final class SourceLines {
    private static final int WINDOW_WORDS = 60;
    private static final int WINDOW_STEP = 40;
    private static final Pattern SIGNIFICANT =
            Pattern.compile("[\\p{L}\\p{N}]+|[\\p{Sc}%<>≤≥+=/?]|(?<!\\d)[-−](?=\\d)|[.,](?=\\d)");

    /**
     * One unit of the passage numbered {@code n}, or one of the overlapping windows of a very long unit.
     *
     * @param position its place among the lines of all passages
     * @param wording of the text and of the passage's title
     */
    public record Line(int position, int n, Passage passage, Span span, String text, Wording wording) {
        public Evidence evidence() {
            return new Evidence(n, span.in(passage.text()));
        }
    }

    private final List<Line> lines = new ArrayList<>();
    private final Map<String, List<Line>> byTerm = new HashMap<>();
    private final Map<List<String>, List<Line>> byWords = new HashMap<>();

    public SourceLines(List<Passage> passages) {
        for (int i = 0; i < passages.size(); i++) {
            Passage passage = passages.get(i);
            for (Unit unit : Layout.of(passage.text())) {
                Line whole = line(i + 1, passage, unit.span(), unit.standalone());
                byWords.computeIfAbsent(exactly(unit.standalone()), words -> new ArrayList<>())
                        .add(whole);

                if (Words.spans(whole.text()).size() <= WINDOW_WORDS + WINDOW_STEP / 2) {
                    add(whole);
                } else {
                    addWindows(i + 1, passage, unit);
                }
            }
        }
    }

    private void addWindows(int n, Passage passage, Unit unit) {
        List<Span> words = Words.spans(unit.span().in(passage.text()));
        for (int from = 0;
                from < words.size() && (from == 0 || from + WINDOW_WORDS - WINDOW_STEP < words.size());
                from += WINDOW_STEP) {
            int offset = unit.span().start();
            Span window = new Span(
                    offset + (from == 0 ? 0 : words.get(from).start()),
                    from + WINDOW_WORDS >= words.size()
                            ? unit.span().end()
                            : offset + words.get(from + WINDOW_WORDS - 1).end());
            add(line(n, passage, window, Markup.plain(window.in(passage.text()))));
        }
    }

    private Line line(int n, Passage passage, Span span, String text) {
        return new Line(lines.size(), n, passage, span, text, Wording.of(passage.title() + " ; " + text));
    }

    private void add(Line line) {
        lines.add(line);
        line.wording()
                .terms()
                .forEach(term ->
                        byTerm.computeIfAbsent(term, key -> new ArrayList<>()).add(line));
    }

    public List<Line> lines() {
        return lines;
    }

    /** The line before or after in the same passage. */
    Optional<Line> beside(Line line, int step) {
        int at = line.position() + step;
        return at >= 0 && at < lines.size() && lines.get(at).n() == line.n()
                ? Optional.of(lines.get(at))
                : Optional.empty();
    }

    /**
     * The line that the claim's whole unit repeats, under the same lead-in or header. A unit that starts with a pronoun
     * counts only if what the pronoun stands for was repeated from the same passage.
     */
    public Optional<Line> repeatedBy(Claim claim) {
        Unit antecedent = claim.antecedent();
        Stream<String> forms = claim.lead().isEmpty()
                ? Stream.of(claim.unit().standalone(), claim.unit().plain())
                : Stream.of(claim.unit().standalone());
        return forms.flatMap(form -> repeating(form).stream())
                .filter(line -> antecedent == null
                        || repeating(antecedent.standalone()).stream()
                                .anyMatch(earlier -> earlier.n() == line.n()
                                        && earlier.position() <= line.position()
                                        && earlier.position() >= line.position() - 2))
                .findFirst();
    }

    private List<Line> repeating(String text) {
        return byWords.getOrDefault(exactly(text), List.of());
    }

    /** The words, and the signs that change what a number or a sentence means. */
    private static List<String> exactly(String text) {
        return SIGNIFICANT
                .matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .toList();
    }

    boolean mentions(String term) {
        return byTerm.containsKey(term);
    }

    boolean mentions(Quantity quantity) {
        return lines.stream().anyMatch(line -> line.wording().has(quantity));
    }

    /** Higher for a term that few lines have. */
    double rarity(String term) {
        return Math.log(1
                + (double) lines.size()
                        / Math.max(1, byTerm.getOrDefault(term, List.of()).size()));
    }
}
