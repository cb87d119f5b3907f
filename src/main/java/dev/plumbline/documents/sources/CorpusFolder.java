package dev.plumbline.documents.sources;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.access.Visibility;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.db.DataFolder;
import dev.plumbline.documents.formats.FileNames;
import dev.plumbline.documents.formats.outline.Unreadable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Lists what the corpus folder holds. It never writes to the folder. */
@Component
public class CorpusFolder {

    /** A file written this recently could change again without its time changing. */
    private static final Duration UNSETTLED = Duration.ofSeconds(3);

    private static final String UNREADABLE = "unreadable";

    /**
     * The files, by path.
     *
     * @param hashes of the content of those that have any and can be read
     * @param outOfReach the paths under which nothing can be said to be gone, each with the reason; "" is the whole folder
     */
    public record Listing(
            NavigableMap<String, DocumentVersion> files, Map<String, String> hashes, Map<String, String> outOfReach) {
        private Listing() {
            this(new TreeMap<>(), new HashMap<>(), new HashMap<>());
        }

        /** The outermost path out of reach that this one is, or lies in. */
        public Optional<String> outageAround(String path) {
            return Stream.concat(foldersAround(path).stream(), Stream.of(path))
                    .filter(outOfReach::containsKey)
                    .findFirst();
        }
    }

    private record Seen(String stamp, String hash) {}

    private record Visited(Path path, Object identity) {}

    private final Path root;
    private final Path data;
    private final CorpusSettings settings;
    private final VersionIds versions;
    private Map<Path, Seen> seen = Map.of();

    /** For each folder that has held a file since the start, its device and inode at the time. */
    private final Map<String, Object> identities = new HashMap<>();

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

    public Path root() {
        return root;
    }

    /** For "a/b/c.md": "", "a" and "a/b". */
    public static List<String> foldersAround(String path) {
        return IntStream.range(0, path.length())
                .filter(i -> i == 0 || path.charAt(i) == '/')
                .mapToObj(i -> path.substring(0, i))
                .toList();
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

    /**
     * A share that is not mounted leaves an empty folder behind. So an empty folder is out of reach, unless it is the very
     * folder in which files were seen before: then they were deleted.
     */
    public synchronized Listing list() {
        Listing listing = new Listing();
        Map<String, Visited> folders = walk(listing);
        Set<String> filled = listing.files().keySet().stream()
                .flatMap(path -> foldersAround(path).stream())
                .collect(toSet());
        folders.forEach((path, folder) -> {
            if (filled.contains(path)) {
                identities.put(path, folder.identity());
            } else if (!identityOf(folder.path()).equals(identities.get(path))) {
                listing.outOfReach().putIfAbsent(path, "the folder is empty, as it is when a share is not mounted");
            }
        });
        if (!folders.containsKey("")) {
            listing.outOfReach().putIfAbsent("", "it is no longer a folder");
        }
        if (listing.outOfReach().isEmpty()) {
            identities.keySet().retainAll(folders.keySet());
        }
        return listing;
    }

    private static Object identityOf(Path folder) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(folder, BasicFileAttributes.class);
            return requireNonNullElse(attributes.fileKey(), attributes.creationTime()); // Windows has no key
        } catch (IOException gone) {
            return new Object();
        }
    }

    /** Returns the folders, by path, each with the identity that it had before its files were listed. */
    private Map<String, Visited> walk(Listing listing) {
        Map<String, Visited> folders = new HashMap<>();
        Map<Path, Seen> now = new HashMap<>();
        FileVisitor<Path> visitor = new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                if (!folder.equals(root) && (isHidden(folder) || folder.equals(data))) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                folders.put(pathOf(folder), new Visited(folder, identityOf(folder)));
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                if (attributes.isRegularFile() && !isHidden(file) && !file.equals(root)) {
                    add(file, attributes, now, listing);
                } else if (attributes.isSymbolicLink()) {
                    listing.outOfReach().put(pathOf(file), "its link leads nowhere");
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                listing.outOfReach().put(pathOf(file), "it cannot be read (" + explain(failure) + ")");
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
                return failure == null ? FileVisitResult.CONTINUE : visitFileFailed(folder, failure);
            }
        };
        try {
            Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), 64, visitor);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        seen = now;
        return folders;
    }

    /** A file is hashed again only when its size or one of its times has changed. */
    private void add(Path file, BasicFileAttributes attributes, Map<Path, Seen> now, Listing listing) {
        String path = pathOf(file);
        String stamp = attributes.size() + "/" + attributes.lastModifiedTime() + "/" + changeTime(file);
        Seen known = seen.get(file);
        boolean tooLarge = attributes.size() > settings.mostBytes();
        String hash = tooLarge
                ? "too large"
                : known != null && known.stamp().equals(stamp) ? known.hash() : hash(file, listing);
        if (!tooLarge && !hash.equals(UNREADABLE) && attributes.size() > 0) {
            listing.hashes().put(path, hash);
            if (Duration.between(attributes.lastModifiedTime().toInstant(), Instant.now())
                            .abs()
                            .compareTo(UNSETTLED)
                    > 0) {
                now.put(file, new Seen(stamp, hash));
            }
        }
        listing.files()
                .put(
                        path,
                        new DocumentVersion(
                                path,
                                Origin.FOLDER,
                                versions.of(path, Origin.FOLDER, hash),
                                attributes.size(),
                                Visibility.OPEN,
                                "",
                                0,
                                () -> read(file, hash, tooLarge)));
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
            if (hash.equals(UNREADABLE) && Files.exists(file)) {
                throw new Unreadable("the file cannot be opened: " + explain(e));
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

    /** A file that its owner has closed to Plumbline stops answering. One that a fault keeps from being read does not. */
    private String hash(Path file, Listing listing) {
        try {
            return Hashes.ofFile(file);
        } catch (IOException e) {
            if (!(e instanceof AccessDeniedException)) {
                listing.outOfReach().put(pathOf(file), "it cannot be read (" + explain(e) + ")");
            }
            return UNREADABLE; // reading it fails too, and lists the reason
        }
    }

    public static String explain(IOException failure) {
        if (failure instanceof FileSystemException named) { // its message has the file's whole path
            return failure instanceof AccessDeniedException
                    ? "permission denied"
                    : requireNonNullElse(named.getReason(), "it is not there");
        }
        return Problem.rootMessage(failure);
    }

    private String pathOf(Path file) {
        return Normalizer.normalize(
                root.relativize(file).toString().replace(File.separatorChar, '/'), Normalizer.Form.NFC);
    }

    private static boolean isHidden(Path file) {
        return FileNames.isIgnored(file.getFileName().toString());
    }
}
