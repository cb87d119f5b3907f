package dev.plumbline.documents.formats.pdf;

import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pdfbox.contentstream.PDFGraphicsStreamEngine;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.graphics.image.PDImage;

/** Finds the thin level lines that are drawn on a page, one of which may strike a word out. They are in the page's own space, where y runs up. */
final class PdfRules extends PDFGraphicsStreamEngine {
    private static final double THICKEST = 2;

    private final List<Rectangle2D> path = new ArrayList<>();
    private final List<Rectangle2D> rules = new ArrayList<>();
    private Point2D at = new Point2D.Float();

    private PdfRules(PDPage page) {
        super(page);
    }

    static List<Rectangle2D> of(PDPage page) throws IOException {
        PdfRules finder = new PdfRules(page);
        finder.processPage(page);
        return finder.rules;
    }

    private void add(Point2D from, Point2D to) {
        Rectangle2D box = new Rectangle2D.Double();
        box.setFrameFromDiagonal(from, to);
        path.add(box);
    }

    @Override
    public void appendRectangle(Point2D first, Point2D second, Point2D third, Point2D fourth) {
        add(first, third);
    }

    @Override
    public void moveTo(float x, float y) {
        at = new Point2D.Float(x, y);
    }

    @Override
    public void lineTo(float x, float y) {
        add(at, new Point2D.Float(x, y));
        moveTo(x, y);
    }

    @Override
    public void curveTo(float x1, float y1, float x2, float y2, float x, float y) {
        lineTo(x, y);
    }

    @Override
    public Point2D getCurrentPoint() {
        return at;
    }

    @Override
    public void strokePath() {
        if (path.stream().allMatch(box -> box.getHeight() <= THICKEST)) {
            rules.addAll(path);
        }
        endPath();
    }

    @Override
    public void fillPath(int windingRule) {
        strokePath();
    }

    @Override
    public void fillAndStrokePath(int windingRule) {
        strokePath();
    }

    @Override
    public void endPath() {
        path.clear();
    }

    @Override
    public void closePath() {}

    @Override
    public void clip(int windingRule) {}

    @Override
    public void drawImage(PDImage image) {}

    @Override
    public void shadingFill(COSName name) {}

    @Override
    protected void showText(byte[] text) {}
}
