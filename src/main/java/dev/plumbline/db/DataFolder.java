package dev.plumbline.db;

import dev.plumbline.base.Problem;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.springframework.stereotype.Component;

/** The data folder, locked for as long as this process lives. */
@Component
public class DataFolder implements AutoCloseable {
    private final Path root;
    private final FileChannel lockFile;

    public DataFolder(DataSettings settings) {
        root = Path.of(settings.dir()).toAbsolutePath().normalize();
        try {
            // Only its owner may read it, since it holds every group's documents.
            if (root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.createDirectories(
                        root, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            } else {
                Files.createDirectories(root);
            }
            lockFile = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lockFile.tryLock() == null) {
                lockFile.close();
                throw inUse();
            }
        } catch (OverlappingFileLockException e) {
            throw inUse();
        } catch (IOException e) {
            String why = e instanceof FileAlreadyExistsException
                    ? "it is a file"
                    : e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw Problem.setup(
                    "The data folder " + root + " cannot be written (" + why + "). Choose another with --data.");
        }
    }

    public Path root() {
        return root;
    }

    private Problem inUse() {
        return Problem.setup("Another Plumbline is using the data folder " + root
                + ". Stop it, or choose another folder with --data.");
    }

    @Override
    public void close() throws IOException {
        lockFile.close();
    }
}
