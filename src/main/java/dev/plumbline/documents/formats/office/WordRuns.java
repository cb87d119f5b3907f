package dev.plumbline.documents.formats.office;

import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;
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
    private final List<Node> graphics = new ArrayList<>();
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

    /** The elements that hold its charts and SmartArt. */
    List<Node> graphics() {
        return graphics;
    }

    private void visit(Node node, Node run, String link) {
        switch (node.getLocalName()) {
            case "t" ->
                add(
                        Symbols.shown(
                                Xml.text(node),
                                styles.ofRun(run, paragraph, "rFonts")
                                        .map(fonts -> Xml.attribute(fonts, "ascii"))
                                        .orElse("")),
                        run,
                        link);
            case "sym" -> add(symbol(node), run, link);
            case "oMath" -> add(" " + Xml.formula(node) + " ", run, link);
            case "OLEObject", "control" -> out.remark(OutlineBuilder.EMBEDDED);
            case "docPr" -> picture(node, run, link);
            case "chart", "relIds" -> graphics.add(node.getParentNode());
            case "rt" -> {} // a guide to the pronunciation of the text under it
            case "tab", "ptab" -> add("\t", run, link);
            case "br", "cr" -> add("\n", run, link);
            case "noBreakHyphen" -> add("-", run, link);
            case "instrText" -> field.append(Xml.text(node));
            case "fldChar" -> {
                field.setLength(Xml.attribute(node, "fldCharType").equals("separate") ? field.length() : 0);
                Xml.path(node, "ffData").ifPresent(form -> add(formField(form), run, link));
            }
            case "del", "moveFrom" -> out.remark(OutlineBuilder.TRACKED);
            case "commentReference" -> out.remark(OutlineBuilder.COMMENTS);
            case "footnoteReference" -> note(node, run, document::getFootnoteByID);
            case "endnoteReference" -> note(node, run, document::getEndnoteByID);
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

    private static String symbol(Node symbol) {
        return Symbols.shown(
                Character.toString(Integer.parseInt(Xml.attribute(symbol, "char"), 16)), Xml.attribute(symbol, "font"));
    }

    /** A check box or a drop-down list. The text of a text field follows it as ordinary runs. */
    private static String formField(Node form) {
        return Xml.path(form, "checkBox")
                .map(box -> Symbols.box(Xml.isOn(Xml.path(box, "checked").or(() -> Xml.path(box, "default")))))
                .or(() -> Xml.path(form, "ddList")
                        .flatMap(list -> Xml.within(list, "listEntry")
                                .skip(Math.max(
                                        0,
                                        NumberUtils.toInt(
                                                Xml.value(list, "result"),
                                                NumberUtils.toInt(Xml.value(list, "default")))))
                                .map(entry -> Xml.attribute(entry, "val"))
                                .findFirst()))
                .orElse("");
    }

    private void picture(Node names, Node run, String link) {
        if (Xml.within(names.getParentNode(), "pic").findAny().isPresent()) {
            String description = Xml.attribute(names, "descr").isEmpty()
                    ? Xml.attribute(names, "title")
                    : Xml.attribute(names, "descr");
            boolean isAlone = Xml.within(paragraph, "t").findAny().isEmpty();
            boolean isInCell = "tc".equals(paragraph.getParentNode().getLocalName());
            if (isInCell || !isAlone) {
                text.picture(description, isHidden(run) ? Look.HIDDEN : Look.PLAIN, link);
            }
            if (isInCell && isAlone && !Inline.isIconName(description)) {
                out.remark(OutlineBuilder.ICONS);
            }
        }
    }

    private void add(String letters, Node run, String link) {
        Function<String, Optional<Node>> property = name -> styles.ofRun(run, paragraph, name);
        Predicate<String> isOn = name -> Xml.isOn(property.apply(name));
        Function<String, String> value = name ->
                property.apply(name).map(found -> Xml.attribute(found, "val")).orElse("");
        Look look = isHidden(run) || (value.apply("color").equalsIgnoreCase("FFFFFF") && isOnPaper(run))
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
            isBold &= Xml.isOn(Xml.path(run, "rPr", "b"));
            isFixedWidth &= property.apply("rFonts")
                    .filter(fonts -> WordParagraphs.isFixedWidth(Xml.attribute(fonts, "ascii")))
                    .isPresent();
        }
    }

    private boolean isHidden(Node run) {
        return Xml.isOn(styles.ofRun(run, paragraph, "vanish"));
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

    private void note(Node reference, Node run, IntFunction<@Nullable XWPFAbstractFootnoteEndnote> notes) {
        XWPFAbstractFootnoteEndnote note =
                readsNotes ? notes.apply(Integer.parseInt(Xml.attribute(reference, "id"))) : null;
        if (isHidden(run)) {
            out.remark(OutlineBuilder.HIDDEN);
        } else if (note != null) {
            text.note(note.getParagraphs().stream()
                    .map(each ->
                            new WordRuns(document, styles, out, each.getCTP().getDomNode(), false).text())
                    .collect(joining(" ")));
        }
    }
}
