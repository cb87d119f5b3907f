package dev.plumbline.documents.formats.pdf;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Formula;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import dev.plumbline.text.Words;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationFileAttachment;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationFreeText;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationMarkup;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationRubberStamp;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDButton;
import org.apache.pdfbox.pdmodel.interactive.form.PDChoice;
import org.apache.pdfbox.pdmodel.interactive.form.PDField;
import org.apache.pdfbox.pdmodel.interactive.form.PDTextField;

/** Sets among a page's lines what stands on it without being drawn with them: filled-in fields, check boxes, typed notes, fractions and turned column names. */
final class PdfInsets {
    private static final int LONGEST_COLUMN_NAME = 8;
    private static final int WIDEST_FRACTION = 200;

    /** What each field's box shows. */
    private final IdentityHashMap<COSDictionary, String> shown = new IdentityHashMap<>();

    private final OutlineBuilder out;

    PdfInsets(PDDocument document, OutlineBuilder out) {
        this.out = out;
        PDAcroForm form = document.getDocumentCatalog().getAcroForm(null);
        if (form != null) {
            form.getFieldTree()
                    .forEach(field ->
                            field.getWidgets().forEach(box -> shown.put(box.getCOSObject(), shownIn(box, field))));
            if (form.xfaIsDynamic()) {
                out.remark("it is a form that only Adobe Reader can show; print it to a new PDF");
            }
        }
    }

    private static String shownIn(PDAnnotationWidget box, PDField field) {
        if (field instanceof PDButton button) {
            return button.isPushButton()
                    ? ""
                    : Symbols.box(!COSName.Off.getName()
                            .equals(
                                    box.getAppearanceState() == null
                                            ? button.getValue()
                                            : box.getAppearanceState().getName()));
        }
        if (field instanceof PDChoice choice) {
            return choice.getValue().stream()
                    .map(value -> choice.getOptionsExportValues().contains(value)
                            ? choice.getOptionsDisplayValues()
                                    .get(choice.getOptionsExportValues().indexOf(value))
                            : value)
                    .collect(joining(", "));
        }
        return field instanceof PDTextField text && !text.isPassword() ? text.getValue() : "";
    }

    /** The page is held so that most of its text is upright. */
    List<Line> setAmong(List<Line> drawn, PdfDrawing drawing, PDPage page) throws IOException {
        int turn = usualTurn(drawn, page.getRotation());
        PDRectangle box = page.getCropBox();
        List<Line> lines = new ArrayList<>();
        List<Line> names = drawn.stream()
                .filter(line -> isColumnName(line, turn, drawn, box))
                .toList();
        drawn.stream().filter(line -> !names.contains(line)).forEach(lines::add);
        names.forEach(name -> set(name.text(), turned(area(name), name.turn(), turn, box), turn, lines));
        drawing.rules().forEach(rule -> setFraction(onPage(rule, turn, box), turn, lines));
        drawing.checkBoxes().forEach((square, isTicked) -> {
            Rectangle2D area = onPage(square, turn, box);
            if (lines.stream()
                    .anyMatch(line -> isBeside(line, area, turn)
                            && line.cells().stream()
                                    .anyMatch(cell -> cell.left > area.getCenterX()
                                            && cell.left < area.getMaxX() + 2 * area.getWidth()))) {
                set(Symbols.box(isTicked), area, turn, lines);
            }
        });
        for (PDAnnotation note : page.getAnnotations()) {
            String text = note instanceof PDAnnotationFreeText
                    ? requireNonNullElse(note.getContents(), "")
                    : shown.getOrDefault(note.getCOSObject(), "");
            PDRectangle place = note.getRectangle();
            if (note.isHidden() || note.isNoView() || place == null) {
                if (!text.isBlank()) {
                    out.remark(OutlineBuilder.HIDDEN);
                }
            } else if (!text.isBlank()) {
                float firstLine = Math.min(place.getHeight(), 20);
                set(
                        text,
                        onPage(
                                new Rectangle2D.Float(
                                        place.getLowerLeftX(),
                                        place.getUpperRightY() - firstLine,
                                        place.getWidth(),
                                        firstLine),
                                turn,
                                box),
                        turn,
                        lines);
            } else if (note instanceof PDAnnotationRubberStamp) {
                out.remark("stamps were not read");
            } else if (note instanceof PDAnnotationMarkup
                    && !(note instanceof PDAnnotationFileAttachment)
                    && !requireNonNullElse(note.getContents(), "").isBlank()) {
                out.remark(OutlineBuilder.COMMENTS);
            }
        }
        return lines;
    }

    /** A fraction is a short rule that is just as wide as the lone text above it or below it. */
    private static void setFraction(Rectangle2D rule, int turn, List<Line> lines) {
        List<Line> parts = rule.getWidth() > WIDEST_FRACTION
                ? List.of()
                : lines.stream()
                        .filter(line -> line.turn() == turn
                                && line.cells().size() == 1
                                && line.cells().get(0).left > rule.getX() - 1
                                && line.last().right < rule.getMaxX() + 1
                                && line.y() > rule.getY() - 0.7 * line.size()
                                && line.y() < rule.getY() + 1.3 * line.size())
                        .sorted(Comparator.comparingDouble(Line::y))
                        .toList();
        if (parts.size() == 2
                && parts.get(0).y() < rule.getY()
                && parts.get(1).y() > rule.getY()
                && parts.stream().anyMatch(line -> area(line).getWidth() > rule.getWidth() - 3)
                && Math.abs(area(parts.get(0)).getCenterX() - area(parts.get(1)).getCenterX()) < 1
                && lines.stream().anyMatch(line -> !parts.contains(line) && isBeside(line, rule, turn))) {
            lines.removeAll(parts);
            set(Formula.fraction(parts.get(0).text(), parts.get(1).text()), rule, turn, lines);
        }
    }

    private static boolean isBeside(Line line, Rectangle2D area, int turn) {
        return line.turn() == turn && line.y() > area.getY() && line.y() - 0.7 * line.size() < area.getMaxY();
    }

    /** From the page's own space, where y runs up, to that of its lines. */
    private static Rectangle2D onPage(Rectangle2D area, int turn, PDRectangle box) {
        return turned(
                new Rectangle2D.Double(
                        area.getX() - box.getLowerLeftX(),
                        box.getUpperRightY() - area.getMaxY(),
                        area.getWidth(),
                        area.getHeight()),
                0,
                turn,
                box);
    }

    static int usualTurn(List<Line> lines, int otherwise) {
        return lines.stream()
                .collect(groupingBy(
                        Line::turn, Collectors.summingInt(line -> line.text().length())))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(otherwise);
    }

    /** A few turned words above a cell of a row. A note down the margin has no cell under it. */
    private static boolean isColumnName(Line line, int turn, List<Line> lines, PDRectangle box) {
        if (line.turn() == turn || Words.count(line.text()) > LONGEST_COLUMN_NAME) {
            return false;
        }
        Rectangle2D area = turned(area(line), line.turn(), turn, box);
        return lines.stream()
                .filter(row -> row.turn() == turn
                        && row.cells().size() > 1
                        && row.y() > area.getMaxY()
                        && row.y() < area.getMaxY() + 8 * row.size())
                .anyMatch(row ->
                        row.cells().get(0).left < area.getX() && area.getX() < row.last().right + 4 * row.size());
    }

    static Rectangle2D area(Line line) {
        return new Rectangle2D.Float(
                line.cells().get(0).left,
                line.y() - line.size(),
                line.last().right - line.cells().get(0).left,
                line.size());
    }

    /** An area of the page as it is held for one direction of text, as it lies when the page is held for another. */
    private static Rectangle2D turned(Rectangle2D area, int from, int to, PDRectangle box) {
        Rectangle2D result = area;
        for (int turn = from; turn % 360 != to % 360; turn += 90) {
            double height = turn % 180 == 0 ? box.getHeight() : box.getWidth();
            result = new Rectangle2D.Double(
                    height - result.getMaxY(), result.getX(), result.getHeight(), result.getWidth());
        }
        return result;
    }

    /** As a cell of the line that stands beside the area, or else as a line under the nearest one above it. */
    private static void set(String text, Rectangle2D area, int turn, List<Line> lines) {
        Optional<Line> beside = lines.stream()
                .filter(line -> isBeside(line, area, turn))
                .min(Comparator.comparingDouble(line -> Math.abs(line.y() - area.getMaxY())));
        Cell cell = Cell.of(text, (float) area.getX(), (float) area.getMaxX());
        if (beside.isPresent()) {
            join(cell, beside.get().cells());
            return;
        }
        Optional<Line> above = lines.stream()
                .filter(line -> line.turn() == turn && line.y() <= area.getY())
                .max(Comparator.comparingDouble(Line::y));
        float size = above.map(Line::size).map(other -> Math.min(other, 10)).orElse(10f);
        lines.add(
                above.map(line -> lines.indexOf(line) + 1).orElse(0),
                new Line(new ArrayList<>(List.of(cell)), (float) area.getMaxY(), 0.5f, size, false, false, turn));
    }

    /** A box is one cell with the words after it, and a value with a label that ends in a colon. */
    private static void join(Cell cell, List<Cell> cells) {
        int at = (int) cells.stream().filter(other -> other.left < cell.left).count();
        boolean isBox = cell.text().equals(Symbols.TICKED) || cell.text().equals(Symbols.UNTICKED);
        if (isBox && at < cells.size() && cells.get(at).left - cell.right < 2 * (cell.right - cell.left)) {
            cells.set(at, Cell.of(cell.text() + " " + cells.get(at).text(), cell.left, cells.get(at).right));
        } else if (at > 0 && cells.get(at - 1).text().matches(".*[:：][ _]*")) {
            cells.set(
                    at - 1,
                    Cell.of(
                            cells.get(at - 1).text().replaceFirst("[ _]*$", " ") + cell.text(),
                            cells.get(at - 1).left,
                            cell.right));
        } else {
            cells.add(at, cell);
        }
    }
}
