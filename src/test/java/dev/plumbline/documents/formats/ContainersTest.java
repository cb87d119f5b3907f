package dev.plumbline.documents.formats;

import static dev.plumbline.documents.formats.Reads.outline;
import static dev.plumbline.documents.formats.Reads.pdf;
import static dev.plumbline.documents.formats.Reads.read;
import static dev.plumbline.documents.formats.Reads.saved;
import static dev.plumbline.documents.formats.Reads.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.Test;

class ContainersTest {
    @Test
    void aListInOnePartOfAnEmailGoesOnInTheNext() throws Exception {
        String mail = """
                From: a@example.org
                Content-Type: multipart/mixed; boundary=a

                --a
                Content-Type: text/plain

                - Tea
                - Milk
                --a
                Content-Type: text/html

                <ul><li>Bread</ul>
                --a--
                """;
        assertThat(String.join(" ", read("a.eml", mail.getBytes(UTF_8)))).contains("Tea", "Milk", "Bread");
    }

    @Test
    void anEmailIsReadOnceWithItsAttachments() throws Exception {
        byte[] mail = """
                From: desk@example.org
                Subject: =?utf-8?q?Caf=C3=A9?=
                Date: Mon, 02 Mar 2026 09:00:00 +0000
                Content-Type: multipart/mixed; boundary=a

                --a
                Content-Type: multipart/alternative; boundary=b

                --b
                Content-Type: text/plain

                It closes at 2 4.
                --b
                Content-Type: text/html

                <p>It closes at <s>2</s> 4.
                --b--
                --a
                Content-Type: application/pdf
                Content-Disposition: attachment; filename=menu.pdf
                Content-Transfer-Encoding: base64

                %s
                --a--
                """.formatted(Base64.getMimeEncoder().encodeToString(saved(pdf("72 600 11 Tea is hot.")::save)))
                .getBytes(UTF_8);
        assertThat(read("a.eml", mail))
                .contains("Café: From: desk@example.org")
                .endsWith("Café: It closes at 4.", "1 Café > menu.pdf: Tea is hot.");
        assertThat(outline("a.eml", mail).date()).isEqualTo("2026-03-02");
    }

    @Test
    void anOutlookMessageIsReadWithItsAttachments() throws Exception {
        try (POIFSFileSystem file = new POIFSFileSystem()) {
            DirectoryEntry attachment = file.createDirectory("__attach_version1.0_#00000000");
            property(file.getRoot(), "0037", "Closing");
            property(file.getRoot(), "1000", "It closes at four.");
            property(attachment, "3707", "menu.txt");
            attachment.createDocument("__substg1.0_37010102", new ByteArrayInputStream("Tea is hot.".getBytes(UTF_8)));
            assertThat(read("a.msg", saved(file::writeFilesystem)))
                    .containsExactly("Closing: It closes at four.", "Closing > menu.txt: Tea is hot.");
        }
    }

    private static void property(DirectoryEntry folder, String id, String text) throws IOException {
        folder.createDocument(
                "__substg1.0_" + id + "001F", new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_16LE)));
    }

    @Test
    void aPageSavedAsMimeIsReadWhateverItsName() throws Exception {
        assertThat(read(
                        "a.doc",
                        "Message-ID: <1@a>\nSubject: Export\nMIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\nContent-Type: text/html\n\n<h1>Tea</h1>It is hot.\n--b--"
                                .getBytes(UTF_8)))
                .containsExactly("Tea: It is hot.");
    }

    @Test
    void anArchiveGivesItsMembersAndNamesThoseLeftOut() throws Exception {
        byte[] archive = zip(
                "hr/tea.md",
                "# Tea\nIt is hot.",
                "__MACOSX/._tea.md",
                "x",
                "tool.exe",
                new byte[] {1, 0, 0, 2},
                "more.zip",
                zip("milk.txt", "It is cold."));
        assertThat(read("a.zip", archive))
                .containsExactly("a > hr/tea.md > Tea: It is hot.", "a > more.zip > milk.txt: It is cold.");
        assertThat(outline("a.zip", archive).remarks())
                .singleElement()
                .asString()
                .startsWith("tool.exe was left out: the format is not supported");
    }

    private static byte[] packedTar(int padding) throws IOException {
        return saved(out -> {
            try (GZIPOutputStream packed = new GZIPOutputStream(out);
                    TarArchiveOutputStream tar = new TarArchiveOutputStream(packed)) {
                TarArchiveEntry entry = new TarArchiveEntry("./tea.txt");
                entry.setSize(10);
                tar.putArchiveEntry(entry);
                tar.write("It is hot.".getBytes(UTF_8));
                tar.closeArchiveEntry();
                tar.finish();
                packed.write(new byte[padding]);
            }
        });
    }

    @Test
    void aPackedTarIsRead() throws Exception {
        assertThat(read("a.tgz", packedTar(0))).containsExactly("a > tea.txt: It is hot.");
    }

    @Test
    void thePaddingOfAPackedTarCountsTowardsTheLimit() throws Exception {
        byte[] padded = packedTar(650_000);
        assertThat(read("a.zip", zip("1.tgz", padded), "max-expanded-size=1MB"))
                .containsExactly("a > 1.tgz > tea.txt: It is hot.");
        assertThatThrownBy(() -> read("a.zip", zip("1.tgz", padded, "2.tgz", padded), "max-expanded-size=1MB"))
                .hasMessageContaining("max-expanded-size");
    }

    @Test
    void archivesWithinArchivesShareTheLimits() throws Exception {
        byte[] large = zip("a.txt", "Tea. ".repeat(130_000));
        assertThat(outline("a.zip", zip("1.zip", large), "max-expanded-size=1MB")
                        .blocks())
                .hasSize(3);
        assertThatThrownBy(() -> read("a.zip", zip("1.zip", large, "2.zip", large), "max-expanded-size=1MB"))
                .hasMessageContaining("max-expanded-size");
        assertThat(outline("a.zip", zip("b.zip", zip("c.zip", zip("d.zip", zip("e.txt", "Tea.")))))
                        .remarks())
                .singleElement()
                .asString()
                .contains("e.txt was left out: it lies within more than the limit of 3");
    }

    @Test
    void aBookIsReadInTheOrderOfItsSpine() throws Exception {
        assertThat(read(
                        "a.epub",
                        zip(
                                "mimetype", "application/epub+zip",
                                "META-INF/container.xml", "<container><rootfile full-path='b/c.opf'/></container>",
                                "b/c.opf",
                                        "<package><dc:title>Drinks</dc:title><item id='m' href='m%201.xhtml'/><item id='t' href='t.xhtml'/><itemref idref='t'/><itemref idref='m'/></package>",
                                "b/m 1.xhtml",
                                        "<html><head><title/></head><body><p>Milk is 2<span class='n'>1</span> euros.</p></body></html>",
                                "b/t.xhtml", "<html><body><p>Tea is hot.</p></body></html>",
                                "b/s.css", ".n { vertical-align: super }")))
                .containsExactly("Drinks: Tea is hot.", "Drinks: Milk is 2 euros.");
    }

    @Test
    void aMemberOfTheCurrentFolderIsNoDotFile() throws Exception {
        assertThat(read("a.zip", zip("./tea.txt", "It is hot.", "./.milk.txt", "It is cold.")))
                .containsExactly("a > tea.txt: It is hot.");
    }
}
