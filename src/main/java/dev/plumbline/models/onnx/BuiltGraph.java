package dev.plumbline.models.onnx;

import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.FileUtils;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/**
 * A graph as the runtime has optimized it, with its rounded weights, kept on disk so that a restart does not build it
 * again. The folder's name is a hash of all that went into it.
 */
record BuiltGraph(Path folder) {
    private static final String GRAPH = "graph.onnx";
    private static final String WEIGHTS = "weights";
    private static final String CHECKSUM = "crc32";

    /** Builds a session under the given options. */
    interface Builder {
        OrtSession with(OrtSession.SessionOptions options) throws OrtException;
    }

    /** Opens a model's sessions. */
    interface Opener {
        OrtSession open() throws IOException, OrtException;
    }

    /**
     * Building deletes the model's other builds, so one process at a time finds, builds and opens one. Java's file locks
     * do not tell its threads apart, so they take turns too.
     */
    static synchronized OrtSession alone(Path builds, Opener opener) throws IOException, OrtException {
        FileChannel lock;
        try {
            lock = FileChannel.open(
                    Files.createDirectories(builds).resolve("lock"),
                    StandardOpenOption.CREATE,
                    StandardOpenOption.WRITE);
        } catch (IOException readOnly) {
            return opener.open();
        }
        try (lock) {
            try {
                lock.lock();
            } catch (IOException noLocksHere) {
                LoggerFactory.getLogger(BuiltGraph.class).debug("{} cannot be locked", builds);
            }
            return opener.open();
        }
    }

    /** The graph's file, unless it is absent or damaged. */
    Optional<Path> find() {
        try {
            return Files.readString(folder.resolve(CHECKSUM)).equals(checksum(folder))
                    ? Optional.of(folder.resolve(GRAPH))
                    : Optional.empty();
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    /** Builds the graph and returns its file, in place of any other build of the model. Empty if it cannot be written. */
    Optional<Path> keep(OrtSession.SessionOptions options, Builder builder) {
        Path builds = requireNonNull(folder.getParent());
        Path part = builds.resolve(UUID.randomUUID() + ".part");
        try {
            FileSystemUtils.deleteRecursively(builds);
            Files.createDirectories(part);
            options.setOptimizedModelFilePath(part.resolve(GRAPH).toString());
            options.addConfigEntry("session.optimized_model_external_initializers_file_name", WEIGHTS);
            builder.with(options).close();
            Files.writeString(part.resolve(CHECKSUM), checksum(part));
            Files.move(part, folder, StandardCopyOption.ATOMIC_MOVE);
            return Optional.of(folder.resolve(GRAPH));
        } catch (IOException | OrtException e) {
            LoggerFactory.getLogger(BuiltGraph.class)
                    .info("A model's graph cannot be kept in {}, so each start builds it: {}", builds, e.toString());
            FileSystemUtils.deleteRecursively(part.toFile());
            return Optional.empty();
        }
    }

    /** It guards against damage only, and every start reads all the weights for it. */
    private static String checksum(Path build) throws IOException {
        return FileUtils.checksumCRC32(build.resolve(GRAPH).toFile()) + " "
                + FileUtils.checksumCRC32(build.resolve(WEIGHTS).toFile());
    }
}
