package dev.plumbline.knowledge;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Progress;
import dev.plumbline.db.DataFolder;
import dev.plumbline.index.Fingerprint;
import dev.plumbline.index.IndexState;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Compares the corpus folder with the records. It never writes to the folder. */
@Component("corpusFolder")
public class CorpusFolder {
    private static final Logger LOG = LoggerFactory.getLogger(CorpusFolder.class);

    private final Path root;
    private final Path data;
    private final Documents documents;
    private final Fingerprint fingerprint;
    private final IndexState state;

    CorpusFolder(
            CorpusSettings settings, DataFolder data, Documents documents, Fingerprint fingerprint, IndexState state) {
        this.root = require(settings.dir());
        this.data = data.root();
        this.documents = documents;
        this.fingerprint = fingerprint;
        this.state = state;
    }

    /** Returns the folder's absolute path, or says why it cannot be the corpus. */
    public static Path require(String dir) {
        Path folder = Path.of(dir).toAbsolutePath().normalize();
        if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
            String why = Files.isDirectory(folder)
                    ? "cannot be read"
                    : Files.exists(folder) ? "is a file, not a folder" : "does not exist";
            throw Problem.setup(
                    "The corpus folder " + folder + " " + why + ". Point --corpus at a folder of documents.");
        }
        return folder;
    }

    /** Additions come first, so that a renamed file finds its vectors still on record. */
    public List<Change> changes() throws IOException {
        Map<String, String> recorded = new HashMap<>();
        documents.all().forEach(document -> recorded.put(document.path(), document.version()));
        Map<String, Path> files = files();
        Map<String, String> changed = new LinkedHashMap<>();
        for (Map.Entry<String, Path> file : files.entrySet()) {
            String version = Hashes.ofParts(fingerprint.value(), file.getKey(), contentHash(file.getValue()));
            if (!version.equals(recorded.remove(file.getKey()))) {
                changed.put(file.getKey(), version);
            }
        }
        Progress progress = new Progress("Indexing", changed.size(), "documents", LOG::info);
        state.waitFor(progress::describe);
        List<Change> changes = new ArrayList<>();
        changed.forEach((path, version) -> {
            Path file = requireNonNull(files.get(path));
            changes.add(new Change.Addition(path, file, version, file.toFile().length(), progress));
        });
        recorded.keySet().forEach(path -> changes.add(new Change.Removal(path)));
        LOG.info("{}: {} files, {} new or changed, {} removed", root, files.size(), changed.size(), recorded.size());
        return changes;
    }

    private static String contentHash(Path file) {
        try {
            return Hashes.ofFile(file);
        } catch (IOException e) {
            return "unreadable"; // reading it fails too, and lists the reason
        }
    }

    private Map<String, Path> files() throws IOException {
        Map<String, Path> files = new TreeMap<>();
        Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), 64, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return !folder.equals(root) && (isHidden(folder) || folder.equals(data))
                        ? FileVisitResult.SKIP_SUBTREE
                        : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && !isHidden(file)) {
                    files.put(root.relativize(file).toString().replace(File.separatorChar, '/'), file);
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                LOG.warn("Skipped {}: {}", file, failure.toString());
                return FileVisitResult.CONTINUE;
            }
        });
        return files;
    }

    /** Dot files, and the lock and backup files of editors. */
    private static boolean isHidden(Path file) {
        return file.getFileName().toString().matches("(?s)\\..*|~\\$.*|.*~");
    }
}
