package dev.plumbline.documents.formats.outline;

import static java.util.stream.Collectors.joining;

import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Sentences;
import dev.plumbline.text.TableText;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a document into passages that fit the embedder. A passage never crosses a heading or a page. A list is kept
 * with its lead-in, and every part of a long list or table repeats the lead-in or the header.
 */
public final class Chunker {
    /** Raise this when the same file would give other passages or index terms, so that stored documents are read again. */
    public static final int REVISION = 6;

    private static final Pattern WORD_OR_LINK = Pattern.compile("(?:" + Markup.LINK + "|\\S)++");

    private final String source;
    private final int limit;
    private final ToIntFunction<String> tokens;
    private final List<Passage> passages = new ArrayList<>();
    private final StringBuilder open = new StringBuilder();
    private final List<TableText> tables = new ArrayList<>();

    /** The chunk in which the table that is being added begins. */
    private int firstOfBlock;

    private int openTokens;
    private String title = "";
    private int room;
    private @Nullable Integer page;

    private Chunker(String source, int limit, ToIntFunction<String> tokens) {
        this.source = source;
        this.limit = limit;
        this.tokens = tokens;
    }

    public record Cut(List<Passage> passages, List<TableText> tables) {}

    public static Cut cut(String source, Outline outline, int limit, ToIntFunction<String> counter) {
        ToIntFunction<String> tokens = text -> counter.applyAsInt(Markup.withoutLinks(text)); // as the models read it
        Chunker chunker = new Chunker(source, limit, tokens);
        List<Block> blocks = outline.blocks();
        NavigableMap<Integer, String> headings = new TreeMap<>();
        boolean startsWithTitle = !blocks.isEmpty()
                && blocks.get(0).kind() == Block.Kind.HEADING
                && blocks.get(0).level() == 1;
        if (!outline.title().isBlank() || !startsWithTitle) {
            headings.put(0, outline.title().isBlank() ? Passage.nameOf(source) : Markup.oneLine(outline.title()));
        }
        chunker.startSection(headings.values());
        for (int i = 0; i < blocks.size(); i++) {
            Block block = blocks.get(i);
            Block next = i + 1 < blocks.size() ? blocks.get(i + 1) : null;
            if (!Objects.equals(block.page(), chunker.page)) {
                chunker.flush();
                chunker.page = block.page();
            }
            if (block.kind() == Block.Kind.HEADING) {
                boolean empty = next == null || (next.kind() == Block.Kind.HEADING && next.level() <= block.level());
                if (empty
                        || Words.count(block.text())
                                > 30) { // with nothing under it, or that long, it is itself the content
                    chunker.addParagraph(block.text());
                } else {
                    headings.tailMap(block.level(), true).clear();
                    headings.put(block.level(), block.text());
                    chunker.startSection(headings.values());
                }
            } else if (block.kind() == Block.Kind.PARAGRAPH
                    && block.text().endsWith(":")
                    && next != null
                    && next.kind() == Block.Kind.LIST) {
                chunker.addLedList(block.text(), blocks.get(++i).lines());
            } else if (block.kind() == Block.Kind.TABLE) {
                chunker.addTable(block, i > 0 && goesOn(blocks.get(i - 1), block));
            } else {
                chunker.add(block);
            }
        }
        chunker.flush();
        return new Cut(
                chunker.passages,
                chunker.tables.stream()
                        .filter(table -> table.place().to() - table.place().from() > 1)
                        .toList());
    }

    /** Headings may take a third of a chunk; the middle ones go first. */
    private void startSection(Collection<String> headings) {
        flush();
        List<String> path = new ArrayList<>(new LinkedHashSet<>(headings));
        while (path.size() > 2 && tokens.applyAsInt(String.join(" > ", path)) > limit / 3) {
            path.remove(1);
        }
        title = pieces(String.join(" > ", path), limit / 3).get(0);
        room = limit - tokens.applyAsInt(title);
    }

    private void add(Block block) {
        List<String> lines = block.lines();
        switch (block.kind()) {
            case LIST -> addLines("", lines);
            case CODE -> addCode(lines);

            default -> addParagraph(block.text());
        }
    }

    private void addParagraph(String text) {
        if (tokens.applyAsInt(text) <= room) {
            append(text);
        } else {
            pack(
                            Sentences.of(text).stream()
                                    .flatMap(sentence -> pieces(sentence, room).stream())
                                    .toList(),
                            " ",
                            room)
                    .forEach(this::append);
        }
    }

    private void addLedList(String paragraph, List<String> items) {
        List<String> sentences = Sentences.of(paragraph);
        String lead = sentences.get(sentences.size() - 1);
        if (tokens.applyAsInt(paragraph) <= room / 3) {
            addLines(paragraph, items);
        } else if (tokens.applyAsInt(lead) <= room / 2) {
            addParagraph(String.join(" ", sentences.subList(0, sentences.size() - 1)));
            addLines(lead, items);
        } else {
            addParagraph(paragraph);
            addLines("", items);
        }
    }

    private void addLines(String lead, List<String> lines) {
        int space = room - tokens.applyAsInt(lead);
        List<String> fitting =
                lines.stream().flatMap(line -> pieces(line, space).stream()).toList();
        pack(fitting, "\n", space).forEach(part -> append(lead.isEmpty() ? part : lead + "\n" + part));
    }

    /** Every part is fenced, by more backticks than the code has in a row. */
    private void addCode(List<String> lines) {
        String code = String.join("\n", lines);
        String fence = Stream.iterate("```", ticks -> ticks + "`")
                .filter(ticks -> !code.contains(ticks))
                .findFirst()
                .orElseThrow();
        int space = Math.max(room / 2, room - 2 * tokens.applyAsInt(fence));
        pack(lines.stream().flatMap(line -> pieces(line, space).stream()).toList(), "\n", space)
                .forEach(part -> append(fence + "\n" + part + "\n" + fence));
    }

    /** A table that runs over pages comes as a block for each, under the same header. */
    private static boolean goesOn(Block before, Block table) {
        return before.kind() == Block.Kind.TABLE
                && !Objects.equals(before.page(), table.page())
                && before.lines().get(0).equals(table.lines().get(0));
    }

    private void addTable(Block block, boolean goesOn) {
        List<String> rows = block.lines().subList(1, block.lines().size());
        firstOfBlock = -1;
        addTable(block.lines().get(0), rows);
        TableText before = goesOn
                ? tables.remove(tables.size() - 1)
                : new TableText(
                        new TableText.Place(firstOfBlock < 0 ? passages.size() : firstOfBlock, 0, 0),
                        block.lines().get(0));
        tables.add(new TableText(
                new TableText.Place(
                        before.place().from(),
                        passages.size() + 1,
                        before.place().rows() + rows.size()),
                Stream.concat(Stream.of(before.text()), rows.stream())
                        .collect(joining("\n"))
                        .replace('\0', ' ')));
    }

    /** A row too wide for a chunk is written out as text, each cell after its column's name. */
    private void addTable(String header, List<String> rows) {
        String head = header + "\n" + "|-".repeat(Layout.cells(header).size()) + "|";
        int space = room - tokens.applyAsInt(head);
        List<String> run = new ArrayList<>();
        for (String row : rows) {
            if (tokens.applyAsInt(row) <= space) {
                run.add(row);
            } else {
                addLines(head, run);
                run.clear();
                addWideRow(Layout.cells(header), Layout.cells(row));
            }
        }
        addLines(head, run);
        if (rows.isEmpty()) {
            addParagraph(String.join("; ", Layout.cells(header)));
        }
    }

    /** Every part repeats the first cell, which says what the row is about. */
    private void addWideRow(List<String> names, List<String> cells) {
        List<String> named = IntStream.range(0, cells.size())
                .filter(i -> !cells.get(i).isEmpty())
                .mapToObj(i ->
                        i < names.size() && !names.get(i).isEmpty() ? names.get(i) + ": " + cells.get(i) : cells.get(i))
                .toList();
        String key = named.size() > 1 && tokens.applyAsInt(named.get(0)) <= room / 3 ? named.get(0) + "; " : "";
        int space = room - tokens.applyAsInt(key);
        List<String> rest = named.stream()
                .skip(key.isEmpty() ? 0 : 1)
                .flatMap(cell -> pieces(cell, space - 1).stream())
                .toList();
        pack(rest, "; ", space).forEach(part -> append(key + part));
    }

    /** The text whole if it fits; else cut between sentences, then words, then anywhere. */
    private List<String> pieces(String text, int space) {
        if (tokens.applyAsInt(text) <= space) {
            return List.of(text);
        }
        List<String> parts = Sentences.of(text);
        if (parts.size() < 2) {
            parts = WORD_OR_LINK.matcher(text).results().map(MatchResult::group).toList();
        }
        if (parts.size() < 2) {
            if (Markup.LINK.matcher(text).find()) { // too long to keep whole
                return pieces(Markup.withoutLinks(text), space);
            }
            int half = text.offsetByCodePoints(0, text.codePointCount(0, text.length()) / 2);
            parts = List.of(text.substring(0, half), text.substring(half));
        }
        return pack(parts.stream().flatMap(part -> pieces(part, space).stream()).toList(), " ", space);
    }

    /** Joins neighbouring parts while they fit. */
    private List<String> pack(List<String> parts, String separator, int space) {
        List<String> packed = new ArrayList<>();
        int between = separator.isBlank() ? 0 : 1;
        int used = 0;
        for (String part : parts) {
            int size = tokens.applyAsInt(part);
            if (packed.isEmpty() || used + between + size > space) {
                packed.add(part);
                used = size;
            } else {
                packed.set(packed.size() - 1, packed.get(packed.size() - 1) + separator + part);
                used += between + size;
            }
        }
        return packed;
    }

    private void append(String text) {
        int size = tokens.applyAsInt(text);
        if (openTokens + size > room) {
            flush();
        }
        if (!text.isEmpty()) {
            open.append(open.isEmpty() ? "" : "\n\n").append(text);
            openTokens += size;
            firstOfBlock = firstOfBlock < 0 ? passages.size() : firstOfBlock;
        }
    }

    private void flush() {
        if (open.codePoints().anyMatch(Character::isLetterOrDigit)) {
            passages.add(new Passage(
                    source,
                    title.replace('\0', ' '),
                    page,
                    open.toString().replace('\0', ' '))); // PostgreSQL stores no null character
        }
        open.setLength(0);
        openTokens = 0;
    }
}
