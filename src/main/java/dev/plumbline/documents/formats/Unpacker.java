package dev.plumbline.documents.formats;

import dev.plumbline.documents.formats.outline.Unreadable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.CompressorException;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.springframework.util.unit.DataSize;

/** Unpacks one file and all the files inside it, within one limit. It counts what really comes out, since the sizes that an archive declares can be false. */
final class Unpacker {
    static final int MOST_MEMBERS = 10_000;

    private final DataSize limit;
    private long bytesLeft;
    private int membersLeft = MOST_MEMBERS;

    Unpacker(DataSize limit) {
        this.limit = limit;
        this.bytesLeft = Math.min(limit.toBytes(), 1 << 30);
    }

    Map<String, byte[]> zip(byte[] bytes) throws IOException, Unreadable {
        Map<String, byte[]> members = new LinkedHashMap<>();
        try (ZipFile zip = ZipFile.builder().setByteArray(bytes).get()) {
            for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
                if (entry.getGeneralPurposeBit().usesEncryption()) {
                    throw Unreadable.locked();
                }
                if (!entry.isDirectory() && !entry.isUnixSymlink()) {
                    try (InputStream in = zip.getInputStream(entry)) {
                        members.put(nameOf(entry), take(in));
                    }
                }
            }
        }
        return members;
    }

    /** The members of a TAR file are not packed, so they take nothing from the limit on size. */
    Map<String, byte[]> tar(byte[] bytes) throws IOException, Unreadable {
        Map<String, byte[]> members = new LinkedHashMap<>();
        long before = bytesLeft;
        bytesLeft += bytes.length;
        try (TarArchiveInputStream tar = new TarArchiveInputStream(new ByteArrayInputStream(bytes))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (entry.isFile() && !entry.isSymbolicLink() && !entry.isLink()) {
                    members.put(nameOf(entry), take(tar));
                }
            }
        } finally {
            bytesLeft = Math.min(bytesLeft, before); // its headers and padding earn no room for other files
        }
        return members;
    }

    /** Without any "./", which would be taken for a dot file. */
    private static String nameOf(ArchiveEntry entry) {
        return entry.getName().replaceAll("(?<![^/])\\./", "");
    }

    byte[] decompressed(byte[] bytes) throws IOException, CompressorException, Unreadable {
        try (InputStream in =
                new CompressorStreamFactory(true).createCompressorInputStream(new ByteArrayInputStream(bytes))) {
            return take(in);
        }
    }

    /** Once true, the whole file is refused, and not only the member that was being unpacked. */
    boolean isSpent() {
        return bytesLeft < 0 || membersLeft < 0;
    }

    byte[] take(InputStream in) throws IOException, Unreadable {
        if (--membersLeft < 0) {
            throw new Unreadable(
                    "the file holds more than the limit of " + MOST_MEMBERS + " files; unpack it into the folder");
        }
        byte[] bytes = in.readNBytes((int) Math.min(bytesLeft + 1, 1 << 30));
        bytesLeft -= bytes.length;
        if (bytesLeft < 0) {
            throw new Unreadable("the file expands to more than the limit of " + limit.toMegabytes()
                    + " MB (plumbline.corpus.max-expanded-size)");
        }
        return bytes;
    }
}
