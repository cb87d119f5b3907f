package dev.plumbline.documents.formats;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.tabular.Tables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.springframework.util.StringUtils;

/**
 * Rewrites AsciiDoc as Markdown, since the one complete parser for Java needs a Ruby runtime. Lists and tables are
 * written with HTML's tags, because Markdown's own have no letters, no spans and no blocks within a cell.
 */
final class AsciiDoc {
    private static final String ADMONITIONS = "NOTE|TIP|IMPORTANT|WARNING|CAUTION";
    private static final Pattern ADMONITION = Pattern.compile("(?:" + ADMONITIONS + "):(?=\\s)");
    private static final Pattern INCLUDE = Pattern.compile("(?m)(?:^|\\[)include::");
    private static final Pattern DIRECTIVE =
            Pattern.compile("(\\\\)?(ifn?def|ifeval|endif|include)::([^\\[]*+)\\[(.*)]");
    private static final Pattern COMPARISON = Pattern.compile("([^=!<>]*+)([=!]=|[<>]=?)(.*)");
    private static final Pattern DEFINITION = Pattern.compile(":(!?\\w[\\w-]*+!?):(?:\\s++(.*))?");
    private static final Pattern ARGUMENTS = Pattern.compile("\\[(?:\\[([^\\[\\]]++)]|([\\p{L}\\w.#%{,\"'].*)?)]");
    private static final Pattern DELIMITER = Pattern.compile("--|([-.=*_+/])\\1{3,}+|[|,:!]={3,}+|```[^`]*+");
    private static final Pattern HEADING = Pattern.compile("(={1,6}+|#{1,6}+)\\s++(.+)");
    private static final Pattern MACRO = Pattern.compile("(image|video|audio|toc)::[^\\[]*+\\[(.*)]");
    private static final Pattern ITEM =
            Pattern.compile("\\s*+(-|•|\\*++|\\.++|\\d{1,9}\\.|[a-zA-Z]\\.|[ivxIVX]++\\)|<(?:\\d++|\\.)>)\\s++(.+)");
    private static final Pattern TERM = Pattern.compile("(?!//)\\s*+(.+?)(:{2,4}+|;;)(?:\\s++(.*)|$)");
    private static final Pattern CALLOUT =
            Pattern.compile("(?m)(?<!\\\\)<(?:!--)?(\\d{1,3}|\\.)(?:--)?>(?=(?: ?<[\\d.]{1,3}>){0,9}$)");
    private static final Pattern CELL =
            Pattern.compile("(?:(\\d{1,4})?(?:\\.(\\d{1,4}))?([*+]))?[<^>]?(?:\\.[<^>])?([adehlmsv])?");
    private static final Map<String, String> NUMERALS =
            Map.of("arabic", "1", "loweralpha", "a", "lowerroman", "i", "upperalpha", "A", "upperroman", "I");
    /** Stands for an included file, which takes the title and the style above it as any block does. */
    private static final String UNREAD = "\4";

    private static final int DEEPEST = 24;
    private static final int MOST_COLUMNS = 1000;

    private record Cell(String text, String style, int columns, int rows) {}

    /** A list item. Those of one list have the same marker. */
    private record Item(String marker, String term, String text) {}

    /** The lines of the file or of a block. A condition is settled as its line is reached, by the attributes set above it. */
    private final class Lines {
        private final List<String> all;
        private final boolean hasDirectives;
        private int at;
        private int settled = -1;
        /** How many conditions are open, from the outermost that does not hold. */
        private int unmet;

        Lines(List<String> all, boolean hasDirectives) {
            this.all = new ArrayList<>(all);
            this.hasDirectives = hasDirectives;
        }

        boolean hasMore() {
            while (hasDirectives && settled < at && at < all.size()) {
                if (settle()) {
                    settled = at;
                } else {
                    at++;
                }
            }
            return at < all.size();
        }

        String peek() {
            return hasMore() ? all.get(at) : "";
        }

        boolean followsBlank() {
            return hasMore() && at > 0 && all.get(at - 1).isEmpty();
        }

        String take() {
            String line = peek();
            at++;
            return line;
        }

        /** The lines before the delimiter. A comment's are not searched for directives. */
        List<String> takeUntil(String delimiter) {
            List<String> block = new ArrayList<>();
            while ((delimiter.startsWith("/") ? at < all.size() : hasMore())
                    && !all.get(at).equals(delimiter)) {
                block.add(all.get(at++));
            }
            at++;
            return block;
        }

        /** True if the line is shown. */
        private boolean settle() {
            Matcher directive = DIRECTIVE.matcher(all.get(at));
            if (!directive.matches()) {
                return unmet == 0;
            }
            String name = directive.group(2);
            String text = directive.group(4);
            if (directive.group(1) != null) {
                all.set(at, all.get(at).substring(1));
                return unmet == 0;
            } else if (name.equals("endif")) {
                unmet = Math.max(0, unmet - 1);
            } else if (name.equals("ifeval")) {
                unmet += unmet == 0 && holds(inline.expand(text)) ? 0 : 1;
            } else if (name.equals("include")) {
                all.set(at, UNREAD);
                return unmet == 0;
            } else {
                boolean isMet = unmet == 0 && isSet(directive.group(3)) == name.equals("ifdef");
                unmet += isMet || !text.isEmpty() ? 0 : 1;
                all.set(at, text.startsWith("include::") ? UNREAD : text);
                return isMet && !text.isEmpty();
            }
            return false;
        }
    }

    private final OutlineBuilder out;
    private final AsciiDocInline inline;
    private final StringBuilder markdown = new StringBuilder();
    private final int[] sections = new int[6];
    private String chapter = "";
    private int depth;

    private AsciiDoc(int length, OutlineBuilder out) {
        this.out = out;
        this.inline = new AsciiDocInline(length, out);
    }

    static String toMarkdown(String text, OutlineBuilder out) {
        if (INCLUDE.matcher(text).find()) {
            out.remark("the files that it includes were not read as part of it");
        }
        AsciiDoc reader = new AsciiDoc(text.length(), out);
        String clean = text.replaceAll("[\\x00-\\x08]", "").replaceAll("[\\x85\\u2028\\u2029]", " ");
        Lines in = reader.new Lines(clean.lines().map(String::stripTrailing).toList(), true);
        while (in.hasMore()) {
            reader.block(in, List.of());
        }
        out.date(reader.inline.attributes.getOrDefault("revdate", ""));
        return reader.inline.complete(reader.markdown.toString());
    }

    private boolean isSet(String names) {
        Stream<String> each = Stream.of(names.toLowerCase(Locale.ROOT).split("[,+]", -1));
        return names.contains("+")
                ? each.allMatch(inline.attributes::containsKey)
                : each.anyMatch(inline.attributes::containsKey);
    }

    private static boolean holds(String comparison) {
        Matcher parts = COMPARISON.matcher(comparison.replaceAll("[\"']|\\{[\\w-]++}", ""));
        if (!parts.matches()) {
            return false;
        }
        String left = parts.group(1).strip();
        String right = parts.group(3).strip();
        int order = NumberUtils.isParsable(left) && NumberUtils.isParsable(right)
                ? Double.compare(NumberUtils.toDouble(left), NumberUtils.toDouble(right))
                : left.compareTo(right);
        return parts.group(2).equals("!=")
                ? order != 0
                : parts.group(2).contains(order == 0 ? "=" : order < 0 ? "<" : ">");
    }

    private void blocks(List<String> lines) {
        Lines in = new Lines(lines, false);
        while (in.hasMore()) {
            block(in, List.of());
        }
    }

    /** Reads one block, within the lists that have these markers. */
    private void block(Lines in, List<String> lists) {
        Map<String, String> about = new HashMap<>();
        while (in.hasMore() && (skipUnseen(in) || describes(in, about))) {
            // Each turn takes a line above the block.
        }
        if (!in.hasMore()) {
            return;
        }
        String line = in.peek();
        Matcher heading = HEADING.matcher(line);
        Matcher macro = MACRO.matcher(line);
        boolean mayBeHeading = depth == 0 || style(about).matches("discrete|float");
        boolean isVerbatim = style(about).matches("source|listing|literal|verse");
        depth++;
        if (depth > DEEPEST) {
            out.remark("blocks that are nested too deeply were taken as they are typed");
            write(inline.convert(in.take().strip(), ""));
        } else if (mayBeHeading && heading.matches()) {
            in.take();
            heading(heading.group(1).length(), heading.group(2).replaceFirst(" [=#]{1,6}$", ""), about, in);
        } else if (DELIMITER.matcher(line).matches()) {
            in.take();
            content(line, in.takeUntil(line.startsWith("`") ? "```" : line), about);
        } else if (macro.matches()) {
            in.take();
            String alt = macro.group(1).equals("image") ? AsciiDocInline.alt(macro.group(2)) : "";
            write(alt.equals(about.get("title")) ? "" : inline.convert(alt));
            title(about, macro.group(1).equals("image") ? "figure" : "");
        } else if (line.equals(UNREAD) || (!isVerbatim && line.matches("'{3,}+|<{3,}+|([-*_])( ?)\\1\\2\\1"))) {
            in.take();
            title(about, "");
        } else if (!item(line).marker().isEmpty() && !isVerbatim) {
            title(about, "");
            list(in, lists, about);
        } else {
            in.take();
            int level = in.peek().matches("([-=~^+])\\1++")
                    ? "=-~^+".indexOf(in.peek().charAt(0)) + 1
                    : 0;
            if (mayBeHeading && level > 0 && Math.abs(line.length() - in.peek().length()) < 2) {
                in.take();
                heading(level, line, about, in);
            } else {
                content("", paragraph(line, in, !lists.isEmpty()), about);
            }
        }
        depth--;
    }

    /** Takes a comment or an attribute's definition, if one comes next. */
    private boolean skipUnseen(Lines in) {
        Matcher definition = DEFINITION.matcher(in.peek());
        if (in.peek().matches("/{4,}+")) {
            in.takeUntil(in.take());
        } else if (isComment(in.peek())) {
            in.take();
        } else if (definition.matches()) {
            in.take();
            StringBuilder value = new StringBuilder(requireNonNullElse(definition.group(2), ""));
            while (value.length() > 1 && value.indexOf(" \\", value.length() - 2) >= 0) {
                value.deleteCharAt(value.length() - 1).append(in.take().strip());
            }
            String name = definition.group(1).toLowerCase(Locale.ROOT);
            if (name.contains("!")) {
                inline.attributes.remove(name.replace("!", ""));
            } else {
                inline.attributes.put(name, inline.expand(value.toString()));
            }
        } else {
            return false;
        }
        return true;
    }

    /** Takes a blank line, or one that gives the next block its title, anchor or arguments. */
    private boolean describes(Lines in, Map<String, String> about) {
        String line = in.peek();
        Matcher list = ARGUMENTS.matcher(line);
        if (list.matches()) {
            boolean isAnchor = list.group(1) != null;
            String arguments = isAnchor
                    ? "id=" + list.group(1).replaceFirst(", *+(.*)", ",reftext=\"$1\"")
                    : requireNonNullElse(list.group(2), "");
            Map<String, String> more = AsciiDocInline.arguments(inline.expand(arguments));
            for (String part : more.getOrDefault("1", "").split("(?=[#.%])", -1)) {
                if (part.startsWith("%")) {
                    more.put(part, "");
                } else if (part.startsWith("#")) {
                    more.put("id", part.substring(1));
                } else if (!part.isEmpty() && !part.startsWith(".")) {
                    more.put("style", part);
                }
            }
            Stream.of(more.getOrDefault("options", more.getOrDefault("opts", ""))
                            .split(",", -1))
                    .forEach(option -> about.put("%" + option.strip(), ""));
            about.putAll(more);
        } else if (line.matches("\\.\\.?[^\\s.].*")) {
            about.put("title", line.substring(1));
        } else if (!line.isEmpty()) {
            return false;
        }
        in.take();
        return true;
    }

    private void heading(int level, String text, Map<String, String> about, Lines in) {
        boolean isTitle = level == 1 && markdown.isEmpty();
        if (isTitle) {
            inline.attributes.put("doctitle", text);
            String authors = headerLine(in);
            if (!authors.isEmpty()) {
                String author = authors.replaceFirst("[<;].*", "").strip();
                inline.attributes.putIfAbsent("author", author);
                inline.attributes.putIfAbsent("firstname", author.replaceFirst(" .*", ""));
                inline.attributes.putIfAbsent("lastname", author.substring(author.lastIndexOf(' ') + 1));
                inline.attributes.putIfAbsent("email", authors.replaceAll("^[^<]*+<?|>.*", ""));
                revision(headerLine(in));
            }
        }
        String number = level > 1 && !style(about).matches("discrete|float") ? number(level, style(about)) : "";
        String shown = inline.convert(text);
        String id = "_"
                + text.toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\p{L}\\w .-]", "")
                        .replaceAll("[ ._-]++", "_");
        inline.labels.putIfAbsent(text, shown);
        inline.labels.putIfAbsent(id.replaceFirst("_$", ""), shown);
        label(about, shown);
        write("#".repeat(level) + " " + number + shown);
    }

    private String number(int level, String style) {
        Arrays.fill(sections, level, sections.length, 0);
        boolean isNumbered = level < 5 && style.isEmpty() && isSet("sectnums,numbered");
        if (style.equals("appendix")) {
            chapter = inline.expand("{counter:appendix-number:A}");
            return inline.convert(isSet("appendix-caption") ? "{appendix-caption} " + chapter + ":" : chapter + ".")
                    + " ";
        } else if (level == 2) {
            chapter = isNumbered ? String.valueOf(++sections[1]) : "";
        } else {
            sections[level - 1]++;
        }
        return isNumbered && !chapter.isEmpty()
                ? Arrays.stream(sections, 2, level)
                        .mapToObj(each -> each + ".")
                        .collect(joining("", chapter + ".", " "))
                : "";
    }

    private String headerLine(Lines in) {
        while (in.peek().equals(UNREAD) || skipUnseen(in)) {
            if (in.peek().equals(UNREAD)) {
                in.take();
            }
        }
        return in.peek().isEmpty() ? "" : in.take();
    }

    /** A revision line is "v1.2, 2026-03-01: remark", and any of its parts may be missing. */
    private void revision(String line) {
        for (String part : inline.expand(line).replaceFirst(":.*", "").split(",", 2)) {
            if (part.strip().matches("\\d{4}-\\d\\d-.*")) {
                inline.attributes.putIfAbsent("revdate", part.strip());
            } else if (!part.isBlank()) {
                boolean isNumber = line.startsWith(part);
                inline.attributes.putIfAbsent(
                        isNumber ? "revnumber" : "revdate", isNumber ? part.replaceFirst("^\\D*+", "") : part.strip());
            }
        }
    }

    private void label(Map<String, String> about, String title) {
        String label = about.containsKey("reftext") ? inline.convert(about.get("reftext")) : title;
        if (about.containsKey("id") && !label.isEmpty()) {
            inline.labels.putIfAbsent(about.get("id"), label);
        }
    }

    private void title(Map<String, String> about, String kind) {
        String title = inline.convert(about.getOrDefault("title", ""));
        label(about, title);
        if (!title.isEmpty()) {
            String caption = about.containsKey("caption")
                    ? about.get("caption") + " "
                    : isSet(kind + "-caption") ? "{" + kind + "-caption} {counter:" + kind + "-number}. " : "";
            write(inline.convert(caption.stripLeading()) + title);
        }
    }

    private static List<String> paragraph(String first, Lines in, boolean isInList) {
        List<String> lines = new ArrayList<>(List.of(first));
        while (!in.peek().isEmpty()
                && !DELIMITER.matcher(in.peek()).matches()
                && !ARGUMENTS.matcher(in.peek()).matches()
                && !(isInList
                        && (in.peek().equals("+") || !item(in.peek()).marker().isEmpty()))) {
            lines.add(in.take());
        }
        return lines;
    }

    /** Writes a delimited block, or a paragraph, whose delimiter is empty. */
    private void content(String delimiter, List<String> all, Map<String, String> about) {
        String style = style(about);
        List<String> lines = all.stream().filter(line -> !line.equals(UNREAD)).toList();
        String text = String.join("\n", lines);
        boolean isIndented = delimiter.isEmpty() && text.matches("(?s)\\s.*") && !style.equals("normal");
        boolean isTable = delimiter.matches("[|,:!]=++");
        if (style.equals("comment")) {
            return;
        }
        String lead = style.matches(ADMONITIONS) ? StringUtils.capitalize(style.toLowerCase(Locale.ROOT)) + ": " : "";
        if (!delimiter.isEmpty() || about.containsKey("title")) {
            write(lead);
            lead = "";
        }
        title(
                about,
                isTable
                        ? "table"
                        : delimiter.startsWith("=") && !style.matches(ADMONITIONS) && !about.containsKey("%collapsible")
                                ? "example"
                                : "");
        if (isTable) {
            table(delimiter.substring(0, 1), lines, about);
        } else if (style.matches("stem|latexmath|asciimath")) {
            write(inline.convert(text.strip(), ""));
        } else if (delimiter.startsWith("+") || style.equals("pass")) {
            // A blank line would end the HTML, and what follows would be taken for Markdown.
            write(lines.stream().filter(line -> !line.isEmpty()).collect(joining("\n", "<div>", "</div>")));
        } else if (isIndented || delimiter.matches("-{4}.*|[.`].*") || style.matches("source|listing|literal")) {
            code(isIndented ? text.stripIndent() : text, about.getOrDefault("subs", ""));
        } else if (!delimiter.isEmpty() && !style.equals("verse")) {
            blocks(all);
        } else if (text.startsWith("> ")) {
            blocks(lines.stream().map(line -> line.replaceFirst("^> ?", "")).toList());
        } else {
            Matcher admonition = ADMONITION.matcher(text);
            String first = admonition.lookingAt()
                    ? StringUtils.capitalize(admonition.group().toLowerCase(Locale.ROOT))
                            + text.substring(admonition.end())
                    : lead + text;
            prose(first, style.equals("verse") || about.containsKey("%hardbreaks"));
        }
        if (delimiter.startsWith("_") || style.matches("quote|verse")) {
            String source = Stream.of("2", "attribution", "3", "citetitle")
                    .filter(about::containsKey)
                    .map(about::get)
                    .collect(joining(", "));
            write(source.isEmpty() ? "" : "— " + inline.convert(source));
        }
    }

    private void prose(String text, boolean keepsLines) {
        boolean breaks = keepsLines || isSet("hardbreaks,hardbreaks-option");
        write(inline.convert(text.lines()
                .filter(line -> !isComment(line) && !line.equals(UNREAD))
                .map(line -> breaks && !line.endsWith(" +") ? line.strip() + " +" : line.strip())
                .collect(joining("\n"))
                .strip()));
    }

    private void code(String text, String steps) {
        AtomicInteger callouts = new AtomicInteger();
        String code = CALLOUT.matcher(text)
                .replaceAll(mark -> mark.group(1).equals(".") ? "(" + callouts.incrementAndGet() + ")" : "($1)");
        if (steps.isEmpty()) {
            int longest = Pattern.compile("`++")
                    .matcher(code)
                    .results()
                    .mapToInt(run -> run.end() - run.start())
                    .max()
                    .orElse(0);
            String fence = "`".repeat(longest + 3);
            write(fence + "\n" + code + "\n" + fence);
        } else {
            write("<pre>"
                    + (steps.matches(".*(?:normal|macros).*")
                            ? inline.convert(code)
                            : inline.convert(code, steps.replaceAll("[+-]?callouts", "")))
                    + "</pre>");
        }
    }

    /** The marker is empty if the line starts no item. */
    private static Item item(String line) {
        Matcher item = ITEM.matcher(line);
        if (item.matches()) {
            String marker = item.group(1)
                    .replaceFirst("^<.*", "<1>")
                    .replaceFirst("^\\d++", "1")
                    .replaceFirst("^[ivx]++\\)", "i)")
                    .replaceFirst("^[IVX]++\\)", "I)")
                    .replaceFirst("^[a-z]\\.", "a.")
                    .replaceFirst("^[A-Z]\\.", "A.");
            return new Item(marker, "", item.group(2));
        }
        Matcher term = TERM.matcher(line);
        return term.matches()
                ? new Item(term.group(2), term.group(1), requireNonNullElse(term.group(3), ""))
                : new Item("", "", "");
    }

    private void list(Lines in, List<String> outer, Map<String, String> about) {
        String marker = item(in.peek()).marker();
        List<String> lists = Stream.concat(outer.stream(), Stream.of(marker)).toList();
        String tag = marker.matches("[:;]++") ? "dl" : marker.matches("[-•*]++") ? "ul" : "ol";
        char numeral = marker.startsWith(".") ? "1aiAI".charAt((marker.length() - 1) % 5) : marker.charAt(0);
        String start = about.getOrDefault("start", in.peek().strip().replaceFirst("\\..*", ""));
        write("<%s type=\"%s\" start=\"%s\">"
                .formatted(
                        tag,
                        NUMERALS.getOrDefault(style(about), numeral == '<' ? "1" : String.valueOf(numeral)),
                        NumberUtils.toInt(start, 1)));
        while (item(in.peek()).marker().equals(marker)) {
            Item item = item(in.take());
            write(tag.equals("dl") ? "<dd>" : "<li>");
            prose(item.term(), false);
            String first = item.text().replaceFirst("^\\[[x*]] ", "✓ ").replaceFirst("^\\[ ] ", "❏ ");
            String text = String.join("\n", paragraph(first, in, true));
            prose(text, false);
            attached(in, lists, text.isEmpty());
            write(tag.equals("dl") ? "</dd>" : "</li>");
        }
        write("</" + tag + ">");
    }

    /** Reads the blocks and lists that belong to an item. */
    private void attached(Lines in, List<String> lists, boolean lacksText) {
        for (boolean isFirst = true; in.hasMore(); isFirst = false) {
            while (in.hasMore() && in.peek().isEmpty()) {
                in.take();
            }
            String line = in.peek();
            String marker = item(line).marker();
            if (line.equals("+")) {
                in.take();
            } else if (lists.contains(marker)
                    || (marker.isEmpty()
                            && !line.matches("\\s.*")
                            && !(!in.followsBlank() && ARGUMENTS.matcher(line).matches())
                            && !(isFirst && lacksText && !HEADING.matcher(line).matches() && !line.startsWith("[")))) {
                return;
            }
            block(in, lists);
        }
    }

    private void table(String mark, List<String> all, Map<String, String> about) {
        List<String> lines = all.stream().filter(line -> !isComment(line)).toList();
        String text = String.join("\n", lines).strip();
        List<String> styles = new ArrayList<>();
        String cols = about.getOrDefault("cols", "");
        for (String column : (cols.matches("\\d++") ? cols + "*" : cols).split("[,;]", -1)) {
            int times = column.contains("*")
                    ? NumberUtils.toInt(column.replaceFirst("\\*.*", "").strip(), 1)
                    : 1;
            if (!cols.isEmpty() && times > 0 && inline.mayRepeat(times)) {
                styles.addAll(Collections.nCopies(times, column.replaceAll("[^a-z]", "")));
            }
        }
        String format = about.getOrDefault("format", mark.equals(",") ? "csv" : mark.equals(":") ? "dsv" : "psv");
        List<Cell> cells = new ArrayList<>();
        int firstRow;
        if (format.equals("psv")) {
            String separator =
                    about.getOrDefault("separator", "").matches(".{1,4}") ? about.getOrDefault("separator", "") : mark;
            firstRow = cells(text, separator, cells);
        } else {
            List<List<String>> rows = format.equals("dsv")
                    ? text.lines().map(line -> List.of(line.split(":", -1))).toList()
                    : Tables.grid(text);
            rows.stream()
                    .filter(row -> !row.equals(List.of("")))
                    .flatMap(List::stream)
                    .forEach(cell -> cells.add(new Cell(cell, "", 1, 1)));
            firstRow = rows.isEmpty() ? 1 : rows.get(0).size();
        }
        boolean hasHeader = about.containsKey("%header")
                || (!about.containsKey("%noheader")
                        && lines.size() > 2
                        && !lines.get(0).isEmpty()
                        && lines.get(1).isEmpty());
        rows(cells, styles, Math.min(MOST_COLUMNS, styles.isEmpty() ? firstRow : styles.size()), hasHeader);
    }

    /** Adds the cells, whose span and style stand before their separator. Returns how many columns the first line has. */
    private int cells(String text, String separator, List<Cell> cells) {
        String[] pieces = text.split("(?<!\\\\)" + Pattern.quote(separator), -1);
        String next = pieces[0].strip();
        int width = 0;
        boolean isFirstLine = true;
        for (int i = CELL.matcher(next).matches() ? 1 : 0; i < pieces.length; i++) {
            MatchResult spec =
                    CELL.matcher(i == 0 ? "" : next).results().findFirst().orElseThrow();
            String piece = pieces[i];
            int last = CharMatcher.whitespace().lastIndexIn(piece) + 1;
            boolean endsInSpec = last > 0
                    && i + 1 < pieces.length
                    && CELL.matcher(piece.substring(last)).matches();
            String content = (endsInSpec ? piece.substring(0, last) : piece).replace("\\" + separator, separator);
            int across = Math.max(1, NumberUtils.toInt(spec.group(1), 1));
            int down = Math.max(1, NumberUtils.toInt(spec.group(2), 1));
            boolean repeats = "*".equals(spec.group(3));
            cells.addAll(Collections.nCopies(
                    repeats && inline.mayRepeat(across * (content.length() + 20L)) ? across : 1,
                    new Cell(content, requireNonNullElse(spec.group(4), ""), repeats ? 1 : across, down)));
            width += isFirstLine ? across : 0;
            isFirstLine &= !content.contains("\n");
            next = endsInSpec ? piece.substring(last) : "";
        }
        return width;
    }

    private void rows(List<Cell> cells, List<String> styles, int width, boolean hasHeader) {
        Map<Integer, Integer> filled = new HashMap<>();
        write("<table><tr>");
        int row = 0;
        for (Cell cell : cells) {
            if (filled.getOrDefault(row, 0) >= width) {
                row++;
                write("<tr>");
            }
            int column = filled.getOrDefault(row, 0);
            String style = hasHeader && row == 0
                    ? "h"
                    : cell.style().isEmpty() && column < styles.size() ? styles.get(column) : cell.style();
            int start = markdown.length();
            switch (style) {
                case "a" -> blocks(cell.text().strip().lines().toList());
                case "l" -> code(cell.text(), "");
                default -> prose(cell.text(), false);
            }
            // A span repeats the text, whose length is known only now that its attributes are expanded.
            long length = 20L + cell.text().length() + markdown.length() - start;
            boolean spans = inline.mayRepeat(length * (cell.columns() * cell.rows() - 1));
            int across = spans ? cell.columns() : 1;
            int down = spans ? cell.rows() : 1;
            markdown.insert(
                    start, "<%s colspan=%s rowspan=%s>\n\n".formatted(style.equals("h") ? "th" : "td", across, down));
            for (int below = 0; below < down; below++) {
                filled.merge(row + below, across, Integer::sum);
            }
        }
        write("</table>");
    }

    private static String style(Map<String, String> about) {
        return about.getOrDefault("style", "");
    }

    private static boolean isComment(String line) {
        return line.startsWith("//") && !line.startsWith("///");
    }

    private void write(String block) {
        if (!block.isBlank()) {
            markdown.append(block.strip()).append("\n\n");
        }
    }
}
