package dev.plumbline.documents.formats.office;

import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Grid;
import dev.plumbline.documents.formats.outline.MergedCells;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.tika.parser.microsoft.ooxml.XWPFListManager;
import org.w3c.dom.Node;

/** Reads DOCX with POI directly, since Tika's XHTML loses merged cells and raised text. The format has no fixed pages. */
public final class WordReader {
    private final XWPFDocument document;
    private final OutlineBuilder out;
    private final WordStyles styles;
    private final XWPFListManager lists;
    private final WordParagraphs paragraphs;

    private WordReader(XWPFDocument document, OutlineBuilder out) {
        this.document = document;
        this.out = out;
        this.styles = new WordStyles(document);
        this.lists = new XWPFListManager(document.getNumbering());
        this.paragraphs = new WordParagraphs(out);
    }

    public static void read(byte[] bytes, OutlineBuilder out) throws IOException {
        try (XWPFDocument document = new XWPFDocument(new ByteArrayInputStream(bytes))) {
            WordReader reader = new WordReader(document, out);
            reader.block(document.getDocument().getBody().getDomNode());
            reader.paragraphs.end();
            out.date(document.getProperties().getCoreProperties().getModified());
        }
    }

    private void block(Node node) {
        switch (node.getLocalName()) {
            case "p" -> {
                WordRuns runs = new WordRuns(document, styles, out, node, true);
                paragraphs.add(paragraph(node, runs));
                runs.boxes().forEach(this::block);
            }
            case "tbl" -> table(node);
            case "sdt" -> {
                if (!Xml.value(node, "sdtPr", "docPartObj", "docPartGallery").equals("Table of Contents")) {
                    Xml.path(node, "sdtContent").ifPresent(this::block);
                }
            }
            case "altChunk" -> out.remark("a file embedded in it was left out");
            default -> Xml.children(node).forEach(this::block);
        }
    }

    /** Call it once for each paragraph, in order, since it counts the items of lists. */
    private WordParagraphs.Paragraph paragraph(Node node, WordRuns runs) {
        int list = listProperty(node, "numId");
        int depth = listProperty(node, "ilvl");
        boolean isListed = list > 0 && Xml.path(node, "pPr", "rPr", "del").isEmpty();
        return runs.paragraph(
                styles.name(node),
                isListed ? depth : -1,
                isListed ? lists.getFormattedNumber(BigInteger.valueOf(list), depth) : "");
    }

    private int listProperty(Node paragraph, String name) {
        return styles.ofParagraph(paragraph, "numPr", name)
                .map(found -> number(Xml.attribute(found, "val"), 0))
                .orElse(0);
    }

    private void table(Node table) {
        paragraphs.end();
        MergedCells cells = new MergedCells();
        List<Node> rows = within(table, "tr")
                .filter(row -> Xml.path(row, "trPr", "del").isEmpty())
                .toList();
        for (Node row : rows) {
            cells.startRow();
            int skipped = number(Xml.value(row, "trPr", "gridBefore"), 0);
            if (skipped > 0) {
                cells.add("", 1, skipped);
            }
            within(row, "tc").forEach(cell -> {
                int width = number(Xml.value(cell, "tcPr", "gridSpan"), 1);
                if (Xml.path(cell, "tcPr", "vMerge")
                        .filter(merge -> !Xml.attribute(merge, "val").equals("restart"))
                        .isPresent()) {
                    cells.addAbove(width);
                } else {
                    cells.add(text(cell), 1, width);
                }
            });
        }
        boolean isMarked =
                !rows.isEmpty() && Xml.path(rows.get(0), "trPr", "tblHeader").isPresent();
        cells.addTo(out, isMarked ? Grid.Header.FIRST_ROW : Grid.Header.UNKNOWN, null);
    }

    private String text(Node cell) {
        return within(cell, "p")
                .map(node -> {
                    WordRuns runs = new WordRuns(document, styles, out, node, true);
                    WordParagraphs.Paragraph paragraph = paragraph(node, runs);
                    return (paragraph.number().matches(".*\\d.*") ? paragraph.number() + " " : "") + paragraph.text()
                            + " " + runs.boxes().stream().map(this::text).collect(joining(" "));
                })
                .collect(joining(" "));
    }

    /** The outermost elements of this name, through content controls and other wrappers. */
    private static Stream<Node> within(Node parent, String name) {
        return Xml.children(parent).stream()
                .flatMap(child -> child.getLocalName().equals(name) ? Stream.of(child) : within(child, name));
    }

    private static int number(String text, int otherwise) {
        return text.matches("\\d{1,8}") ? Integer.parseInt(text) : otherwise;
    }
}
