package dev.plumbline.check.exact;

import static java.util.stream.Collectors.joining;

import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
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
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/** The sentences, items and rows of the passages. All of every passage is here. */
public final class SourceLines {
    private static final int WINDOW_WORDS = 60;
    private static final int WINDOW_STEP = 40;
    private static final int LONGEST_HEADING = 12;

    /** In characters. Each line repeats its heading, and its lead-in or header, and all of that takes heap. */
    private static final int MOST_REPEATED = 5_000_000;

    private static final Pattern SIGNIFICANT =
            Pattern.compile("[\\p{L}\\p{N}]+|[\\p{Sc}%<>≤≥+=/?]|(?<!\\d)[-−](?=\\d)|[.,](?=\\d)");

    /**
     * One unit of the passage numbered {@code n}, or one of the overlapping windows of a very long unit.
     *
     * @param position its place among the lines of all passages
     * @param heading the passage's title, and the heading above the line within the passage
     * @param wording of the text and of the heading
     */
    public record Line(
            int position, int n, Passage passage, String heading, Unit unit, Span span, String text, Wording wording) {
        public Evidence evidence() {
            return new Evidence(n, span.in(passage.text()));
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Line line && position == line.position && span.equals(line.span);
        }

        @Override
        public int hashCode() {
            return position;
        }
    }

    private final List<Line> lines = new ArrayList<>();
    private final Map<List<String>, List<Line>> byWords = new HashMap<>();
    private final LineIndex index;
    private final List<Passage> passages;
    private final Supplier<List<Quantity>> implied;
    private final int words;

    public SourceLines(List<Passage> passages) {
        this.passages = passages;
        this.words = passages.stream()
                .mapToInt(passage -> Words.count(passage.titled()))
                .sum();
        this.implied = SingletonSupplier.of(
                () -> Quantity.impliedBy(passages.stream().map(Passage::titled).collect(joining("\n"))).stream()
                        .map(Quantity::bare)
                        .distinct()
                        .toList());
        long repeated = 0;
        for (int i = 0; i < passages.size(); i++) {
            Passage passage = passages.get(i);
            String heading = passage.title();
            for (Unit unit : Layout.of(passage.text())) {
                Cancellation.check();
                if (isHeading(unit, passage)) {
                    heading = passage.title().isEmpty() ? unit.plain() : passage.title() + " > " + unit.plain();
                }
                Line whole = line(i + 1, passage, heading, unit, unit.span(), unit.standalone());
                repeated +=
                        heading.length() + whole.text().length() - unit.plain().length();
                if (repeated > MOST_REPEATED) {
                    throw new Problem(
                            Problem.Kind.TOO_LARGE,
                            "The contexts have too many lines under long headings, lead-ins or table headers: counted once for each line, those may have "
                                    + MOST_REPEATED + " characters. Send the parts that bear on the answer.");
                }
                byWords.computeIfAbsent(exactly(unit.standalone()), words -> new ArrayList<>())
                        .add(whole);
                if (Words.spans(whole.text()).size() <= WINDOW_WORDS + WINDOW_STEP / 2) {
                    lines.add(whole);
                } else {
                    addWindows(whole);
                }
            }
        }
        this.index = new LineIndex(lines);
    }

    /** Other people's chunkers put a passage's heading on its first line, with no mark. */
    private static boolean isHeading(Unit unit, Passage passage) {
        return unit.kind() == Unit.Kind.HEADING
                || (unit.kind() == Unit.Kind.SENTENCE
                        && unit.span().start() == 0
                        && passage.title().isEmpty()
                        && passage.text().startsWith("\n", unit.span().end())
                        && (Words.count(unit.plain()) <= LONGEST_HEADING
                                || unit.plain().contains(" > "))
                        && !unit.plain().matches(".*[.!:]"));
    }

    private void addWindows(Line whole) {
        Passage passage = whole.passage();
        Unit unit = whole.unit();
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
            lines.add(line(whole.n(), passage, whole.heading(), unit, window, Markup.plain(window.in(passage.text()))));
        }
    }

    private Line line(int n, Passage passage, String heading, Unit unit, Span span, String text) {
        return new Line(lines.size(), n, passage, heading, unit, span, text, Wording.of(heading + " ; " + text));
    }

    List<Passage> passages() {
        return passages;
    }

    /** The length of all passages together. */
    public int words() {
        return words;
    }

    public List<Line> lines() {
        return lines;
    }

    /** For a heading that repeats a passage's title or nearest heading: the line of that passage which the answer repeats under it. */
    Optional<Line> headedBy(Claim claim, String answer) {
        if (claim.unit().kind() != Unit.Kind.HEADING) {
            return Optional.empty();
        }
        List<String> heading = exactly(claim.unit().plain());
        return Layout.of(answer).stream()
                .filter(unit -> unit.span().start() >= claim.unit().span().end())
                .limit(1)
                .flatMap(next -> byWords.getOrDefault(exactly(next.standalone()), List.of()).stream())
                .filter(line -> heading.equals(
                                exactly(Markup.plain(line.passage().title())))
                        || heading.equals(exactly(Markup.plain(line.passage().heading()))))
                .findFirst();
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
        if (claim.isReply() || claim.isCode()) {
            return Optional.empty();
        }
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

    LineIndex index() {
        return index;
    }

    boolean mentions(String term) {
        return !index.having(term).isEmpty();
    }

    boolean mentions(Quantity quantity) {
        return !index.having(quantity).isEmpty() || implied.get().stream().anyMatch(quantity::agreesWith);
    }
}
