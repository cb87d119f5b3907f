package dev.plumbline.text;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.LinkReferenceDefinition;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Finds the units of a passage or an answer, each with its place in the text. CommonMark gives the blocks. Rows and bullets are
 * then told line by line, because models and other pipelines write "•" for "-" and tables with no rule.
 */
public final class Layout {
    private static final Parser BLOCKS = Parser.builder()
            .enabledBlockTypes(Set.of(
                    Heading.class, ListBlock.class, BlockQuote.class, FencedCodeBlock.class, ThematicBreak.class))
            .inlineParserFactory(context -> (lines, node) -> {})
            .includeSourceSpans(IncludeSourceSpans.BLOCKS)
            .maxOpenBlockParsers(16)
            .build();

    private static final Pattern BULLET = Pattern.compile("(?:[-*+•▪◦–]|(\\d{1,3})[.)])\\h++");
    private static final Pattern HEADING_MARK = Pattern.compile("\\h*+#{1,6}\\h++");
    private static final Pattern BOLD_LINE = Pattern.compile("\\*\\*[^*]{1,100}(?<![.!?。])\\*\\*:?");
    private static final Pattern TABLE_RULE = Pattern.compile("(?=.*\\|)(?=.*-)[-:|\\s]++");
    private static final Pattern CELL_END = Pattern.compile("(?<!\\\\)\\|");

    /** A line this long may have been wrapped by an editor. A shorter one was ended on purpose. */
    private static final int WRAPPED_AT = 60;

    /** A longer heading or lead-in is a claim of its own, since each unit under it would be read with all of it. */
    private static final int LONGEST_LEAD = 500;

    /** The writer, the screen and the judge all read the same passages. Weighed in characters. */
    private static final Cache<String, List<Unit>> RECENT = Caffeine.newBuilder()
            .maximumWeight(2_000_000)
            .<String, List<Unit>>weigher((text, units) -> text.length())
            .executor(Runnable::run)
            .build();

    /** A line's content, and the marks of the lists and quotations before it. */
    private record Line(Span span, String marker) {}

    private final String text;
    private final List<Unit> units = new ArrayList<>();
    private @Nullable Unit heading;
    private int block;
    private int paragraph;

    private Layout(String text) {
        this.text = text;
    }

    public static List<Unit> of(String text) {
        return RECENT.get(text, key -> {
            Layout layout = new Layout(text);
            // A citation mark after a fence would keep the fence from closing.
            layout.readChildren(
                    BLOCKS.parse(Markup.replaceCitations(text, mark -> " ".repeat(mark.length()))),
                    Unit.Kind.SENTENCE,
                    null);
            return List.copyOf(layout.units);
        });
    }

    /** The cells of a row written between bars. */
    public static List<String> cells(String row) {
        String inner = row.strip().replaceAll("^\\||(?<!\\\\)\\|$", "");
        return Arrays.stream(CELL_END.split(inner, -1)).map(Markup::plain).toList();
    }

    /** The lines of a code block, between its fences. Words after the opening fence count as one, unless they are a language's name. */
    public static List<String> codeLines(String block) {
        return block.replaceFirst("^[`~]++[ \\t]*+(?:[\\w+#-]{1,12}[ \\t]*(?=\\R))?", "")
                .replaceFirst("\\R[ \\t>]*[`~]{3,}$", "")
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
    }

    private void readChildren(Node parent, Unit.Kind kind, @Nullable Unit listLead) {
        Unit item = null;
        for (Node node = parent.getFirstChild(); node != null; node = node.getNext()) {
            block += kind == Unit.Kind.SENTENCE ? 1 : 0;
            Unit lead = item != null ? item : listLead;
            if (node instanceof Paragraph || node instanceof LinkReferenceDefinition) {
                readLines(lines(node), kind, listLead);
                item = parent instanceof ListItem
                                && !units.isEmpty()
                                && units.get(units.size() - 1).plain().length() <= LONGEST_LEAD
                        ? units.get(units.size() - 1)
                        : null;
            } else if (node instanceof Heading) {
                readHeading(lines(node));
            } else if (node instanceof FencedCodeBlock) {
                readCode(lines(node), leadIn(lead));
            } else if (node instanceof ListBlock) {
                readChildren(
                        node,
                        node instanceof OrderedList || kind == Unit.Kind.STEP ? Unit.Kind.STEP : Unit.Kind.ITEM,
                        leadIn(lead));
            } else {
                readChildren(node, kind, listLead);
            }
        }
    }

    private List<Line> lines(Node node) {
        return node.getSourceSpans().stream()
                .map(line -> {
                    Span span = new Span(line.getInputIndex(), line.getInputIndex() + line.getLength()).trimmed(text);
                    String marker = text.substring(line.getInputIndex() - line.getColumnIndex(), span.start());
                    return new Line(span, Markup.withoutCitations(marker));
                })
                .toList();
    }

    private void readHeading(List<Line> lines) {
        Span first = lines.get(0).span();
        Matcher mark = HEADING_MARK.matcher(text).region(first.start(), first.end());
        boolean isUnderlined = lines.size() > 1;
        addHeading(
                new Span(
                        mark.lookingAt() ? mark.end() : first.start(),
                        lines.get(isUnderlined ? lines.size() - 2 : 0).span().end()),
                mark.lookingAt() ? mark.group() : "## ");
    }

    private void addHeading(Span span, String marker) {
        heading = null;
        paragraph++;
        if (add(Unit.Kind.HEADING, span, Markup.plain(span.in(text)), null, marker)
                && span.end() - span.start() <= LONGEST_LEAD) {
            heading = units.get(units.size() - 1);
        }
        block++;
    }

    private void readCode(List<Line> lines, @Nullable Unit lead) {
        Span whole = new Span(
                        lines.get(0).span().start(),
                        lines.get(lines.size() - 1).span().end())
                .trimmed(text);
        String code = Markup.withoutCitations(whole.in(text));
        paragraph++;
        add(
                Unit.Kind.CODE,
                whole,
                Markup.oneLine(String.join(" ", codeLines(code))),
                lead,
                lines.get(0).marker());
    }

    /** The lines of what CommonMark takes for one paragraph. */
    private void readLines(List<Line> lines, Unit.Kind kind, @Nullable Unit outerLead) {
        Unit bulletLead = null;
        for (int at = 0; at < lines.size(); ) {
            if (startsTable(lines, at)) {
                at = readTable(lines, at, leadIn(outerLead));
                continue;
            }
            int end = at + 1;
            while (end < lines.size()
                    && !startsTable(lines, end)
                    && continues(content(lines, end - 1), content(lines, end))) {
                end++;
            }
            Line first = lines.get(at);
            Span span = new Span(first.span().start(), lines.get(end - 1).span().end());
            Matcher bullet =
                    BULLET.matcher(text).region(span.start(), first.span().end());
            if (bullet.lookingAt()) {
                bulletLead = leadIn(bulletLead == null ? outerLead : bulletLead);
                readSentences(
                        new Span(bullet.end(), span.end()),
                        bullet.group(1) == null ? Unit.Kind.ITEM : Unit.Kind.STEP,
                        bulletLead,
                        first.marker() + bullet.group());
            } else if (kind == Unit.Kind.SENTENCE
                    && BOLD_LINE.matcher(span.in(text)).matches()) {
                addHeading(span, first.marker());
            } else {
                readSentences(span, kind, outerLead, first.marker());
            }
            at = end;
        }
    }

    private static boolean continues(String line, String next) {
        return !next.isEmpty()
                && !BULLET.matcher(next).lookingAt()
                && !BOLD_LINE.matcher(line).matches()
                && (line.length() >= WRAPPED_AT
                        || !Character.isUpperCase(Markup.plain(next + " x").charAt(0)));
    }

    private void readSentences(Span span, Unit.Kind kind, @Nullable Unit lead, String marker) {
        paragraph++;
        for (Span sentence : Sentences.split(text, span)) {
            add(kind, sentence, Markup.plain(sentence.in(text).replaceAll("\\R[\\h>]*+", " ")), lead, marker);
        }
    }

    private boolean startsTable(List<Line> lines, int at) {
        String line = content(lines, at);
        String next = content(lines, at + 1);
        return line.contains("|")
                && (TABLE_RULE.matcher(next).matches() || (line.startsWith("|") && next.startsWith("|")));
    }

    /** Returns the first line after the table. */
    private int readTable(List<Line> lines, int first, @Nullable Unit lead) {
        List<String> names = cells(content(lines, first));
        Unit header = new Unit(
                Unit.Kind.HEADER,
                lines.get(first).span(),
                String.join("; ", names),
                lead == null ? heading : lead,
                new Unit.Position(++block, ++paragraph, lines.get(first).marker()));
        units.add(header);
        int at = first + 1;
        for (; content(lines, at).contains("|"); at++) {
            List<String> cells = cells(content(lines, at));
            String plain = IntStream.range(0, cells.size())
                    .filter(i -> !cells.get(i).isEmpty())
                    .mapToObj(i -> i < names.size() && !names.get(i).isEmpty()
                            ? StringUtils.truncate(names.get(i), 200) + ": " + cells.get(i)
                            : cells.get(i))
                    .collect(joining("; "));
            if (!TABLE_RULE.matcher(content(lines, at)).matches()) {
                paragraph++;
                add(
                        Unit.Kind.ROW,
                        lines.get(at).span(),
                        plain,
                        header,
                        lines.get(at).marker());
            }
        }
        block++;
        return at;
    }

    /** The unit just read, if it introduces what comes next. */
    private @Nullable Unit leadIn(@Nullable Unit otherwise) {
        Unit before = units.isEmpty() ? null : units.get(units.size() - 1);
        return before != null
                        && before.isLeadIn()
                        && before.leads().size() < 8
                        && before.plain().length() <= LONGEST_LEAD
                ? before
                : otherwise;
    }

    private boolean add(Unit.Kind kind, Span span, String plain, @Nullable Unit lead, String marker) {
        return plain.codePoints()
                        .anyMatch(c -> Character.isLetterOrDigit(c)
                                || Character.getType(c) == Character.OTHER_SYMBOL
                                || kind == Unit.Kind.CODE)
                && units.add(new Unit(
                        kind, span, plain, lead == null ? heading : lead, new Unit.Position(block, paragraph, marker)));
    }

    private String content(List<Line> lines, int at) {
        return at < lines.size() ? lines.get(at).span().in(text) : "";
    }
}
