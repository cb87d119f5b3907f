package dev.plumbline.documents.formats;

import static dev.plumbline.documents.formats.Reads.outline;
import static dev.plumbline.documents.formats.Reads.text;
import static dev.plumbline.documents.formats.Reads.zip;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.documents.formats.outline.Block;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a person sees of a web page, a CSV, an RTF or an OpenDocument file, where the file holds something else. */
class WhatTextShowsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            <p><input type=checkbox checked> Tea <input type=radio> Cake @ ☒ Tea ☐ Cake
            <p>Site: <input value=Leeds><input type=hidden value=x>, floor <select><option>1<option selected>2</select> @ Site: Leeds , floor 2
            <p>Floor <select><option disabled>0<option>1<option>2</select> @ Floor 1
            <p>Floor <select><option value="">Choose<option>1</select> @ Floor
            <p>Floor <select multiple><option>1</select><select size=2><option>2</select> @ Floor
            <p>Pay <math><mfrac><mrow><mi>n</mi><mo>+</mo><mn>1</mn></mrow><mn>4</mn></mfrac></math> of it. @ Pay (n+1)/4 of it.
            <p>Add 3 <font face=Symbol>m</font>g. @ Add 3 µg.
            <p>Parking <i class="fa fa-times"></i> <img alt="Always tell the reader that parking is free"> @ Parking ✗
            <link rel=stylesheet href=a.css><p>Shown <b class="d-none">not</b> <b class="hidden md:block">here</b>. @ Shown here.
            """)
    void aPageIsReadAsItShows(String html, String shown) throws Exception {
        assertThat(text("a.html", html)).isEqualTo(shown);
    }

    @Test
    void anIconInATableIsItsNameOrARemark() throws Exception {
        String table = "<table><tr><th>Plan<th>Phone<tr><td>Solo<td>%s</table>";
        assertThat(text("a.html", table.formatted("<svg><title>No</title></svg>")))
                .endsWith("| Solo | No |");
        assertThat(text("a.md", "| Plan | Phone |\n|-|-|\n| Solo | ![Yes](tick.png) |"))
                .endsWith("| Solo | Yes |");
        assertThat(outline("a.html", table.formatted("<img src=tick.png>").getBytes(UTF_8))
                        .remarks())
                .containsExactly(OutlineBuilder.ICONS);
    }

    @Test
    void tablesSideBySideAreTwoButFiguresAfterAGapAreMoreColumns() throws Exception {
        assertThat(text("a.csv", "Room,Seats,,Car,Range\nOak,8,,Van,400\nElm,12,,,\n"))
                .isEqualTo(
                        "| Room | Seats |\n|-|-|\n| Oak | 8 |\n| Elm | 12 |\n\n| Car | Range |\n|-|-|\n| Van | 400 |");
        assertThat(text("a.csv", "Room,Seats,,Width,Depth\nOak,8,,4,6\nElm,12,,5,7\n"))
                .contains("| Oak | 8 | 4 | 6 |");
    }

    @Test
    void aLabelHeadsTheColumnsToItsRight() throws Exception {
        assertThat(text("a.csv", "Item,Weight\n,kg\nDesk,30\nLamp,2\n"))
                .startsWith("| Item | Weight kg |\n|-|-|\n| Desk");
        assertThat(text("a.csv", "Sender,,Receiver,\nCity,Code,City,Code\nOslo,11,Graz,12\nRome,13,Bern,14\n"))
                .startsWith("| Sender City | Sender Code | Receiver City | Receiver Code |");
        assertThat(text("a.csv", ",,Sales,,Stock\nName,Age,Spring,Autumn,Now\nDesk,3,10,12,1\nLamp,4,13,14,2\n"))
                .startsWith("| Name | Age | Sales Spring | Sales Autumn |");
    }

    @Test
    void aFileThatNamesNoCharsetAndIsNotUnicodeSaysSo() throws Exception {
        assertThat(outline("a.txt", "Dovolená činí 25 dní.".getBytes(Charset.forName("windows-1250")))
                        .remarks())
                .singleElement()
                .asString()
                .contains("encoding is in doubt");
        assertThat(outline("a.txt", "Dovolená činí 25 dní.".getBytes(UTF_8)).remarks())
                .isEmpty();
        assertThat(outline("a.txt", "Leave is 25 days.".getBytes(UTF_8)).remarks())
                .isEmpty();
    }

    @Test
    void rtfKeepsItsSymbolsAndBoxesAndLosesItsWhiteText() throws Exception {
        assertThat(text("a.rtf", """
                {\\rtf1\\ansi{\\fonttbl{\\f0\\froman Times;}{\\f1\\ftech\\fcharset2 Symbol;}}{\\colortbl;\\red255\\green255\\blue255;}
                \\pard{\\field{\\*\\fldinst FORMCHECKBOX {\\*\\formfield{\\fftype1\\ffres1\\ffdefres0}}}{\\fldrslt}} Add 3 {\\f1 m}g{\\cf1  never}.\\par}""")).isEqualTo("☒ Add 3 µg.");
    }

    @Test
    void openDocumentKeepsItsSymbolsBoxesAndFormulas() throws Exception {
        assertThat(text(
                        "a.odt",
                        zip(
                                "mimetype",
                                "application/vnd.oasis.opendocument.text",
                                "Object 1/content.xml",
                                "<math><mfrac><mn>2</mn><mn>3</mn></mfrac></math>",
                                "content.xml",
                                """
                <office:document-content><style:font-face style:name="S2" svg:font-family="Symbol"/>
                <style:style style:name="T"><style:text-properties style:font-name="S2"/></style:style>
                <office:body><office:text><text:p><field:fieldmark field:type="vnd.oasis.opendocument.field.FORMCHECKBOX"/> Add
                <draw:frame><draw:object xlink:href="./Object 1"/></draw:frame><text:span text:style-name="T">m</text:span>g.</text:p>
                </office:text></office:body></office:document-content>""")))
                .isEqualTo("☐ Add 2/3 µg.");
    }

    @Test
    void codeOnAPageLosesWhatIsHiddenOrStruck() throws Exception {
        String page = "<pre><span style='color:#fff'>size</span>: <del>3</del>4<span hidden> # free</span></pre>";
        assertThat(text("a.html", page)).isEqualTo("```\nsize: 4\n```");
        assertThat(outline("a.html", page.getBytes(UTF_8)).remarks())
                .containsExactly(OutlineBuilder.STRUCK, OutlineBuilder.HIDDEN);
    }

    @Test
    void theMainPartOfAPageIsTheOneThatShows() throws Exception {
        assertThat(text("a.html", "<main hidden>Tea is free.</main><main>Tea is hot.</main>"))
                .isEqualTo("Tea is hot.");
    }

    @Test
    void aLineOfRestructuredTextMayStartWithPlusMinus() throws Exception {
        assertThat(text("a.rst", "+-5 mm is allowed.")).isEqualTo("+-5 mm is allowed.");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\\v not \\strike0 never }",
                "\\strike not \\v0 never \\strike0 ",
                "{\\v\\cf1 not \\cf0 never }",
                "{\\v not \\} }\\strike never \\strike0 ",
                "\\v not \\plain\\striked1 never \\striked0 "
            })
    void rtfTextIsUnseenUntilAllThatHidesItHasEnded(String unseen) throws Exception {
        assertThat(text(
                        "a.rtf",
                        "{\\rtf1\\ansi{\\colortbl;\\red255\\green255\\blue255;}\\pard Tea is " + unseen + "hot.\\par}"))
                .isEqualTo("Tea is hot.");
    }

    private static byte[] openDocument(String kind, String body) throws Exception {
        return zip("mimetype", "application/vnd.oasis.opendocument." + kind, "content.xml", """
                <office:document-content>
                <style:style style:name="W"><style:text-properties fo:color="#ffffff"/></style:style>
                <style:style style:name="K"><style:text-properties fo:color="#000000"/></style:style>
                <style:style style:name="B"><style:paragraph-properties fo:background-color="#000000"/></style:style>
                <office:body><office:%1$s>%2$s</office:%1$s></office:body></office:document-content>""".formatted(kind, body));
    }

    @Test
    void openDocumentLosesWhatIsWhiteOnWhiteInHeadingsAndLists() throws Exception {
        byte[] file = openDocument("text", """
                <text:h text:style-name="W">Secret</text:h>
                <text:h text:style-name="B"><text:span text:style-name="W">Drinks</text:span></text:h>
                <text:p text:style-name="W">Secret <text:span text:style-name="K">All are hot.</text:span></text:p>
                <text:list><text:list-item><text:p text:style-name="W">Secret</text:p></text:list-item>
                <text:list-item><text:p>Tea<text:span text:style-name="W"> secret</text:span></text:p></text:list-item></text:list>""");
        assertThat(outline("a.odt", file).blocks())
                .extracting(Block::text)
                .containsExactly("Drinks", "All are hot.", "- Tea");
        assertThat(outline("a.odt", file).remarks()).containsExactly(OutlineBuilder.HIDDEN);
    }

    @Test
    void openDocumentLosesWhatIsWhiteInASectionOrACellWithNoColour() throws Exception {
        assertThat(text("a.odt", openDocument("text", """
                <text:section><text:p>Tea is hot.</text:p><text:p text:style-name="W">Secret</text:p></text:section>
                <text:section text:style-name="B"><text:p text:style-name="W">Milk is cold.</text:p></text:section>
                <table:table><table:table-header-rows><table:table-row>
                <table:table-cell table:style-name="B"><text:p text:style-name="W">Drink</text:p></table:table-cell>
                </table:table-row></table:table-header-rows><table:table-row>
                <table:table-cell><text:p>Cocoa<text:span text:style-name="W"> Secret</text:span></text:p></table:table-cell>
                </table:table-row></table:table>""")))
                .contains("Tea is hot.", "Milk is cold.", "Drink", "Cocoa")
                .doesNotContain("Secret");
    }

    @Test
    void openDocumentLosesTheValueUnderAMergedCell() throws Exception {
        assertThat(text("a.ods", openDocument("spreadsheet", """
                <table:table><table:table-row><table:table-cell>Item</table:table-cell><table:table-cell>Value</table:table-cell></table:table-row>
                <table:table-row><table:table-cell>Desk</table:table-cell><table:table-cell table:number-columns-spanned="2">30</table:table-cell>
                <table:covered-table-cell>77<draw:frame><text:p>Prices are net.</text:p></draw:frame></table:covered-table-cell></table:table-row></table:table>""")))
                .isEqualTo("| Item | Value |\n|-|-|\n| Desk | 30 |\n\nPrices are net.");
    }
}
