package dev.plumbline.documents.formats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A document once read.
 *
 * @param title the one that the document declares, or empty
 * @param note what part of it could not be read
 */
public record Outline(
        String title,
        List<String> tags,
        List<Block> blocks,
        @Nullable String note) {

    static Outline of(List<Block> blocks) {
        return new Outline("", List.of(), blocks, null);
    }
}
