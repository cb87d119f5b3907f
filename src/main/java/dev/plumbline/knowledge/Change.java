package dev.plumbline.knowledge;
import java.nio.file.Path;
import dev.plumbline.base.Progress;

/** The body of the ingest route: one difference between the corpus folder and the records. */
public sealed interface Change {

    String path();

    default boolean isRemoval() {
        return this instanceof Removal;
    }

    record Removal(String path) implements Change {}

    /** @param progress is advanced by one over the course of this document */
    record Addition(String path, Path file, String version, long size, Progress progress) implements Change {}
}
