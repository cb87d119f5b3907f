package dev.plumbline.documents.sources;

import dev.plumbline.access.Visibility;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.db.DataFolder;
import dev.plumbline.documents.formats.FileNames;
import dev.plumbline.documents.formats.outline.Unreadable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Lists what the corpus folder holds. It never writes to the folder. */
@Component
public class CorpusFolder {
    private static final Logger LOG = LoggerFactory.getLogger(CorpusFolder.class);

    /** A file written this recently could change again without its time changing. */
    private static final Duration UNSETTLED = Duration.ofSeconds(3);

    /**
     * The files, by path.
     *
     * @param unknown the paths under which nothing can be said to be gone; "" is the whole folder
     */
    public record Listing(Map<String, DocumentVersion> files, List<String> unknown) {
        public boolean isUnknown(String path) {
            return unknown.stream()
                    .anyMatch(start -> start.isEmpty() || path.equals(start) || path.startsWith(start + "/"));
        }
    }

    private record Seen(String stamp, String hash) {}

    private final Path root;
    private final Path data;
    private final CorpusSettings settings;
    private final VersionIds versions;
    private Map<Path, Seen> seen = Map.of();
    private @Nullable Object identity;
    private boolean missing;

    CorpusFolder(CorpusSettings settings, DataFolder data, VersionIds versions) {
        this.root = require(settings.dir());
        this.data = data.root();
        this.settings = settings;
        this.versions = versions;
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

    /** The path must already be known to stay inside the folder. */
    public boolean has(String path) {
        try {
            return Files.isRegularFile(root.resolve(path));
        } catch (InvalidPathException noSuchNameHere) {
            return false;
        }
    }

    /** The file's bytes, unless it has changed since this version. The path must be that of a document on record. */
    public Optional<byte[]> bytes(String path, String version) throws IOException {
        try (InputStream in = Files.newInputStream(
                root.resolve(has(path) ? path : Normalizer.normalize(path, Normalizer.Form.NFD)))) {
            return Optional.of(in.readNBytes(settings.mostBytes()))
                    .filter(bytes ->
                            versions.of(path, Origin.FOLDER, Hashes.of(bytes)).equals(version));
        }
    }

    /** An unmounted volume leaves an empty folder behind, so another, empty folder at the path counts as missing. */
    public synchronized Listing list() {
        Listing listing = new Listing(new TreeMap<>(), new ArrayList<>());
        boolean present;
        try {
            Object before = identityOfRoot();
            walk(listing);
            present = Objects.equals(before, identityOfRoot())
                    && (!listing.files().isEmpty() || identity == null || identity.equals(before));
            identity = present ? before : identity;
        } catch (IOException gone) {
            present = false;
        }
        if (present == missing) {
            LOG.warn(
                    present
                            ? "The corpus folder {} is back"
                            : "The corpus folder {} is missing; its documents are kept",
                    root);
            missing = !present;
        }
        return present ? listing : new Listing(Map.of(), List.of(""));
    }

    private @Nullable Object identityOfRoot() throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(root, BasicFileAttributes.class);
        if (!attributes.isDirectory()) {
            throw new NotDirectoryException(root.toString());
        }
        return attributes.fileKey();
    }

    private void walk(Listing listing) throws IOException {
        Map<Path, Seen> now = new HashMap<>();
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
                    listing.files().put(pathOf(file), wanted(file, attributes, now));
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                listing.unknown().add(pathOf(file));
                return FileVisitResult.CONTINUE;
            }
        });
        seen = now;
    }

    /** A file is hashed again only when its size or one of its times has changed. */
    private DocumentVersion wanted(Path file, BasicFileAttributes attributes, Map<Path, Seen> now) {
        String stamp = attributes.size() + "/" + attributes.lastModifiedTime() + "/" + changeTime(file);
        Seen known = seen.get(file);
        boolean tooLarge = attributes.size() > settings.mostBytes();
        String hash = tooLarge ? "too large" : known != null && known.stamp().equals(stamp) ? known.hash() : hash(file);
        if (Duration.between(attributes.lastModifiedTime().toInstant(), Instant.now())
                        .abs()
                        .compareTo(UNSETTLED)
                > 0) {
            now.put(file, new Seen(stamp, hash));
        }
        String path = pathOf(file);
        return new DocumentVersion(
                path,
                Origin.FOLDER,
                versions.of(path, Origin.FOLDER, hash),
                Visibility.OPEN,
                "",
                0,
                () -> read(file, hash, tooLarge));
    }

    private byte[] read(Path file, String hash, boolean tooLarge) throws Unreadable {
        if (tooLarge) {
            throw new Unreadable("the file is " + settings.sizeLimit());
        }
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(settings.mostBytes());
            if (Hashes.of(bytes).equals(hash)) {
                return bytes;
            }
        } catch (IOException e) {
            if (Files.exists(file)) {
                throw new Unreadable("the file cannot be opened: "
                        + (e instanceof AccessDeniedException ? "permission denied" : e.getMessage()));
            }
        }
        throw new CancellationException("changed since it was listed; the next comparison takes it up");
    }

    /** Unlike the time of modification, a copying tool cannot set this one back. */
    private static Object changeTime(Path file) {
        try {
            return Files.getAttribute(file, "unix:ctime");
        } catch (IOException | UnsupportedOperationException | IllegalArgumentException unknown) {
            return "";
        }
    }

    private static String hash(Path file) {
        try {
            return Hashes.ofFile(file);
        } catch (IOException e) {
            return "unreadable"; // reading it fails too, and lists the reason
        }
    }

    private String pathOf(Path file) {
        return Normalizer.normalize(
                root.relativize(file).toString().replace(File.separatorChar, '/'), Normalizer.Form.NFC);
    }

    private static boolean isHidden(Path file) {
        return FileNames.isIgnored(file.getFileName().toString());
    }
}
