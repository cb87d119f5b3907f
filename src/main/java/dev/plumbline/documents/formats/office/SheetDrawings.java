package dev.plumbline.documents.formats.office;

import com.google.common.collect.Streams;
import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.ss.util.CellRangeAddress;
import org.apache.poi.xssf.usermodel.XSSFRelation;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.parser.Parser;
import org.w3c.dom.Node;

/** What floats over a sheet of an XLSX file: text boxes, check boxes, charts and SmartArt. */
final class SheetDrawings {
    private final PackagePart sheet;
    private final OutlineBuilder out;

    SheetDrawings(PackagePart sheet, OutlineBuilder out) {
        this.sheet = sheet;
        this.out = out;
    }

    void addTo(SheetCells cells) {
        parts(XSSFRelation.DRAWINGS)
                .flatMap(part -> Xml.children(Xml.parse(part)).stream())
                .filter(anchor ->
                        !anchor.getLocalName().equals("AlternateContent")) // the controls, which are read below
                .forEach(anchor -> addShapes(anchor, cells));
        parts(XSSFRelation.VML_DRAWINGS).forEach(part -> addControls(part, cells));
        if (parts(XSSFRelation.SHEET_COMMENTS).findAny().isPresent()) {
            out.remark(OutlineBuilder.COMMENTS);
        }
    }

    void addGraphics() {
        parts(XSSFRelation.DRAWINGS).forEach(part -> Graphics.read(Xml.parse(part), part, null, out));
    }

    /** The ranges that are formatted as tables. */
    Stream<CellRangeAddress> tables() {
        return parts(XSSFRelation.TABLE).map(part -> CellRangeAddress.valueOf(Xml.attribute(Xml.parse(part), "ref")));
    }

    private void addShapes(Node anchor, SheetCells cells) {
        for (Node shape : Xml.within(anchor, "sp").toList()) {
            if (Xml.path(shape, "nvSpPr", "cNvPr")
                    .filter(names -> Xml.attribute(names, "hidden").matches("1|true"))
                    .isEmpty()) {
                Graphics.paragraphs(shape, out).forEach(cells::note);
            } else if (Xml.within(shape, "t").findAny().isPresent()) {
                out.remark(OutlineBuilder.HIDDEN);
            }
        }
        Xml.path(anchor, "pic", "nvPicPr", "cNvPr")
                .map(names -> Xml.attribute(names, "descr"))
                .filter(Inline::isIconName)
                .ifPresent(name -> cells.putBefore(corner(anchor, "row"), corner(anchor, "col"), name));
    }

    private static int corner(Node anchor, String axis) {
        return NumberUtils.toInt(Xml.path(anchor, "from", axis).map(Xml::text).orElse(""));
    }

    /** This older markup is often not well-formed. An anchor is a column, an offset, a row and an offset, for each of two corners. */
    private static void addControls(PackagePart part, SheetCells cells) {
        for (Element shape : Failable.get(() -> Jsoup.parse(part.getInputStream(), null, "", Parser.xmlParser()))
                .select("*|shape:has(*|ClientData[ObjectType~=Checkbox|Radio])")) {
            int[] anchor = Stream.of(shape.select("*|Anchor").text().split(","))
                    .mapToInt(number -> NumberUtils.toInt(number.strip()))
                    .toArray();
            if (anchor.length == 8) {
                boolean isInNextRow = anchor[6] > anchor[2] && anchor[3] > 10;
                cells.putBefore(
                        anchor[2] + (isInNextRow ? 1 : 0),
                        anchor[0],
                        (Symbols.box(shape.select("*|Checked").text().equals("1")) + " "
                                        + shape.select("*|textbox").text())
                                .strip());
            }
        }
    }

    private Stream<PackagePart> parts(XSSFRelation kind) {
        return Streams.stream(Failable.get(() -> sheet.getRelationshipsByType(kind.getRelation())))
                .flatMap(link -> Xml.related(sheet, link.getId()).stream());
    }
}
