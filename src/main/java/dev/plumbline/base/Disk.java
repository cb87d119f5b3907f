package dev.plumbline.base;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.springframework.util.FileSystemUtils;

/** Reads and writes the files that a user names, with failures put in their words. */
public final class Disk {
    private Disk() {}

    /** The name "-" is standard input. */
    public static byte[] read(Path file) {
        try {
            return file.toString().equals("-") ? System.in.readAllBytes() : Files.readAllBytes(file);
        } catch (IOException e) {
            throw Problem.invalid(file + " cannot be read: " + why(e) + ".");
        }
    }

    /** Replaces the file whole, so that an interrupted write leaves the old one. */
    public static void write(Path file, String text) {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            Path part = Files.write(file.resolveSibling(file.getFileName() + ".part"), text.getBytes(UTF_8));
            Files.move(part, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    public static void append(Path file, String text) {
        try {
            Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
            Files.write(file, text.getBytes(UTF_8), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw unwritable(file, e);
        }
    }

    public static void delete(Path path) {
        try {
            FileSystemUtils.deleteRecursively(path);
        } catch (IOException e) {
            throw unwritable(path, e);
        }
    }

    private static Problem unwritable(Path file, IOException failure) {
        return Problem.invalid(file + " cannot be written: " + why(failure) + ".");
    }

    private static String why(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file";
        }
        if (failure instanceof FileAlreadyExistsException) {
            return failure.getMessage() + " is a file, not a folder";
        }
        return failure instanceof AccessDeniedException ? "permission denied" : Problem.rootMessage(failure);
    }
}
