package dev.plumbline.documents.formats.pdf;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.text.Words;
import java.awt.Rectangle;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.graphics.state.PDGraphicsState;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.pdmodel.interactive.action.PDActionURI;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationLink;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationMarkup;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationStrikeout;
import org.apache.pdfbox.rendering.ImageType;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.apache.pdfbox.text.TextPosition;
import org.jspecify.annotations.Nullable;

/** Which glyphs of one page are hidden, struck out or linked. */
final class PdfLooks {
    private static final float SMALLEST_READABLE = 1.5f;
    private static final int PALE = 235;
    private static final int LEAST_CONTRAST = 24;
    private static final float MOST_DOTS = 2000;

    private final PDDocument document;
    private final int index;
    private final PDPage page;
    private final PDRectangle box;
    private final PdfDrawing drawing;
    private final boolean hasLayers;

    private final List<TextPosition> glyphs = new ArrayList<>();
    private final Set<TextPosition> faint = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<TextPosition> struck = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<PDAnnotationLink> links = new ArrayList<>();
    private int unpainted;
    private @Nullable BufferedImage picture;

    PdfLooks(PDDocument document, int index, PdfDrawing drawing) {
        this.drawing = drawing;
        this.hasLayers = document.getDocumentCatalog().getOCProperties() != null;
        this.document = document;
        this.index = index;
        this.page = document.getPage(index);
        this.box = page.getCropBox();
    }

    static float size(TextPosition glyph) {
        return Math.max(1, Math.abs(glyph.getYScale()) > 1 ? Math.abs(glyph.getYScale()) : glyph.getFontSizeInPt());
    }

    /** Call it for each glyph as it is drawn. */
    void see(TextPosition glyph, int number, PDGraphicsState state, boolean isInLayer) {
        glyphs.add(glyph);

        RenderingMode mode = state.getTextState().getRenderingMode();
        boolean isUnpainted = !mode.isFill() && !mode.isStroke();
        unpainted += isUnpainted ? 1 : 0;
        if (isUnpainted
                || state.getNonStrokeAlphaConstant() < 0.1
                || isPale(state)
                || drawing.mayHide(number)
                || (hasLayers && isInLayer)) {
            faint.add(glyph);
        }
    }

    private static boolean isPale(PDGraphicsState state) {
        try {
            int rgb = state.getNonStrokingColor().toRGB();
            return IntStream.of(0, 8, 16).allMatch(shift -> ((rgb >> shift) & 0xFF) >= PALE);
        } catch (IOException | UnsupportedOperationException aPattern) {
            return true; // the picture of the page decides
        }
    }

    /** Call it when all glyphs are drawn. */
    void finish() throws IOException {
        if (drawing.pictured() > 0
                && (unpainted > 0.9 * glyphs.size() || drawing.hasJpeg2000())) { // the text layer of a scan

            faint.clear();
        }
        for (PDAnnotation annotation : page.getAnnotations()) {
            if (annotation instanceof PDAnnotationLink link && link.getRectangle() != null) {
                links.add(link);
            } else if (annotation instanceof PDAnnotationMarkup
                    && !(annotation instanceof PDAnnotationStrikeout)
                    && annotation.getRectangle() != null) {
                glyphs.stream()
                        .filter(glyph -> annotation
                                .getRectangle()
                                .contains((float) middle(glyph).getX(), (float)
                                        middle(glyph).getY()))
                        .forEach(faint::add);
            } else if (annotation instanceof PDAnnotationStrikeout line && line.getQuadPoints() != null) {
                float[] corners = line.getQuadPoints();
                for (int i = 0; i + 7 < corners.length; i += 8) {
                    Rectangle2D area = new Rectangle2D.Float(corners[i], corners[i + 1], 0, 0);
                    for (int j = i + 2; j < i + 8; j += 2) {
                        area.add(corners[j], corners[j + 1]);
                    }
                    glyphs.stream()
                            .filter(glyph -> area.contains(middle(glyph)))
                            .forEach(struck::add);
                }
            }
        }
        NavigableMap<Double, List<TextPosition>> byHeight = glyphs.stream()
                .filter(glyph -> glyph.getDir() == 0)
                .collect(groupingBy(glyph -> middle(glyph).getY(), TreeMap::new, Collectors.toList()));
        drawing.rules().forEach(rule -> strike(rule, byHeight));
    }

    /** A line that strikes words out ends where they do. A table's border or a chart's grid runs on. */
    private void strike(Rectangle2D rule, NavigableMap<Double, List<TextPosition>> byHeight) {
        List<TextPosition> crossed = byHeight.subMap(rule.getCenterY() - 8, rule.getCenterY() + 8).values().stream()
                .flatMap(List::stream)
                .filter(glyph -> Math.abs(middle(glyph).getY() - rule.getCenterY()) < 0.15 * size(glyph)
                        && middle(glyph).getX() > rule.getMinX()
                        && middle(glyph).getX() < rule.getMaxX())
                .toList();
        if (crossed.stream().mapToDouble(TextPosition::getWidthDirAdj).sum() > 0.7 * rule.getWidth()) {
            struck.addAll(crossed);
        }
    }

    /** The look of each glyph of a run of words. Faint text is hidden where the picture of the page shows nothing in its place. */
    Function<TextPosition, Look> of(List<TextPosition> run) throws IOException {
        List<TextPosition> doubtful = run.stream().filter(faint::contains).toList();
        boolean isBlank = !doubtful.isEmpty() && isBlank(doubtful);
        return glyph -> (isBlank && faint.contains(glyph)) || isOutOfSight(glyph)
                ? Look.HIDDEN
                : struck.contains(glyph) ? Look.STRUCK : Look.PLAIN;
    }

    private boolean isOutOfSight(TextPosition glyph) {
        Point2D middle = middle(glyph);
        return (size(glyph) < SMALLEST_READABLE
                        && glyph.getWidthDirAdj() > 0
                        && glyph.getWidthDirAdj() < SMALLEST_READABLE
                        && !Words.isBlank(glyph.getUnicode()))
                || (glyph.getDir() == 0
                        && page.getRotation() == 0
                        && !box.contains((float) middle.getX(), (float) middle.getY()));
    }

    private boolean isBlank(List<TextPosition> doubtful) throws IOException {
        float scale = Math.min(2, MOST_DOTS / Math.max(box.getWidth(), box.getHeight()));
        if (picture == null) {
            int rotation = page.getRotation();
            page.setRotation(0);
            picture = new PDFRenderer(document).renderImage(index, scale, ImageType.GRAY);
            page.setRotation(rotation);
        }
        int inked = 0;
        for (TextPosition glyph : doubtful) {
            Point2D middle = middle(glyph);
            int reach = Math.max(1, (int) (0.25 * size(glyph) * scale));
            Rectangle area = new Rectangle(
                            (int) ((middle.getX() - box.getLowerLeftX()) * scale) - reach,
                            (int) ((box.getUpperRightY() - middle.getY()) * scale) - reach,
                            2 * reach,
                            2 * reach)
                    .intersection(picture.getRaster().getBounds());
            if (!area.isEmpty()) {
                IntSummaryStatistics greys = IntStream.of(picture.getRaster()
                                .getSamples(area.x, area.y, area.width, area.height, 0, (int[]) null))
                        .summaryStatistics();
                inked += greys.getMax() - greys.getMin() >= LEAST_CONTRAST ? 1 : 0;
            }
        }
        return inked < 0.3 * doubtful.size();
    }

    /** The address that the glyph links to, or empty. */
    String link(TextPosition glyph) {
        Point2D middle = middle(glyph);
        return links.stream()
                .filter(link -> link.getRectangle().contains((float) middle.getX(), (float) middle.getY()))
                .map(link ->
                        link.getAction() instanceof PDActionURI action ? requireNonNullElse(action.getURI(), "") : "")
                .findFirst()
                .orElse("");
    }

    /** In the page's own space. */
    private Point2D middle(TextPosition glyph) {
        double angle = Math.atan2(
                glyph.getTextMatrix().getShearY(), glyph.getTextMatrix().getScaleX());
        double along = glyph.getWidthDirAdj() / 2;
        double up = 0.3 * size(glyph);
        return new Point2D.Double(
                box.getLowerLeftX()
                        + glyph.getTextMatrix().getTranslateX()
                        + along * Math.cos(angle)
                        - up * Math.sin(angle),
                box.getLowerLeftY()
                        + glyph.getTextMatrix().getTranslateY()
                        + along * Math.sin(angle)
                        + up * Math.cos(angle));
    }
}
