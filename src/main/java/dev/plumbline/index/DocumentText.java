package dev.plumbline.index;

import static java.util.stream.Collectors.joining;

import dev.plumbline.text.Edition;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.TableText;
import dev.plumbline.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One version of a document, as its chunks in order.
 *
 * @param lengths each chunk's words, or 0 until they have been counted
 */
record DocumentText(List<Passage> chunks, List<TableText.Place> tables, AtomicIntegerArray lengths, Edition edition) {
    private static final int OPENING_CHUNKS = 2;

    /** Names that say where a file stands, not what it is about. */
    private static final Pattern PLACEHOLDER = Pattern.compile("(?i)index|readme|[\\d\\s]*");

    /** A run of chunks under one heading, from {@code from} up to but not including {@code to}. */
    record Run(int from, int to) {}

    static DocumentText of(List<Passage> chunks, List<TableText.Place> tables) {
        return new DocumentText(
                chunks,
                tables,
                new AtomicIntegerArray(chunks.size()),
                Edition.of(
                        chunks.isEmpty()
                                ? ""
                                : chunks.get(0).name() + " "
                                        + chunks.get(0).title().replaceFirst(" > .*", ""),
                        chunks.stream().limit(OPENING_CHUNKS).map(Passage::text).collect(joining("\n\n"))));
    }

    /** The passage under its file's name too, where its headings say nothing of that name. */
    static Passage named(Passage passage) {
        String name = passage.name();
        return passage.source().contains("://")
                        || PLACEHOLDER.matcher(name).matches()
                        || passage.title().startsWith(name)
                        || !Collections.disjoint(Words.terms(name), Words.terms(passage.title()))
                ? passage
                : new Passage(passage.source(), name + " > " + passage.title(), passage.page(), passage.text());
    }

    /** The chunk with as many neighbours under its heading as fit, the following ones first. */
    Run around(int at, int mostWords) {
        int from = at;
        int to = at + 1;
        int words = words(at);
        for (boolean grew = true; grew; ) {
            grew = false;
            if (isOneSection(to - 1, to) && words + words(to) <= mostWords) {
                words += words(to++);
                grew = true;
            }
            if (isOneSection(from - 1, from) && words + words(from - 1) <= mostWords) {
                words += words(--from);
                grew = true;
            }
        }
        return new Run(from, to);
    }

    boolean isWhole(Run run) {
        return !isOneSection(run.from() - 1, run.from()) && !isOneSection(run.to() - 1, run.to());
    }

    boolean isOneSection(int first, int second) {
        return first >= 0
                && second < chunks.size()
                && chunks.get(first).title().equals(chunks.get(second).title());
    }

    private int words(int at) {
        return lengths.updateAndGet(
                at, known -> known > 0 ? known : chunks.get(at).words());
    }

    /** The run as one passage, on the page of the chunk {@code at}. A chunk that is all outdated is blank. */
    Passage joined(Run run, int at) {
        return named(chunks.get(at)
                        .withText(chunks.subList(run.from(), run.to()).stream()
                                .map(Passage::text)
                                .filter(text -> !text.isBlank())
                                .reduce(DocumentText::join)
                                .orElse("")))
                .inTableOf(tables.stream()
                        .filter(table -> table.overlaps(run.from(), run.to()) && !table.isWithin(run.from(), run.to()))
                        .mapToInt(TableText.Place::rows)
                        .max()
                        .orElse(0));
    }

    /** The passage after what the document says of its date and of what it replaces. A year that it states goes before the file's date. */
    Passage dated(Passage passage, @Nullable String fileDate) {
        String year = String.valueOf(edition.year());
        return passage.withText(
                        Markup.oneLine(passage.text()).contains(Markup.oneLine(edition.statement()))
                                ? passage.text()
                                : edition.statement() + "\n\n" + passage.text())
                .withDate(edition.year() == 0 || (fileDate != null && fileDate.startsWith(year)) ? fileDate : year);
    }

    /** Every chunk of a list, a table or a code block repeats its lead-in, header or fence. This takes the repeat out. */
    private static String join(String before, String next) {
        List<String> block =
                before.substring(before.lastIndexOf("\n\n") + 1).strip().lines().toList();
        List<String> lines = next.lines().toList();
        String last = block.get(block.size() - 1);
        if (last.matches("`{3,}") && lines.get(0).equals(last)) {
            return before.substring(0, before.length() - last.length()) + next.substring(last.length() + 1);
        }
        int repeated = 0;
        while (repeated < Math.min(2, Math.min(block.size(), lines.size()) - 1)
                && block.get(repeated).equals(lines.get(repeated))) {
            repeated++;
        }
        return repeated > 0
                ? before + "\n" + String.join("\n", lines.subList(repeated, lines.size()))
                : before + "\n\n" + next;
    }
}
