package dev.plumbline.text;

import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Sentences;
import dev.plumbline.text.english.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds the units of a passage or an answer. It reads line by line instead of parsing Markdown, because models and
 * other people's chunkers write Markdown only roughly, and every unit must keep its place in the original.
 */
public final class Layout {
    private static final Pattern MARKER =
            Pattern.compile("(\\s*+)(?:[-*+•▪◦–]|(\\d{1,3}[.)]|(?i:step) \\d{1,2}[:.]))\\s++(?:\\[[ xX]] )?");
    private static final Pattern HEADING = Pattern.compile("\\s*+#{1,6}\\s++");
    private static final Pattern RULE = Pattern.compile("\\s*+(?:```.*|[-=*_:|\\s]*+)");
    private static final Pattern TABLE_RULE = Pattern.compile("(?=.*\\|)(?=.*-)[-:|\\s]++");
    private static final Pattern CELL_END = Pattern.compile("(?<!\\\\)\\|");

    private record Item(int indent, Unit last) {}

    private final String text;
    private final List<Span> lines;
    private final List<Unit> units = new ArrayList<>();
    private final Deque<Item> openItems = new ArrayDeque<>();
    private @Nullable Unit listLead;
    private @Nullable Unit header;
    private int block;

    private Layout(String text) {
        this.text = text;
        this.lines = Pattern.compile("(?m)^.*$")
                .matcher(text)
                .results()
                .map(line -> new Span(line.start(), line.end()))
                .toList();
    }

    public static List<Unit> of(String text) {
        Layout layout = new Layout(text);
        int next = 0;
        while (next < layout.lines.size()) {
            next = layout.read(next);
        }
        return List.copyOf(layout.units);
    }

    /** The cells of a row written between bars. */
    public static List<String> cells(String row) {
        String inner = row.strip().replaceAll("^\\||(?<!\\\\)\\|$", "");
        return Arrays.stream(CELL_END.split(inner, -1)).map(Markup::plain).toList();
    }

    /** Reads the line and any that continue it, and returns the first line left. */
    private int read(int at) {
        String line = line(at);
        if (RULE.matcher(line).matches()) {
            header = line.isBlank() ? null : header;
            return at + 1;
        }
        if (line.contains("|")
                && (header != null
                        || TABLE_RULE.matcher(line(at + 1)).matches()
                        || (line.strip().startsWith("|") && line(at + 1).strip().startsWith("|")))) {
            readRow(lines.get(at).trimmed(text));
            return at + 1;
        }
        header = null;
        Matcher heading = HEADING.matcher(line);
        if (heading.lookingAt()) {
            startBlock();
            add(
                    Unit.Kind.HEADING,
                    new Span(
                                    lines.get(at).start() + heading.end(),
                                    lines.get(at).end())
                            .trimmed(text),
                    null);
            return at + 1;
        }
        int last = at;
        while (continues(line(last), line(last + 1))) {
            last++;
        }
        Span whole = new Span(lines.get(at).start(), lines.get(last).end());
        Matcher marker = MARKER.matcher(line);
        if (marker.lookingAt()) {
            readItem(
                    new Span(whole.start() + marker.end(), whole.end()),
                    marker.group(1).length(),
                    marker.group(2) != null);
        } else {
            startBlock();
            int quoteMark = line.startsWith("> ") ? 2 : 0;
            Sentences.split(text, new Span(whole.start() + quoteMark, whole.end()))
                    .forEach(span -> add(Unit.Kind.SENTENCE, span, null));
        }
        return last + 1;
    }

    private void readItem(Span item, int indent, boolean numbered) {
        if (openItems.isEmpty()) {
            block++;
            Unit before = units.isEmpty() ? null : units.get(units.size() - 1);
            listLead = before != null && before.isLeadIn() ? before : null;
        }
        while (!openItems.isEmpty() && openItems.getFirst().indent() >= indent) {
            openItems.pop();
        }
        Unit parent = openItems.isEmpty() ? null : openItems.getFirst().last();
        Unit lead = parent != null && openItems.size() < 4 && (parent.isLeadIn() || Words.count(parent.plain()) <= 6)
                ? parent
                : listLead;
        int before = units.size();
        Sentences.split(text, item).forEach(span -> add(numbered ? Unit.Kind.STEP : Unit.Kind.ITEM, span, lead));
        if (units.size() > before) {
            openItems.push(new Item(indent, units.get(units.size() - 1)));
        }
    }

    private void readRow(Span row) {
        List<String> cells = cells(row.in(text));
        if (header == null) {
            startBlock();
            header = new Unit(Unit.Kind.HEADER, row, String.join("; ", cells), null, block);
            units.add(header);
            return;
        }
        List<String> names = cells(header.span().in(text));
        StringJoiner plain = new StringJoiner("; ");
        for (int i = 0; i < cells.size(); i++) {
            if (!cells.get(i).isEmpty()) {
                plain.add(
                        i < names.size() && !names.get(i).isEmpty()
                                ? names.get(i) + ": " + cells.get(i)
                                : cells.get(i));
            }
        }
        if (plain.length() > 0) {
            units.add(new Unit(Unit.Kind.ROW, row, plain.toString(), header, block));
        }
    }

    /** True when a line was wrapped in the middle of a sentence. */
    private static boolean continues(String line, String next) {
        if (RULE.matcher(next).matches()
                || MARKER.matcher(next).lookingAt()
                || HEADING.matcher(next).lookingAt()
                || next.contains("|")
                || line.matches("(?s).*[.!?:。]\\s*")) {
            return false;
        }
        return Character.isLowerCase(next.strip().charAt(0))
                || Cues.UNFINISHED_LINE
                        .matcher(line.substring(Math.max(0, line.length() - 12)))
                        .find();
    }

    private void add(Unit.Kind kind, Span span, @Nullable Unit lead) {
        String plain = Markup.plain(span.in(text));
        if (plain.codePoints().anyMatch(Character::isLetterOrDigit)) {
            units.add(new Unit(kind, span, plain, lead, block));
        }
    }

    private void startBlock() {
        block++;
        openItems.clear();
    }

    private String line(int at) {
        return at < lines.size() ? lines.get(at).in(text) : "";
    }
}
