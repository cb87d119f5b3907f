package dev.plumbline.knowledge;

import dev.plumbline.base.Progress;
import java.nio.file.Path;

/** The body of the ingest route: one difference between the corpus folder and the records. */
public sealed interface Change {

    String path();

    default boolean isRemoval() {
        return this instanceof Removal;
    }

    record Removal(String path) implements Change {}

    /** A new or changed file. Its progress is advanced by one over the course of the work. */
    record Addition(String path, Path file, String version, long size, Progress progress) implements Change {}
}
