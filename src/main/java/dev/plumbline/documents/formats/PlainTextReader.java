package dev.plumbline.documents.formats;

import dev.plumbline.documents.formats.outline.Block;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads plain text: paragraphs between blank lines, lists by their markers, indented code, and short lone lines as headings. */
final class PlainTextReader {
    private static final Pattern ITEM = Pattern.compile("\\s*(?:[-*•]|\\d{1,3}[.)])\\s+.*");
    private static final Pattern UNDERLINE = Pattern.compile("\\s*[-=_]{3,}\\s*");

    private PlainTextReader() {}

    static void read(String text, OutlineBuilder out) {
        List<Block> blocks = new ArrayList<>();
        List<String> typed = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        for (String line : (Iterable<String>) Stream.concat(text.lines(), Stream.of(""))::iterator) {
            if (Words.isBlank(line) || UNDERLINE.matcher(line).matches()) {
                if (isCode(typed)) {
                    blocks.add(new Block(
                            Block.Kind.CODE,
                            0,
                            String.join("\n", typed).stripIndent().lines().toList(),
                            null));
                } else {
                    add(lines, blocks);
                }
                lines.clear();
                typed.clear();
                continue;
            }
            typed.add(line);
            if (lines.isEmpty() || !isWrapped(lines.get(lines.size() - 1), line)) {
                lines.add(line.stripTrailing());
            } else {
                lines.set(lines.size() - 1, lines.get(lines.size() - 1) + " " + line.strip());
            }
        }
        for (int i = 0; i + 1 < blocks.size(); i++) {
            if (isHeading(blocks.get(i)) && (i == 0 || !isHeading(blocks.get(i + 1)))) {
                blocks.set(i, Block.heading(i == 0 ? 1 : 2, blocks.get(i).text(), null));
            }
        }
        blocks.forEach(out::add);
    }

    /** Indented lines that are neither items nor prose. */
    private static boolean isCode(List<String> lines) {
        return !lines.isEmpty()
                && lines.stream().allMatch(line -> line.startsWith("    ") || line.startsWith("\t"))
                && !ITEM.matcher(lines.get(0)).matches()
                && !Character.isUpperCase(lines.get(0).strip().charAt(0))
                && !lines.get(lines.size() - 1).strip().matches(".*\\p{L}[.!?]");
    }

    private static boolean isWrapped(String line, String next) {
        return !ITEM.matcher(next).matches()
                && !next.contains("|")
                && !line.startsWith(">")
                && !next.startsWith(">")
                && line.length() < 4000
                && (line.length() >= 60 || Character.isLowerCase(next.strip().charAt(0)));
    }

    private static void add(List<String> lines, List<Block> blocks) {
        if (lines.size() == 1 && !ITEM.matcher(lines.get(0)).matches()) {
            blocks.add(Block.paragraph(Markup.oneLine(lines.get(0)), null));
        } else if (!lines.isEmpty()) {
            blocks.add(new Block(Block.Kind.LIST, 0, List.copyOf(lines), null));
        }
    }

    private static boolean isHeading(Block block) {
        return block.kind() == Block.Kind.PARAGRAPH
                && Words.count(block.text()) <= 6
                && block.text().matches("\\p{Lu}[^.!?:;\\d]*");
    }
}
