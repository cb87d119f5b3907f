package dev.plumbline.documents.formats;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.text.Markup;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.poi.sl.usermodel.Placeholder;
import org.apache.poi.xslf.usermodel.XMLSlideShow;
import org.apache.poi.xslf.usermodel.XSLFGroupShape;
import org.apache.poi.xslf.usermodel.XSLFShape;
import org.apache.poi.xslf.usermodel.XSLFSlide;
import org.apache.poi.xslf.usermodel.XSLFTable;
import org.apache.poi.xslf.usermodel.XSLFTableRow;
import org.apache.poi.xslf.usermodel.XSLFTextParagraph;
import org.apache.poi.xslf.usermodel.XSLFTextShape;

/** Reads PPTX. A slide is a page, under its title, with its speaker's notes. */
final class SlidesReader {
    private static final Set<Placeholder> NOT_BODY = EnumSet.of(
            Placeholder.TITLE,
            Placeholder.CENTERED_TITLE,
            Placeholder.HEADER,
            Placeholder.FOOTER,
            Placeholder.SLIDE_NUMBER,
            Placeholder.DATETIME);

    private SlidesReader() {}

    static Outline read(byte[] bytes) throws IOException {
        List<Block> blocks = new ArrayList<>();
        try (XMLSlideShow show = new XMLSlideShow(new ByteArrayInputStream(bytes))) {
            int page = 0;
            for (XSLFSlide slide : show.getSlides()) {
                page++;
                String title = Markup.oneLine(requireNonNullElse(slide.getTitle(), ""));
                blocks.add(Block.heading(2, title.isEmpty() ? "Slide " + page : title, page));
                add(slide.getShapes(), page, blocks);
                if (slide.getNotes() != null) {
                    add(slide.getNotes().getShapes(), page, blocks);
                }
                if (title.isEmpty() && blocks.get(blocks.size() - 1).kind() == Block.Kind.HEADING) {
                    blocks.remove(blocks.size() - 1);
                }
            }
        }
        return Outline.of(blocks);
    }

    private static void add(List<XSLFShape> shapes, int page, List<Block> blocks) {
        for (XSLFShape shape : shapes) {
            if (shape instanceof XSLFGroupShape group) {
                add(group.getShapes(), page, blocks);
            } else if (shape instanceof XSLFTable table) {
                MergedCells cells = new MergedCells();
                for (XSLFTableRow row : table.getRows()) {
                    cells.startRow();
                    row.getCells().stream()
                            .filter(cell -> !cell.isMerged())
                            .forEach(cell -> cells.add(cell.getText(), cell.getRowSpan(), cell.getGridSpan()));
                }
                blocks.addAll(cells.blocks(page));
            } else if (shape instanceof XSLFTextShape box && !NOT_BODY.contains(box.getTextType())) {
                for (XSLFTextParagraph paragraph : box.getTextParagraphs()) {
                    String text = Markup.oneLine(paragraph.getText());
                    if (!text.isEmpty() && paragraph.isBullet()) {
                        Block.addItem(blocks, "  ".repeat(paragraph.getIndentLevel()) + "- " + text, page);
                    } else if (!text.isEmpty()) {
                        blocks.add(Block.paragraph(text, page));
                    }
                }
            }
        }
    }
}
