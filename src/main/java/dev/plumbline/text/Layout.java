package dev.plumbline.text;

import static java.util.stream.Collectors.toCollection;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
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
    private static final Pattern RULE = Pattern.compile("[-=*_:|\\s]*+");
    private static final Pattern TABLE_RULE = Pattern.compile("(?=.*\\|)(?=.*-)[-:|\\s]++");
    private static final Pattern CELL_END = Pattern.compile("(?<!\\\\)\\|");

    private static final Pattern FENCE = Pattern.compile("\\s*+(?:```|~~~)");

    /** The column at which editors wrap prose. */
    private static final int WRAPPED_AT = 80;

    /** The grader, the gate and the judge all read the same passages. Weighed in characters. */
    private static final Cache<String, List<Unit>> RECENT = Caffeine.newBuilder()
            .maximumWeight(2_000_000)
            .<String, List<Unit>>weigher((text, units) -> text.length())
            .executor(Runnable::run)
            .build();

    private record Item(int indent, Unit last) {}

    private final String text;
    private final List<Span> lines;
    private final List<Unit> units = new ArrayList<>();
    private final Deque<Item> openItems = new ArrayDeque<>();
    private @Nullable Unit listLead;
    private @Nullable Unit header;
    private int block;
    private int step;

    private Layout(String text) {
        this.text = text;
        this.lines = Pattern.compile("(?m)^.*$")
                .matcher(text)
                .results()
                .map(line -> new Span(line.start(), line.end()))
                .collect(toCollection(ArrayList::new));
    }

    public static List<Unit> of(String text) {
        return RECENT.get(text, Layout::readAll);
    }

    private static List<Unit> readAll(String text) {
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

    /** The lines of a code block, between its fences. Words after the opening fence count as one, unless they are a language's name. */
    public static List<String> codeLines(String block) {
        return block.replaceFirst("^[`~]++[ \\t]*+(?:[\\w+#-]{1,12}[ \\t]*(?=\\R))?", "")
                .replaceFirst("\\R[ \\t]*[`~]{3,}$", "")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    /** The fence that closes a code block which lacks one, on a line of its own; else nothing. */
    public static String missingFence(String block) {
        String fence = block.replaceFirst("(?s)^(`+|~+).*", "$1");
        return block.matches("(?s).*\\R[ \\t]*" + fence + "[`~]*") ? "" : "\n" + fence;
    }

    /** The start of a line, if it is only indentation and the mark of an item, a heading or a quotation; else nothing. */
    public static String marker(String start) {
        return start.isBlank()
                        || start.equals("> ")
                        || MARKER.matcher(start).matches()
                        || HEADING.matcher(start).matches()
                ? start
                : "";
    }

    /** Reads the line and any that continue it, and returns the first line left. */
    private int read(int at) {
        String line = line(at);
        Matcher code = Markup.FENCED
                .matcher(text)
                .region(lines.get(at).trimmed(text).start(), text.length())
                .useTransparentBounds(true)
                .useAnchoringBounds(false);
        if (FENCE.matcher(line).lookingAt() && code.lookingAt()) {
            return readCode(new Span(code.start(), code.end()).trimmed(text), at);
        }
        boolean isEmptyHeader = header == null
                && line.matches("\\s*+\\|[|\\s]*+")
                && TABLE_RULE.matcher(line(at + 1)).matches();
        if (RULE.matcher(line).matches() && !isEmptyHeader) {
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
        while (continues(line(last), line(last + 1), MARKER.matcher(line).lookingAt())) {
            last++;
        }
        Span whole = new Span(lines.get(at).start(), lines.get(last).end());
        Matcher marker = MARKER.matcher(line);
        if (marker.lookingAt()) {
            readItem(
                    new Span(whole.start() + marker.end(), whole.end()),
                    marker.group(1).length(),
                    marker.group(2) == null
                            ? 0
                            : Math.max(1, Integer.parseInt(marker.group(2).replaceAll("\\D", ""))));
        } else {
            startBlock();
            int quoteMark = line.startsWith("> ") ? 2 : 0;
            Sentences.split(text, new Span(whole.start() + quoteMark, whole.end()))
                    .forEach(span -> add(Unit.Kind.SENTENCE, span, null));
        }
        return last + 1;
    }

    /** A code block between two steps does not end their list. Words after its closing fence are read as the next line. */
    private int readCode(Span code, int first) {
        header = null;
        if (openItems.isEmpty()) {
            startBlock();
        }
        units.add(new Unit(
                Unit.Kind.CODE,
                code,
                Markup.oneLine(String.join(" ", codeLines(code.in(text)))),
                leadIn(),
                block,
                step));
        int last = first;
        while (lines.get(last).end() < code.end()) {
            last++;
        }
        lines.set(last, new Span(code.end(), lines.get(last).end()));
        return line(last).isBlank()
                        || FENCE.matcher(line(last)).lookingAt()
                        || Markup.plain(line(last)).isEmpty()
                ? last + 1
                : last;
    }

    private @Nullable Unit leadIn() {
        Unit before = units.isEmpty() ? null : units.get(units.size() - 1);
        return before != null && before.isLeadIn() ? before : null;
    }

    /** The number is 0 for a bullet. */
    private void readItem(Span item, int indent, int number) {
        if (openItems.isEmpty()) {
            block++;
            listLead = leadIn();
        }
        while (!openItems.isEmpty() && openItems.getFirst().indent() >= indent) {
            openItems.pop();
        }
        Unit parent = openItems.isEmpty() ? null : openItems.getFirst().last();
        Unit lead = parent != null && openItems.size() < 4 && (parent.isLeadIn() || Words.count(parent.plain()) <= 6)
                ? parent
                : listLead;
        step = parent != null && parent.step() > 0 ? parent.step() : number;
        int before = units.size();
        Sentences.split(text, item).forEach(span -> add(number > 0 ? Unit.Kind.STEP : Unit.Kind.ITEM, span, lead));
        if (units.size() > before) {
            openItems.push(new Item(indent, units.get(units.size() - 1)));
        }
    }

    private void readRow(Span row) {
        List<String> cells = cells(row.in(text));
        if (header == null) {
            startBlock();
            header = new Unit(Unit.Kind.HEADER, row, String.join("; ", cells), null, block, 0);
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
            units.add(new Unit(Unit.Kind.ROW, row, plain.toString(), header, block, 0));
        }
    }

    /** True when a line was wrapped in the middle of a sentence, or of a list item. */
    private static boolean continues(String line, String next, boolean isInItem) {
        if (RULE.matcher(next).matches()
                || FENCE.matcher(next).lookingAt()
                || MARKER.matcher(next).lookingAt()
                || HEADING.matcher(next).lookingAt()
                || next.contains("|")) {
            return false;
        }
        if (line.matches("(?s).*[.!?:。]\\s*")) {
            return isInItem && next.startsWith("  ");
        }
        return (isInItem && next.startsWith("  "))
                || (Words.count(line) >= 3 && "[`(".indexOf(next.strip().charAt(0)) >= 0)
                || (line.length() >= WRAPPED_AT - 15
                        && line.length() <= WRAPPED_AT
                        && line.length() + next.strip().split(" ", 2)[0].length() >= WRAPPED_AT - 8)
                || Character.isLowerCase(next.strip().charAt(0))
                || Cues.UNFINISHED_LINE
                        .matcher(line.substring(Math.max(0, line.length() - 12)))
                        .find();
    }

    private void add(Unit.Kind kind, Span span, @Nullable Unit lead) {
        String plain = Markup.plain(span.in(text));
        if (plain.codePoints().anyMatch(Character::isLetterOrDigit)) {
            units.add(new Unit(kind, span, plain, lead, block, step));
        }
    }

    private void startBlock() {
        block++;
        step = 0;
        openItems.clear();
    }

    private String line(int at) {
        return at < lines.size() ? lines.get(at).in(text) : "";
    }
}
