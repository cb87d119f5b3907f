package dev.plumbline.documents.formats.office;

import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Grid;
import dev.plumbline.documents.formats.outline.MergedCells;
import dev.plumbline.documents.formats.outline.Outline;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Unreadable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.tika.parser.microsoft.ooxml.XWPFListManager;
import org.w3c.dom.Node;

/** Reads DOCX with POI directly, since Tika's XHTML loses merged cells and raised text. The format has no fixed pages. */
public final class WordReader {
    /** Reads a file of any format that stands in the document as a part of its text. */
    public interface Parts {
        Outline read(String name, byte[] bytes) throws Unreadable;
    }

    private final Parts parts;
    private final List<Node> graphicsInTable = new ArrayList<>();
    private final XWPFDocument document;
    private final OutlineBuilder out;
    private final WordStyles styles;
    private final XWPFListManager lists;
    private final WordParagraphs paragraphs;

    private WordReader(XWPFDocument document, Parts parts, OutlineBuilder out) {
        this.parts = parts;
        this.document = document;
        this.out = out;
        this.styles = new WordStyles(document);
        this.lists = new XWPFListManager(document.getNumbering());
        this.paragraphs = new WordParagraphs(out);
    }

    public static void read(byte[] bytes, Parts parts, OutlineBuilder out) throws IOException {
        try (XWPFDocument document = new XWPFDocument(new ByteArrayInputStream(bytes))) {
            WordReader reader = new WordReader(document, parts, out);
            reader.block(document.getDocument().getBody().getDomNode());
            reader.paragraphs.end();
            Stream.concat(document.getHeaderList().stream(), document.getFooterList().stream())
                    .forEach(margin -> out.margin(margin.getText()));
            out.date(document.getProperties().getCoreProperties().getModified());
        }
    }

    private void block(Node node) {
        switch (node.getLocalName()) {
            case "p" -> {
                WordRuns runs = new WordRuns(document, styles, out, node, true);
                paragraphs.add(paragraph(node, runs));
                runs.boxes().forEach(this::block);
                runs.graphics().forEach(this::graphic);
            }
            case "tbl" -> table(node);
            case "sdt" -> {
                if (!Xml.value(node, "sdtPr", "docPartObj", "docPartGallery").equals("Table of Contents")) {
                    Xml.path(node, "sdtContent").ifPresent(this::block);
                }
            }
            case "altChunk" ->
                Xml.related(document.getPackagePart(), Xml.attribute(node, "id"))
                        .ifPresent(this::include);
            case "oMath" -> out.paragraph(Xml.formula(node), null);
            default -> Xml.children(node).forEach(this::block);
        }
    }

    private void graphic(Node holder) {
        paragraphs.end();
        Graphics.read(holder, document.getPackagePart(), null, out);
    }

    private void include(PackagePart part) {
        paragraphs.end();
        try (InputStream in = part.getInputStream()) {
            out.include(parts.read(part.getPartName().getName().replaceFirst("\\.dat$", ""), in.readAllBytes()));
        } catch (Unreadable | IOException e) {
            out.remark("a part of its text was left out: " + e.getMessage());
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
        List<Node> rows = Xml.within(table, "tr")
                .filter(row -> Xml.path(row, "trPr", "del").isEmpty())
                .toList();
        for (Node row : rows) {
            cells.startRow();
            int skipped = number(Xml.value(row, "trPr", "gridBefore"), 0);
            if (skipped > 0) {
                cells.add("", 1, skipped);
            }
            Xml.within(row, "tc").forEach(cell -> {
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
        graphicsInTable.forEach(this::graphic);
        graphicsInTable.clear();
        Xml.within(table, "altChunk").forEach(this::block);
    }

    private String text(Node cell) {
        return Xml.within(cell, "p")
                .map(node -> {
                    WordRuns runs = new WordRuns(document, styles, out, node, true);
                    WordParagraphs.Paragraph paragraph = paragraph(node, runs);
                    graphicsInTable.addAll(runs.graphics());
                    return (paragraph.number().matches(".*\\d.*") ? paragraph.number() + " " : "") + paragraph.text()
                            + " " + runs.boxes().stream().map(this::text).collect(joining(" "));
                })
                .collect(joining(" "));
    }

    private static int number(String text, int otherwise) {
        return text.matches("\\d{1,8}") ? Integer.parseInt(text) : otherwise;
    }
}
