package dev.plumbline.documents.formats;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** Rewrites reStructuredText as Markdown, since Java has no maintained parser for it. Sphinx's roles and directives are taken as text. */
final class RestructuredText {
    private static final Pattern ADORNMENT = Pattern.compile("([-=~^\"'`#*+_])\\1{2,}\\s*");
    private static final Pattern DIRECTIVE = Pattern.compile("\\.\\. ([\\w:-]+?):: *(.*)");
    private static final Pattern TARGET = Pattern.compile("(?m)^\\.\\. _`?([^:`\\n]+)`?: +(\\S+)");
    private static final Pattern BORDER = Pattern.compile("=+(?: +=+)+|\\+-[-+]*\\+");
    private static final Set<String> CODE = Words.setOf("code code-block sourcecode parsed-literal math doctest");
    private static final Set<String> NO_TEXT =
            Words.setOf("toctree contents image index meta highlight raw currentmodule module");

    private final List<String> lines;
    private final OutlineBuilder out;
    private final Map<String, String> targets = new HashMap<>();
    private final List<String> levels = new ArrayList<>();
    private final StringBuilder markdown = new StringBuilder();

    private RestructuredText(String text, OutlineBuilder out) {
        this.lines = text.replace("\t", "        ")
                .lines()
                .map(String::stripTrailing)
                .collect(Collectors.toCollection(ArrayList::new));
        this.out = out;
        TARGET.matcher(text)
                .results()
                .forEach(link -> targets.put(link.group(1).toLowerCase(Locale.ROOT), link.group(2)));
    }

    static String toMarkdown(String text, OutlineBuilder out) {
        RestructuredText reader = new RestructuredText(text, out);
        int next = 0;
        while (next < reader.lines.size()) {
            next = reader.read(next);
        }
        return reader.markdown.toString();
    }

    /** Reads what starts at the line, and returns the first line left. */
    private int read(int at) {
        String line = line(at).strip();
        String indent = line(at).substring(0, line(at).indexOf(line));
        Matcher directive = DIRECTIVE.matcher(line);
        if (isAdornment(at)) {
            return at + 1;
        } else if (!line.isEmpty() && isAdornment(at + 1)) {
            String style = line(at + 1).charAt(0) + (isAdornment(at - 1) ? "over" : "");
            if (!levels.contains(style)) {
                levels.add(style);
            }
            write("\n" + "#".repeat(Math.min(6, levels.indexOf(style) + 1)) + " " + inline(line));
        } else if (BORDER.matcher(line).matches()) {
            return table(at);
        } else if (directive.matches()) {
            return directive(directive.group(1), directive.group(2), at);
        } else if (line.matches("\\.\\. \\[[#*\\w]+] .*")) {
            write("\n" + inline(line.replaceFirst("\\.\\. \\[([#*\\w]+)]", "[^$1]:")));
        } else if (line.equals("..") || line.startsWith(".. ")) { // a comment, or a link's target
            return blockEnd(at, indent.length());
        } else if (line.endsWith("::") && line(at + 1).isEmpty()) {
            write(line.equals("::") ? "" : indent + inline(line.replaceFirst(" ?::$", ":")));
            return code(
                    at + 1,
                    blockEnd(
                            at,
                            line(at).replaceFirst("^(\\s*(?:[-*+] |[\\d#]+\\. )?).*", "$1")
                                    .length()));
        } else {
            boolean isItem =
                    line.matches("(?:[-*+]|[\\d#]+\\.) .*"); // any other indented line would be code in Markdown
            write((isItem ? indent : "")
                    + inline(line.replaceFirst("^#\\. ", "1. ").replaceFirst("^:([^:`]+): ", "- $1: ")));
        }
        return at + 1;
    }

    private int directive(String name, String argument, int at) {
        int end = blockEnd(at, line(at).indexOf('.'));
        int body = at + 1;
        while (body < end && line(body).strip().matches(":[\\w-]+:(?: .*)?")) {
            body++;
        }
        if (CODE.contains(name)) {
            return code(body, end);
        } else if (name.matches("(?:literal)?include|auto\\w+")) {
            out.remark("the files that it includes were not read as part of it");
            return end;
        } else if (NO_TEXT.contains(name)) {
            return end;
        } else if (name.equals("list-table")) {
            write(inline(argument));
            String items = "\n" + String.join("\n", lines.subList(body, end));
            writeTable(Stream.of(items.split("\\n\\s*\\* +-"))
                    .skip(1)
                    .map(row -> List.of(row.split("\\n\\s+-(?=\\s|$)", -1)))
                    .toList());
            return end;
        }
        write("\n" + inline(StringUtils.capitalize(name) + ": " + argument));
        String text = String.join("\n", lines.subList(body, end)).stripIndent();
        List<String> dedented = List.of(text.split("\n", -1));
        for (int i = body; i < end; i++) {
            lines.set(i, dedented.get(i - body));
        }
        return body;
    }

    private int code(int from, int to) {
        String code = String.join("\n", lines.subList(from, Math.max(from, to)));
        write("\n``````\n" + code.stripTrailing().stripIndent() + "\n``````\n");
        return Math.max(from, to);
    }

    /** A grid table has bars between its cells; a simple one has its columns where its border has runs of =. */
    private int table(int from) {
        boolean isGrid = line(from).strip().startsWith("+");
        List<Integer> starts = Pattern.compile("[-=]+")
                .matcher(line(from))
                .results()
                .map(MatchResult::start)
                .toList();
        List<List<String>> rows = new ArrayList<>();
        boolean afterBorder = true;
        int at = from;
        for (; !line(at).isEmpty(); at++) {
            String line = line(at);
            if (line.matches("[-=+ ]+")) {
                afterBorder = true;
                continue;
            }
            List<String> cells = IntStream.range(0, starts.size())
                    .mapToObj(i -> line.substring(
                                    Math.min(line.length(), starts.get(i)),
                                    i + 1 < starts.size() ? Math.min(line.length(), starts.get(i + 1)) : line.length())
                            .replaceFirst("\\|$", ""))
                    .toList();
            if (afterBorder || (!isGrid && !cells.get(0).isBlank())) {
                rows.add(cells);
            } else {
                List<String> above = rows.remove(rows.size() - 1);
                rows.add(IntStream.range(0, cells.size())
                        .mapToObj(i -> above.get(i) + " " + cells.get(i))
                        .toList());
            }
            afterBorder = false;
        }
        writeTable(rows);
        return at;
    }

    private void writeTable(List<List<String>> rows) {
        write("");
        for (int i = 0; i < rows.size(); i++) {
            write(rows.get(i).stream()
                    .map(cell -> inline(Markup.oneLine(cell)).replace("|", "\\|"))
                    .collect(joining(" | ", "| ", " |")));
            if (i == 0) {
                write("|-".repeat(rows.get(0).size()) + "|");
            }
        }
        write("");
    }

    private String inline(String text) {
        String marked = text.replaceAll("(?:\\\\ )?:(sup|sub)(?:erscript|script)?:`([^`]+)`(?:\\\\ )?", "<$1>$2</$1>")
                .replaceAll(":(?:strike|del):`([^`]+)`", "~~$1~~")
                .replaceAll("`([^`<]+?) *<([^`>]+)>`__?", "[$1]($2)")
                .replaceAll(":[\\w:-]+:`~?([^`<]+?)(?: *<[^`>]+>)?`", "`$1`")
                .replaceAll(" ?\\[([#*\\w]+)]_", "[^$1]");
        return Pattern.compile("`([^`]+)`_|\\b([\\w-]+?)_\\b").matcher(marked).replaceAll(link -> {
            String label = requireNonNullElse(link.group(1), link.group(2));
            String target = targets.get(label.toLowerCase(Locale.ROOT));
            return Matcher.quoteReplacement(
                    target != null ? "[" + label + "](" + target + ")" : link.group(1) == null ? link.group() : label);
        });
    }

    /** The first line after {@code at} that is indented no further than this. */
    private int blockEnd(int at, int indent) {
        int end = at + 1;
        while (end < lines.size() && (line(end).isEmpty() || line(end).startsWith(" ".repeat(indent + 1)))) {
            end++;
        }
        return end;
    }

    private boolean isAdornment(int at) {
        return ADORNMENT.matcher(line(at)).matches();
    }

    private String line(int at) {
        return at >= 0 && at < lines.size() ? lines.get(at) : "";
    }

    private void write(String line) {
        markdown.append(line).append('\n');
    }
}
