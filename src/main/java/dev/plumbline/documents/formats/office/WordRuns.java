package dev.plumbline.documents.formats.office;

import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.xwpf.usermodel.XWPFAbstractFootnoteEndnote;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFHyperlink;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Node;

/** The text of one paragraph of a DOCX file, as Word shows it with all tracked changes accepted. */
final class WordRuns {
    private static final Pattern FIELD_LINK = Pattern.compile("HYPERLINK\\s+\"([^\"]+)\"");

    private final XWPFDocument document;
    private final WordStyles styles;
    private final OutlineBuilder out;
    private final Node paragraph;
    private final Inline text;
    private final StringBuilder typed = new StringBuilder();
    private final StringBuilder field = new StringBuilder();
    private final List<Node> boxes = new ArrayList<>();
    private final boolean readsNotes;
    private boolean isBold = true;
    private boolean isFixedWidth = true;

    WordRuns(XWPFDocument document, WordStyles styles, OutlineBuilder out, Node paragraph, boolean readsNotes) {
        this.document = document;
        this.styles = styles;
        this.out = out;
        this.paragraph = paragraph;
        this.readsNotes = readsNotes;
        this.text = new Inline(out);
        Xml.children(paragraph).forEach(child -> visit(child, paragraph, ""));
    }

    static String linkIn(CharSequence field) {
        Matcher link = FIELD_LINK.matcher(field);
        return link.find() ? link.group(1) : "";
    }

    WordParagraphs.Paragraph paragraph(String style, int depth, String number) {
        return new WordParagraphs.Paragraph(
                text.take(), typed.toString(), style, depth, number, isBold, isFixedWidth && !typed.isEmpty());
    }

    String text() {
        return text.take();
    }

    /** The contents of the text boxes that are anchored in the paragraph. */
    List<Node> boxes() {
        return boxes;
    }

    private void visit(Node node, Node run, String link) {
        switch (node.getLocalName()) {
            case "t" -> add(Xml.text(node), run, link);
            case "tab" -> add("\t", run, link);
            case "br", "cr" -> add("\n", run, link);
            case "noBreakHyphen" -> add("-", run, link);
            case "instrText" -> field.append(Xml.text(node));
            case "fldChar" ->
                field.setLength(Xml.attribute(node, "fldCharType").equals("separate") ? field.length() : 0);
            case "del", "moveFrom" -> out.remark("tracked changes were read as if accepted");
            case "commentReference" -> out.remark("comments were left out");
            case "footnoteReference" -> note(node, document::getFootnoteByID);
            case "endnoteReference" -> note(node, document::getEndnoteByID);
            case "txbxContent" -> boxes.add(node);
            case "pPr", "rPr", "sdtPr", "Fallback" -> {} // a fallback repeats the drawing before it
            case "hyperlink" -> {
                XWPFHyperlink target = document.getHyperlinkByID(Xml.attribute(node, "id"));
                Xml.children(node).forEach(child -> visit(child, run, target == null ? "" : target.getURL()));
            }
            case "fldSimple" ->
                Xml.children(node).forEach(child -> visit(child, run, linkIn(Xml.attribute(node, "instr"))));
            default ->
                Xml.children(node)
                        .forEach(child -> visit(child, node.getLocalName().equals("r") ? node : run, link));
        }
    }

    private void add(String letters, Node run, String link) {
        Function<String, Optional<Node>> property = name -> styles.ofRun(run, paragraph, name);
        Predicate<String> isOn = name -> property.apply(name)
                .filter(on -> !Xml.attribute(on, "val").matches("0|false|off"))
                .isPresent();
        Function<String, String> value = name ->
                property.apply(name).map(found -> Xml.attribute(found, "val")).orElse("");
        Look look = isOn.test("vanish") || (value.apply("color").equalsIgnoreCase("FFFFFF") && isOnPaper(run))
                ? Look.HIDDEN
                : isOn.test("strike") || isOn.test("dstrike")
                        ? Look.STRUCK
                        : value.apply("vertAlign").equals("superscript")
                                        || value.apply("position").matches("[4-9]|[1-9]\\d")
                                ? Look.RAISED
                                : value.apply("vertAlign").equals("subscript") ? Look.LOWERED : Look.PLAIN;
        text.add(letters, look, link.isEmpty() ? linkIn(field) : link);
        if (look.isShown()) {
            typed.append(letters);
        }
        if (look.isShown() && !letters.isBlank()) {
            isBold &= Xml.path(run, "rPr", "b")
                    .filter(on -> !Xml.attribute(on, "val").matches("0|false|off"))
                    .isPresent();
            isFixedWidth &= property.apply("rFonts")
                    .filter(fonts -> WordParagraphs.isFixedWidth(Xml.attribute(fonts, "ascii")))
                    .isPresent();
        }
    }

    /** True when nothing can give the run a background: no shading, and no table, box or drawing. */
    private boolean isOnPaper(Node run) {
        return "body".equals(paragraph.getParentNode().getLocalName())
                && Xml.path(paragraph.getParentNode().getParentNode(), "background")
                        .isEmpty()
                && Xml.children(paragraph).stream()
                        .noneMatch(each -> Xml.path(each, "drawing")
                                .or(() -> Xml.path(each, "AlternateContent"))
                                .isPresent())
                && styles.ofRun(run, paragraph, "shd")
                        .or(() -> styles.ofRun(run, paragraph, "highlight"))
                        .or(() -> styles.ofParagraph(paragraph, "shd"))
                        .isEmpty();
    }

    private void note(Node reference, IntFunction<@Nullable XWPFAbstractFootnoteEndnote> notes) {
        XWPFAbstractFootnoteEndnote note =
                readsNotes ? notes.apply(Integer.parseInt(Xml.attribute(reference, "id"))) : null;
        if (note != null) {
            text.note(note.getParagraphs().stream()
                    .map(each ->
                            new WordRuns(document, styles, out, each.getCTP().getDomNode(), false).text())
                    .collect(joining(" ")));
        }
    }
}
