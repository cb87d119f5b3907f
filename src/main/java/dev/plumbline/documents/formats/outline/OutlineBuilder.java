package dev.plumbline.documents.formats.outline;

import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.poi.hwpf.converter.NumberFormatter;
import org.jspecify.annotations.Nullable;

/** Collects what a reader finds in one document. */
public final class OutlineBuilder {
    public static final String HIDDEN = "hidden text was left out";
    public static final String STRUCK = "struck-out text was left out";

    public static final String COMMENTS = "comments were left out";
    public static final String TRACKED = "tracked changes were read as if accepted";
    public static final String MARGINS = "headers and footers were left out";
    public static final String PICTURES = "pictures were not read";
    public static final String ICONS = "pictures in a table have no description, so their cells read as empty";
    public static final String EMBEDDED = "embedded files were left out";

    private static final int MOST_REMARKS = 10;
    private static final int ROMAN = 2; // as POI numbers the formats
    private static final int LETTERS = 4;

    private final List<Block> blocks = new ArrayList<>();
    private final List<String> tags = new ArrayList<>();
    private final Set<String> remarks = new LinkedHashSet<>();
    private final Set<String> margins = new HashSet<>();
    private String title = "";
    private @Nullable LocalDate date;

    public void add(Block block) {
        if (!block.lines().isEmpty()) {
            // A list may go on: see line().
            blocks.add(
                    block.kind() == Block.Kind.LIST
                            ? new Block(block.kind(), block.level(), new ArrayList<>(block.lines()), block.page())
                            : block);
        }
    }

    public void heading(int level, String text, @Nullable Integer page) {
        if (!Words.isBlank(text)) {
            add(Block.heading(level, Markup.oneLine(Markup.withoutLinks(text)), page));
        }
    }

    public void paragraph(String text, @Nullable Integer page) {
        if (!Words.isBlank(text)) {
            add(Block.paragraph(Markup.oneLine(text), page));
        }
    }

    /** A table whose first row is known to be its header. */
    public void table(List<List<String>> rows, @Nullable Integer page) {
        int width = rows.stream().mapToInt(List::size).max().orElse(0);
        add(Block.table(
                rows.stream()
                        .map(row -> Stream.concat(row.stream(), Collections.nCopies(width - row.size(), "").stream())
                                .toList())
                        .toList(),
                page));
    }

    public void code(String code, @Nullable Integer page) {
        add(new Block(
                Block.Kind.CODE,
                0,
                code.stripTrailing().lines().dropWhile(String::isBlank).toList(),
                page));
    }

    /** An item under the number that the document shows, such as "3." or "2.2" or "(a)". The number is empty for a bullet. */
    public void item(int depth, String number, String text, @Nullable Integer page) {
        String marker = number.matches("\\d{1,3}[.)]") ? number : ("- " + number).strip();
        line("  ".repeat(Math.max(0, Math.min(8, depth))) + marker + " " + Markup.oneLine(text), page);
    }

    /** The count written as the sample is: 1, a, A, i or I. */
    public static String numeral(String sample, int count) {
        String lower = switch (sample.toLowerCase(Locale.ROOT)) {
            case "a" -> NumberFormatter.getNumber(Math.max(1, count), LETTERS);
            case "i" -> NumberFormatter.getNumber(Math.max(1, Math.min(3999, count)), ROMAN);
            default -> String.valueOf(count);
        };
        return sample.matches("[AI]") ? lower.toUpperCase(Locale.ROOT) : lower;
    }

    /** Adds a line to the list that the blocks end with, or starts one. */
    public void line(String line, @Nullable Integer page) {
        Block last = last();
        if (last != null && last.kind() == Block.Kind.LIST && Objects.equals(last.page(), page)) {
            last.lines().add(line);
        } else {
            add(new Block(Block.Kind.LIST, 0, List.of(line), page));
        }
    }

    /** A file inside this one, under a heading of its name. */
    public void member(String name, Outline member) {
        heading(2, member.title().isBlank() ? name : name + ": " + member.title(), null);
        member.blocks()
                .forEach(block -> add(
                        block.kind() == Block.Kind.HEADING
                                ? Block.heading(block.level() + 2, block.text(), block.page())
                                : block));
        member.remarks().forEach(remark -> remark(name + ": " + remark));
    }

    /** Takes back the last block if it is a heading, for a sheet or slide that turned out to be empty. */
    public void dropLastHeading() {
        Block last = last();
        if (last != null && last.kind() == Block.Kind.HEADING) {
            blocks.remove(blocks.size() - 1);
        }
    }

    public @Nullable Block last() {
        return blocks.isEmpty() ? null : blocks.get(blocks.size() - 1);
    }

    public void remark(String remark) {
        remarks.add(remark);
    }

    /** A header or a footer is left out, with a remark if it says more than "Page 3 of 9". */
    public void margin(String text) {
        margins.add(text);
        if (Words.of(text.replaceAll("\\d", " ")).stream().distinct().count() > 2) {
            remark(MARGINS);
        }
    }

    public Set<String> margins() {
        return Collections.unmodifiableSet(margins);
    }

    public Set<String> remarks() {
        return Collections.unmodifiableSet(remarks);
    }

    /** All that has been read so far. */
    public Stream<String> lines() {
        return Stream.concat(Stream.of(title), blocks.stream().flatMap(block -> block.lines().stream()));
    }

    /** Takes the blocks of a part that stands in this document as its own text. */
    public void include(Outline part) {
        part.blocks().forEach(this::add);
        part.remarks().forEach(this::remark);
    }

    public String title() {
        return title;
    }

    /** The first title given is kept. */
    public void title(@Nullable String text) {
        title = title.isEmpty() && text != null ? Markup.oneLine(Markup.withoutLinks(text)) : title;
    }

    /** A file with no date often has a zero in its place, which is no later than 1970. */
    public void date(@Nullable Date time) {
        date = time == null || time.toInstant().getEpochSecond() <= 0
                ? date
                : LocalDate.ofInstant(time.toInstant(), ZoneOffset.UTC);
    }

    /** Takes a text that starts with a date such as 2026-03-01, and ignores any other. */
    public void date(String text) {
        try {
            date = LocalDate.parse(text.substring(0, Math.min(10, text.length())));
        } catch (DateTimeParseException notADate) {
            // The document then has no date.
        }
    }

    public void tags(List<String> more) {
        tags.addAll(more);
    }

    public Outline build() {
        if (lines().anyMatch(line ->
                line.codePoints().anyMatch(c -> c == 0xFFFD || Character.getType(c) == Character.PRIVATE_USE))) {
            remark("some characters are damaged, or belong to a special font, and could not be read");
        }
        List<String> shown =
                new ArrayList<>(remarks.stream().limit(MOST_REMARKS).toList());
        if (remarks.size() > MOST_REMARKS) {
            shown.add("and " + (remarks.size() - MOST_REMARKS) + " more remarks");
        }
        return new Outline(title, date, List.copyOf(tags), List.copyOf(blocks), List.copyOf(shown));
    }
}
