package dev.plumbline.documents.formats.office;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.text.Words;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.poi.sl.draw.DrawPaint;
import org.apache.poi.sl.usermodel.PaintStyle;
import org.apache.poi.sl.usermodel.Shape;
import org.apache.poi.sl.usermodel.ShapeType;
import org.apache.poi.sl.usermodel.Sheet;
import org.apache.poi.sl.usermodel.SimpleShape;
import org.apache.poi.sl.usermodel.Slide;
import org.apache.poi.sl.usermodel.TableCell;
import org.apache.poi.sl.usermodel.TextParagraph;
import org.apache.poi.sl.usermodel.TextRun;
import org.apache.poi.sl.usermodel.TextShape;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.jspecify.annotations.Nullable;

/** Which text of a slide cannot be seen: it lies beside the slide, under a later shape, or on its own colour. */
final class SlideLooks {
    private SlideLooks() {}

    static List<? extends Shape<?, ?>> shown(Slide<?, ?> slide, OutlineBuilder out) {
        List<? extends Shape<?, ?>> shapes = slide.getShapes();
        Rectangle2D page = new Rectangle(slide.getSlideShow().getPageSize());
        List<Shape<?, ?>> shown = new ArrayList<>();
        for (int i = 0; i < shapes.size(); i++) {
            Shape<?, ?> shape = shapes.get(i);
            Rectangle2D area = area(shape);
            if (shape instanceof TextShape<?, ?> box
                    && !area.isEmpty()
                    && !Words.isBlank(requireNonNullElse(box.getText(), ""))
                    && (!page.intersects(area)
                            || (!isAnimated(slide)
                                    && shapes.stream().skip(i + 1L).anyMatch(later -> covers(later, area))))) {
                out.remark(OutlineBuilder.HIDDEN);
            } else {
                shown.add(shape);
            }
        }
        return shown;
    }

    static Rectangle2D area(Shape<?, ?> shape) {
        return requireNonNullElse(shape.getAnchor(), new Rectangle2D.Double());
    }

    /** An animation may show what is covered at its end. */
    private static boolean isAnimated(Slide<?, ?> slide) {
        return !(slide instanceof XSLFSlide modern)
                || Xml.within(modern.getXmlObject().getDomNode(), "spTgt")
                        .findAny()
                        .isPresent();
    }

    private static boolean covers(Shape<?, ?> shape, Rectangle2D area) {
        return shape instanceof SimpleShape<?, ?> simple
                && simple.getShapeType() == ShapeType.RECT
                && simple.getRotation() == 0
                && area(shape).contains(area)
                && colour(simple.getFillStyle().getPaint()).isPresent();
    }

    /** Only where nothing else, on the slide or on its layouts, can lie behind the text. */
    static boolean isLostInItsBackground(TextRun run, TextParagraph<?, ?, ?> paragraph) {
        TextShape<?, ?> box = paragraph.getParentShape();
        if (box == null
                || box instanceof TableCell<?, ?>
                || !(box.getSheet() instanceof Slide<?, ?> slide)
                || !slide.equals(box.getParent())
                || run.getHyperlink() != null) {
            return false;
        }
        Optional<Color> ink = colour(run.getFontColor());
        PaintStyle fill = box.getFillStyle().getPaint();
        if (ink.isEmpty() || fill != null) {
            return ink.isPresent() && ink.equals(colour(fill));
        }
        List<Sheet<?, ?>> layers = Stream.<Sheet<?, ?>>iterate(slide, Objects::nonNull, Sheet::getMasterSheet)
                .limit(3)
                .toList();
        return ink.equals(colour(Optional.ofNullable(slide.getBackground())
                        .map(background -> background.getFillStyle().getPaint())
                        .orElse(null)))
                && layers.stream()
                        .flatMap(layer -> layer.getShapes().stream())
                        .noneMatch(other -> area(other).intersects(area(box))
                                && !(other instanceof TextShape<?, ?> text
                                        && text.getFillStyle().getPaint() == null));
    }

    /** Empty unless it is one opaque colour. */
    private static Optional<Color> colour(@Nullable PaintStyle paint) {
        return paint instanceof PaintStyle.SolidPaint solid
                ? Optional.ofNullable(DrawPaint.applyColorTransform(solid.getSolidColor()))
                        .filter(colour -> colour.getAlpha() == 0xFF)
                : Optional.empty();
    }
}
