package dev.plumbline.documents.formats.office;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.documents.formats.outline.Grid;
import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.MergedCells;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.ReadingOrder;
import dev.plumbline.documents.formats.outline.Symbols;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.poi.common.usermodel.fonts.FontGroup;
import org.apache.poi.sl.usermodel.AutoNumberingScheme;
import org.apache.poi.sl.usermodel.Hyperlink;
import org.apache.poi.sl.usermodel.Placeholder;
import org.apache.poi.sl.usermodel.Shape;
import org.apache.poi.sl.usermodel.ShapeContainer;
import org.apache.poi.sl.usermodel.Slide;
import org.apache.poi.sl.usermodel.SlideShow;
import org.apache.poi.sl.usermodel.SlideShowFactory;
import org.apache.poi.sl.usermodel.TableCell;
import org.apache.poi.sl.usermodel.TableShape;
import org.apache.poi.sl.usermodel.TextParagraph;
import org.apache.poi.sl.usermodel.TextRun;
import org.apache.poi.sl.usermodel.TextShape;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFGraphicFrame;
import org.apache.poi.xslf.usermodel.XSLFShape;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.poi.xslf.usermodel.XSLFTextParagraph;

/** Reads PPTX and PPT. A slide is a page, under its title, with its speaker's notes. */
public final class SlidesReader {
    private static final Set<Placeholder> TITLES = EnumSet.of(Placeholder.TITLE, Placeholder.CENTERED_TITLE);
    private static final Set<Placeholder> FURNITURE =
            EnumSet.of(Placeholder.HEADER, Placeholder.FOOTER, Placeholder.SLIDE_NUMBER, Placeholder.DATETIME);

    private static final int LONG_TEXT = 200;

    private final OutlineBuilder out;
    private final int page;

    private SlidesReader(OutlineBuilder out, int page) {
        this.out = out;
        this.page = page;
    }

    public static void read(byte[] bytes, OutlineBuilder out) throws IOException {
        try (SlideShow<?, ?> show = SlideShowFactory.create(new ByteArrayInputStream(bytes))) {
            int page = 0;
            for (Slide<?, ?> slide : show.getSlides()) {
                new SlidesReader(out, ++page).read(slide);
            }
            if (show instanceof XMLSlideShow modern) {
                out.date(modern.getProperties().getCoreProperties().getModified());
            }
        }
    }

    private void read(Slide<?, ?> slide) {
        if (slide.isHidden()) {
            out.remark("hidden slides were left out");
            return;
        }
        String title = slide.getShapes().stream()
                .filter(shape -> is(shape, TITLES))
                .map(shape -> text((TextShape<?, ?>) shape))
                .collect(joining(" "));
        out.heading(2, title.isBlank() ? "Slide " + page : title, page);
        addInOrder(SlideLooks.shown(slide, out));
        if (slide.getNotes() != null) {
            slide.getNotes().getShapes().forEach(this::add);
        }
        if (slide instanceof XSLFSlide modern) {
            addAlternatives(modern);
        }
        Stream.ofNullable(slide.getMasterSheet())
                .flatMap(master -> master.getShapes().stream())
                .filter(shape -> shape instanceof TextShape<?, ?> box && !box.isPlaceholder())
                .forEach(shape -> out.margin(text((TextShape<?, ?>) shape)));
        if (!slide.getComments().isEmpty()) {
            out.remark(OutlineBuilder.COMMENTS);
        }
        if (title.isBlank()) {
            out.dropLastHeading();
        }
    }

    private void addInOrder(List<? extends Shape<?, ?>> shapes) {
        ReadingOrder.of(shapes.stream()
                        .filter(shape -> !is(shape, TITLES) && length(shape) > 0)
                        .map(shape -> new ReadingOrder.Box<Shape<?, ?>>(shape, SlideLooks.area(shape), length(shape)))
                        .toList())
                .forEach(this::add);
    }

    /** Of its text. A table or a chart counts as long, and an ornament as empty. */
    private static int length(Shape<?, ?> shape) {
        if (shape instanceof TextShape<?, ?> box) {
            return requireNonNullElse(box.getText(), "").strip().length();
        }
        if (shape instanceof TableShape<?, ?> || shape instanceof XSLFGraphicFrame) {
            return LONG_TEXT;
        }
        return shape instanceof ShapeContainer<?, ?> group
                ? group.getShapes().stream().mapToInt(SlidesReader::length).sum()
                : 0;
    }

    /** A box with a formula in it is kept twice: as text, and as a picture for older programs. POI takes the picture. */
    private void addAlternatives(XSLFSlide slide) {
        Xml.within(Xml.parse(slide.getPackagePart()), "Choice")
                .flatMap(choice -> Xml.within(choice, "txBody"))
                .flatMap(body -> Graphics.paragraphs(body, out))
                .forEach(text -> out.paragraph(text, page));
    }

    private static boolean is(Shape<?, ?> shape, Set<Placeholder> kinds) {
        return shape instanceof TextShape<?, ?> box
                && box.getPlaceholder() != null
                && kinds.contains(box.getPlaceholder());
    }

    private void add(Shape<?, ?> shape) {
        if (is(shape, FURNITURE)) {
            out.margin(text((TextShape<?, ?>) shape));
        } else if (shape instanceof XSLFShape modern
                && Xml.children(modern.getXmlObject().getDomNode()).stream()
                        .anyMatch(part -> Xml.path(part, "cNvPr")
                                .filter(names -> Xml.attribute(names, "hidden").matches("1|true"))
                                .isPresent())) {
            out.remark(OutlineBuilder.HIDDEN);
        } else if (shape instanceof TableShape<?, ?> table) {
            add(table);
        } else if (shape instanceof ShapeContainer<?, ?> group) {
            addInOrder(group.getShapes());
        } else if (shape instanceof XSLFGraphicFrame frame) {
            Graphics.read(frame.getXmlObject().getDomNode(), frame.getSheet().getPackagePart(), page, out);
        } else if (shape instanceof TextShape<?, ?> box && !is(box, TITLES)) {
            add(box.getTextParagraphs());
        }
    }

    private void add(TableShape<?, ?> table) {
        MergedCells cells = new MergedCells();
        for (int row = 0; row < table.getNumberOfRows(); row++) {
            cells.startRow();
            for (int column = 0; column < table.getNumberOfColumns(); column++) {
                TableCell<?, ?> cell = table.getCell(row, column);
                if (cell != null && !cell.isMerged()) {
                    cells.add(text(cell), cell.getRowSpan(), cell.getGridSpan());
                }
            }
        }
        cells.addTo(out, Grid.Header.UNKNOWN, page);
    }

    private void add(List<? extends TextParagraph<?, ?, ?>> paragraphs) {
        NavigableMap<Integer, Integer> counts = new TreeMap<>();
        for (TextParagraph<?, ?, ?> paragraph : paragraphs) {
            String text = text(paragraph);
            TextParagraph.BulletStyle bullet = paragraph.getBulletStyle();
            AutoNumberingScheme scheme = paragraph instanceof XSLFTextParagraph modern
                    ? modern.getAutoNumberingScheme()
                    : bullet == null ? null : bullet.getAutoNumberingScheme();
            if (text.isEmpty() || (bullet == null && scheme == null)) {
                out.paragraph(text, page);
                continue;
            }
            int depth = paragraph.getIndentLevel();
            int start = paragraph instanceof XSLFTextParagraph modern
                    ? requireNonNullElse(modern.getAutoNumberingStartAt(), 1)
                    : 1;
            counts.tailMap(depth, scheme == null).clear();
            out.item(
                    depth,
                    scheme == null
                            ? ""
                            : scheme.format(counts.merge(depth, Math.max(1, start), (last, first) -> last + 1)),
                    text,
                    page);
        }
    }

    private String text(TextShape<?, ?> box) {
        return box.getTextParagraphs().stream().map(this::text).collect(joining(" "));
    }

    private String text(TextParagraph<?, ?, ?> paragraph) {
        Inline text = new Inline(out);
        for (TextRun run : paragraph.getTextRuns()) {
            Hyperlink<?, ?> link = run.getHyperlink();
            text.add(
                    shown(run),
                    SlideLooks.isLostInItsBackground(run, paragraph)
                            ? Look.HIDDEN
                            : run.isStrikethrough()
                                    ? Look.STRUCK
                                    : run.isSuperscript() ? Look.RAISED : run.isSubscript() ? Look.LOWERED : Look.PLAIN,
                    link == null ? "" : requireNonNullElse(link.getAddress(), ""));
        }
        return text.take();
    }

    /** A run has a font for its letters, and another for its symbols. */
    private static String shown(TextRun run) {
        return Symbols.shown(
                Symbols.shownIfPrivate(requireNonNullElse(run.getRawText(), ""), run.getFontFamily(FontGroup.SYMBOL)),
                run.getFontFamily(FontGroup.LATIN));
    }
}
