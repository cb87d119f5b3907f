package dev.plumbline.documents.formats.pdf;

import static java.util.stream.Collectors.toMap;

import java.awt.geom.GeneralPath;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pdfbox.contentstream.PDFGraphicsStreamEngine;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.graphics.blend.BlendMode;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;
import org.apache.pdfbox.pdmodel.graphics.state.PDGraphicsState;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;

/** What a page draws beside its text: rules, filled boxes and pictures. All is in the page's own space, where y runs up. Glyphs go by their number in the order of drawing. */
final class PdfDrawing extends PDFGraphicsStreamEngine {
    private static final double THICKEST = 2;
    private static final double SMALLEST_CHECK_BOX = 6;
    private static final double LARGEST_CHECK_BOX = 18;
    private static final int WHITE = 0xFFFFFF;
    private static final int CURVES_OF_A_TEXT = 400;

    private final List<Rectangle2D> path = new ArrayList<>();
    private final List<Rectangle2D> rules = new ArrayList<>();
    private final GeneralPath outline = new GeneralPath();
    private Point2D at = new Point2D.Float();
    private final List<Point2D> glyphs = new ArrayList<>();
    private final BitSet covered = new BitSet();
    private final BitSet stencils = new BitSet();
    private final BitSet doubtful = new BitSet();
    private final Map<Integer, List<Rectangle2D>> boxesByColour = new HashMap<>();
    private boolean isOneBox;
    private final List<Rectangle2D> squares = new ArrayList<>();
    private final List<Rectangle2D> smallMarks = new ArrayList<>();
    private int curves;
    private double pictured;
    private boolean hasJpeg2000;

    private PdfDrawing(PDPage page) {
        super(page);
    }

    static PdfDrawing of(PDPage page) throws IOException {
        PdfDrawing drawing = new PdfDrawing(page);
        drawing.processPage(page);
        return drawing;
    }

    /** The thin level lines, one of which may strike a word out. */
    List<Rectangle2D> rules() {
        return rules;
    }

    /** Each small empty square, and whether a mark is drawn in it. One with a glyph in it needs no reading. */
    Map<Rectangle2D, Boolean> checkBoxes() {
        return squares.stream()
                .filter(square -> glyphs.stream().noneMatch(square::contains))
                .collect(toMap(
                        square -> square,
                        square -> smallMarks.stream()
                                .anyMatch(mark -> square.contains(mark.getCenterX(), mark.getCenterY())),
                        Boolean::logicalOr,
                        LinkedHashMap::new));
    }

    /** True when an opaque box was drawn over the glyph. */
    boolean covers(int glyph) {
        return covered.get(glyph) && !stencils.get(glyph);
    }

    /** True when the glyph lies on a box of its own colour, under a picture, or outside the area that is painted. */
    boolean mayHide(int glyph) {
        return doubtful.get(glyph);
    }

    /** The share of the page that its pictures take. */
    double pictured() {
        return pictured
                / (getPage().getCropBox().getWidth() * getPage().getCropBox().getHeight());
    }

    /** True with as many curves as a few lines of text have, once they are turned into outlines. */
    boolean mayHaveOutlinedText() {
        return curves > CURVES_OF_A_TEXT;
    }

    /** PDFBox has no decoder for such pictures, and draws nothing in their place. */
    boolean hasJpeg2000() {
        return hasJpeg2000;
    }

    @Override
    protected void showGlyph(Matrix place, PDFont font, int code, Vector advance) {
        Point2D middle = place.transformPoint(advance.getX() / 2, 0.3f);
        doubtful.set(
                glyphs.size(),
                !isPainted(middle)
                        || boxesByColour.getOrDefault(colour(), List.of()).stream()
                                .anyMatch(box -> box.contains(middle)));
        glyphs.add(middle);
        // Such a glyph is shown by what is painted over it.
        stencils.set(
                glyphs.size() - 1,
                getGraphicsState().getTextState().getRenderingMode().isClip());
    }

    private boolean isPainted(Point2D point) {
        return getGraphicsState().getCurrentClippingPaths().stream().allMatch(clip -> clip.contains(point));
    }

    /** -1 for a pattern. */
    private int colour() {
        try {
            return getGraphicsState().getNonStrokingColor().toRGB();
        } catch (IOException | UnsupportedOperationException aPattern) {
            return -1;
        }
    }

    private void mark(BitSet marks, Rectangle2D area) {
        IntStream.range(0, glyphs.size())
                .filter(i -> area.contains(glyphs.get(i)) && isPainted(glyphs.get(i)))
                .forEach(marks::set);
    }

    private Rectangle2D bounds() {
        return path.stream().reduce(Rectangle2D::createUnion).orElse(new Rectangle2D.Double());
    }

    private void add(Point2D from, Point2D to) {
        Rectangle2D box = new Rectangle2D.Double();
        box.setFrameFromDiagonal(from, to);
        path.add(box);
        isOneBox = false;
    }

    @Override
    public void appendRectangle(Point2D first, Point2D second, Point2D third, Point2D fourth) {
        add(first, third);
        outline.moveTo(first.getX(), first.getY());
        Stream.of(second, third, fourth).forEach(corner -> outline.lineTo(corner.getX(), corner.getY()));
        outline.closePath();
        isOneBox = path.size() == 1 && (first.getX() == second.getX() || first.getY() == second.getY());
    }

    @Override
    public void moveTo(float x, float y) {
        at = new Point2D.Float(x, y);
        outline.moveTo(x, y);
    }

    @Override
    public void lineTo(float x, float y) {
        if (outline.getCurrentPoint() == null) {
            moveTo(x, y);
        }
        add(at, new Point2D.Float(x, y));
        at = new Point2D.Float(x, y);
        outline.lineTo(x, y);
    }

    @Override
    public void curveTo(float x1, float y1, float x2, float y2, float x, float y) {
        curves++;
        lineTo(x, y);
    }

    @Override
    public Point2D getCurrentPoint() {
        return at;
    }

    @Override
    public void strokePath() {
        Rectangle2D area = bounds();
        if (isOneBox
                && area.getWidth() >= SMALLEST_CHECK_BOX
                && area.getWidth() <= LARGEST_CHECK_BOX
                && Math.abs(area.getWidth() - area.getHeight()) < 1) {
            squares.add(area);
        }
        endPaint();
    }

    private void endPaint() {
        if (!isOneBox && bounds().getWidth() <= LARGEST_CHECK_BOX && bounds().getHeight() <= LARGEST_CHECK_BOX) {
            smallMarks.add(bounds());
        }
        if (path.stream().allMatch(box -> box.getHeight() <= THICKEST)) {
            rules.addAll(path);
        }
        endPath();
    }

    @Override
    public void fillPath(int windingRule) {
        Rectangle2D area = bounds();
        PDGraphicsState state = getGraphicsState();
        if (Math.min(area.getWidth(), area.getHeight()) > THICKEST) {
            boolean isOpaque = state.getNonStrokeAlphaConstant() == 1
                    && state.getSoftMask() == null
                    && state.getBlendMode().equals(BlendMode.NORMAL)
                    && colour() >= 0;
            // A group as a whole may be transparent, so within one only the picture of the page can tell.
            mark(isOneBox && isOpaque && getLevel() == 0 ? covered : doubtful, area);
            boxesByColour.computeIfAbsent(colour(), any -> new ArrayList<>()).add(area);
        }
        endPaint();
    }

    @Override
    public void fillAndStrokePath(int windingRule) {
        if (colour() == WHITE && bounds().getWidth() <= LARGEST_CHECK_BOX) {
            strokePath();
        } else {
            fillPath(windingRule);
        }
    }

    @Override
    public void endPath() {
        path.clear();
        outline.reset();
        isOneBox = false;
    }

    @Override
    public void closePath() {}

    @Override
    public void clip(int windingRule) {
        outline.setWindingRule(windingRule);
        getGraphicsState().intersectClippingPath(outline);
    }

    @Override
    public void drawImage(PDImage image) {
        Rectangle2D area = getGraphicsState()
                .getCurrentTransformationMatrix()
                .createAffineTransform()
                .createTransformedShape(new Rectangle2D.Double(0, 0, 1, 1))
                .getBounds2D();
        pictured += area.getWidth() * area.getHeight();
        hasJpeg2000 |= "jpx".equals(image.getSuffix());
        mark(doubtful, area);
    }

    @Override
    public void shadingFill(COSName name) {}
}
