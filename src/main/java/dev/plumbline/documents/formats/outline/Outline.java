package dev.plumbline.documents.formats.outline;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A document once read.
 *
 * @param title the one that the document declares, or empty
 * @param date the one that the document declares, or the day on which it was last saved
 * @param remarks what was left out, or may have been misread
 */
public record Outline(
        String title, @Nullable LocalDate date, List<String> tags, List<Block> blocks, List<String> remarks) {

    /** The declared title, or else the heading that the document starts with. */
    public @Nullable String shownTitle() {
        if (!title.isBlank()) {
            return title;
        }
        return !blocks.isEmpty() && blocks.get(0).kind() == Block.Kind.HEADING
                ? blocks.get(0).text()
                : null;
    }

    public Outline remarking(String remark) {
        return new Outline(
                title,
                date,
                tags,
                blocks,
                Stream.concat(Stream.of(remark), remarks.stream()).toList());
    }
}
