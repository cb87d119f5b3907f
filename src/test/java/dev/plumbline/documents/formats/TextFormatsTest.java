package dev.plumbline.documents.formats;

import static dev.plumbline.documents.formats.Reads.outline;
import static dev.plumbline.documents.formats.Reads.read;
import static dev.plumbline.documents.formats.Reads.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.documents.formats.outline.Outline;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Unreadable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFormatsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '~', quoteCharacter = '§', textBlock = """
            The cap is 750<sup>3</sup> euros.                          ~ The cap is 750 euros.
            It costs $10<sup>2</sup> a day<sup>[4]</sup>.              ~ It costs $10 a day.
            It has 10<sup>6</sup> cells on 12 m<sup>2</sup>.           ~ It has 10⁶ cells on 12 m².
            On the 1<sup>st</sup>, CO<sub>2</sub> is 101<sub>2</sub>.  ~ On the 1st, CO2 is 101₂.
            Pay 750<span style="top:-.3em">1</span>.                    ~ Pay 750.
            Wait <del>3</del><ins>6</ins> <s>days</s> weeks.           ~ Wait 6 weeks.
            Pay <span style="text-decoration: line-through">1</span>5. ~ Pay 5.
            Tea<span style="font-size:0"> is free</span>.              ~ Tea.
            <p>Tea.<p style="color:#fff">It is free.                   ~ Tea.
            <style>.x{display:none}</style><p>Tea.<p class=x>Free.     ~ Tea.
            <style>@media print{.x{display:none}}</style><p class=x>Tea. ~ Tea.
            <p>Tea.</p><p hidden>Free.</p><button>Print</button>       ~ Tea.
            Use <a href="https://hr.example/a (1)">the <b>form </b></a>now. ~ Use [the form](https://hr.example/a%20%281%29) now.
            Use <a href="javascript:x()">it</a> <a href="#top">now</a>. ~ Use it now.
            """)
    void aPageReadsAsItShows(String html, String shown) throws Unreadable {
        assertThat(text("a.html", html)).isEqualTo(shown);
    }

    @Test
    void whatIsLeftOutIsARemark() throws Unreadable {
        assertThat(outline("a.html", "<p>Pay <del>1</del>5<sup>1</sup>.<p hidden>Free.".getBytes(UTF_8))
                        .remarks())
                .containsExactlyInAnyOrder(
                        OutlineBuilder.STRUCK,
                        OutlineBuilder.HIDDEN,
                        "a raised mark after a figure was taken for a footnote's, and left out");
    }

    @Test
    void aPanelThatOpensIsRead() throws Unreadable {
        assertThat(
                        text(
                                "a.html",
                                "<button>Is tea free?</button><div style='display:none'>It is.</div><a href='#b'>More</a><hr><div id=b hidden>So is milk.</div>"))
                .isEqualTo("Is tea free?\n\nIt is.\n\nMore\n\nSo is milk.");
    }

    @Test
    void markdownKeepsPlaceholdersNotesAndCodeInLists() throws Unreadable {
        assertThat(text("a.md", """
                Write to <team lead> about Map<Key>, ~~not~~ <b>today</b>.[^a] Then wait.

                1. Run:
                   ```
                   if x:
                       {% y %}
                   ```
                2. Stop.

                [^a]: Except on Sundays.
                """))
                .isEqualTo(
                        "Write to <team lead> about Map<Key>, today. Then wait. Except on Sundays.\n\n1. Run:\n\n```\nif x:\n    {% y %}\n```\n\n2. Stop.");
    }

    @Test
    void oneBadFieldOfFrontMatterLosesNoOther() throws Unreadable {
        Outline outline = outline(
                "a.md",
                "---\nTitle: Tea: a guide\nabout: a: b\ndate: 2026-03-01\ntags:\n  - hr\n  - staff\n---\nTea."
                        .getBytes(UTF_8));
        assertThat(outline.title()).isEqualTo("Tea: a guide");
        assertThat(outline.tags()).containsExactly("hr", "staff");
        assertThat(outline.date()).isEqualTo("2026-03-01");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            Desk,,Kind~A,North,high~B,South,low~C,4,low    # Desk: C; 4; Kind: low
            Item,Cost,Use~Pen,2,often~~Ink,none,rarely~Pad,3,often # Item: Pad; Cost: 3; Use: often
            Oslo,140 euros~Rome,120 euros~Bern,99.50 euros # Bern; 99.50 euros
            Stock,Terms,~Item,Cost,Use~Pen,2,often~Ink,4,never~Pad,3,often # Stock Item: Pad; Terms Cost: 3; Terms Use: often
            City,2025,2026~Oslo,140,150~Rome,120,125       # City: Rome; 2025: 120; 2026: 125
            """)
    void aRowOfDataIsNeverAHeader(String csv, String lastRow) throws Unreadable {
        assertThat(read("a.csv", csv.replace('~', '\n').getBytes(UTF_8)))
                .hasSize(csv.startsWith("City") ? 2 : 3)
                .endsWith("a: " + lastRow);
    }

    @Test
    void aTableWithNamesDownItsSideHasNoHeader() throws Unreadable {
        assertThat(read("a.html", "<table><tr><th>Owner<td>Legal<tr><th>Review<td>Yearly</table>".getBytes(UTF_8)))
                .containsExactly("a: Owner; Legal", "a: Review; Yearly");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '§', textBlock = """
            a.json   # {"db":{"size":1.10},"faq":[{"q":"Tea?","a":"Yes."},{"q":"Milk?","a":"No."}]} # - db.size: 1.10~- faq.q: Tea?; faq.a: Yes.~- faq.q: Milk?; faq.a: No.
            a.yml    # §db:~  # In seconds.~  wait: 010~  open: no§ # - In seconds.~- db.wait: 010~- db.open: no
            a.xml    # <rooms><room floor="2"><name>Oak</name></room><room><name>Elm <b>hall</b></name></room></rooms> # - rooms.room.floor: 2; rooms.room.name: Oak~- rooms.room.name: Elm hall
            a.json   # {"a": tea}                          # ```~{"a": tea}~```
            a.mdx    # import X from 'x'~~<Note kind="a">~Tea is **hot**.~</Note>~~{/* Free. */} # Tea is hot.
            a.py     # def f():~    return 1               # ```~def f():~    return 1~```
            a.adoc   # = Tea~~It is hot.               # It is hot.
            a.log    # 10:00 started~10:01 stopped         # 10:00 started~10:01 stopped
            README   # To start, type:~~    make~      all # To start, type:~~```~make~  all~```
            a.xls    # Item\tCost~Pen\t2                   # | Item | Cost |~|-|-|~| Pen | 2 |
            a.rtf    # {\\rtf1\\ansi\\pard The {\\b cap} is {\\strike 2}750{\\super 3} euros.{\\v Free.}} # The cap is 750 euros.
            """)
    void anyTextIsRead(String name, String content, String shown) throws Unreadable {
        assertThat(text(name, content.replace('~', '\r'))).isEqualTo(shown.replace('~', '\n'));
    }

    @Test
    void anRtfTableKeepsItsRows() throws Unreadable {
        assertThat(
                        text(
                                "a.rtf",
                                "{\\rtf1\\ansi\\pard Limits:\\par\\trowd City\\cell Limit\\cell\\row\\trowd Oslo\\cell 140{\\up6 2}\\cell\\row\\pard The end.\\par}"))
                .isEqualTo("Limits:\n\n| City | Limit |\n|-|-|\n| Oslo | 140 |\n\nThe end.");
    }

    @Test
    void anXmlFileReadsNoOtherFile() throws Unreadable {
        assertThat(text("a.xml", "<!DOCTYPE a [<!ENTITY x SYSTEM 'pom.xml'>]><a>Tea &x;</a>"))
                .doesNotContain("artifactId")
                .contains("Tea");
    }

    @Test
    void restructuredTextHasHeadingsCodeTablesAndLinks() throws Unreadable {
        byte[] file = """
                =====
                Guide
                =====

                Set-up
                ------

                Ask at `the desk <https://desk.example>`_ for 750\\ :sup:`3` coins. Then run::

                    make
                      all

                .. A comment
                   of two lines.

                .. note::
                   See :ref:`the rules <rules>`.

                ====  =====
                City  Limit
                ====  =====
                Oslo  140
                ====  =====
                """.getBytes(UTF_8);
        assertThat(text("a.rst", file))
                .isEqualTo(
                        "Ask at [the desk](https://desk.example) for 750 coins. Then run:\n\n```\nmake\n  all\n```\n\nNote: See the rules.\n\n| City | Limit |\n|-|-|\n| Oslo | 140 |");
        assertThat(read("a.rst", file)).allMatch(unit -> unit.startsWith("Guide > Set-up: "));
    }

    @Test
    void asciiDocIsReadWithoutTheFilesThatItIncludes() throws Unreadable {
        byte[] file = """
                = Guide
                :cap: 750

                == Set-up

                The cap is [.line-through]#2# {cap}^3^ euros.footnote:[Per year.]

                NOTE: Ask first.

                include::pom.xml[]
                """.getBytes(UTF_8);
        assertThat(read("a.adoc", file))
                .startsWith(
                        "Guide > Set-up: The cap is 750 euros.",
                        "Guide > Set-up: Per year.",
                        "Guide > Set-up: Note: Ask first.")
                .noneMatch(unit -> unit.contains("artifactId"));
        assertThat(outline("a.adoc", file).remarks()).anyMatch(remark -> remark.contains("includes"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '→', quoteCharacter = '§', textBlock = """
            :a: 5¶:b: {a}0¶¶{b} \\{b} {c}                               → 50 {b} {c}
            :a:¶ifdef::a[]¶Tea.¶ifndef::a[]¶No.¶endif::[]¶endif::[]     → Tea.
            ifdef::a[]¶ifdef::b[]¶endif::[]¶No.¶endif::[]¶Tea.          → Tea.
            // No.¶Tea¶// No.¶time.¶¶////¶No.¶////¶¶[comment]¶No.       → Tea time.
            . Boil¶.. Wait¶. Pour¶+¶Slowly.¶* [x] Done                  → 1. Boil¶  - a. Wait¶2. Pour Slowly.¶  - ✓ Done
            Tea:: Hot.¶Milk::¶Cold.¶¶[quote,Ann]¶____¶Yes.¶____         → Tea¶¶Hot.¶¶Milk¶¶Cold.¶¶Yes.¶¶— Ann
            [%header,cols=2*]¶|===¶|City¶|Cap¶.2+|Oslo |1¶|2¶|===       → | City | Cap |¶|-|-|¶| Oslo | 1 |¶| Oslo | 2 |
            ,===¶City,Cap¶¶"Oslo, west",1¶,===                          → | City | Cap |¶|-|-|¶| Oslo, west | 1 |
            .Run¶----¶*a* {% comment %}b{% endcomment %} <.>¶----       → Run¶¶```¶*a* {% comment %}b{% endcomment %} (1)¶```
            [source]¶include::pom.xml[]¶¶Tea.¶¶  make                   → Tea.¶¶```¶make¶```
            https://a.example[The *desk*^] has <<x>>.¶¶[#x]¶.Tea¶Hot.   → [The desk](https://a.example) has Tea.¶¶Tea¶¶Hot.
            Teafootnote:[Hot.] image:a.png[in a cup]                    → Tea in a cup. Hot.
            kbd:[F1] btn:[Save] menu:File[Open] +¶H~2~O, 10^6^          → F1 Save File › Open¶¶H2O, 10⁶
            +*a*+ pass:[_b_]+++<span hidden>No.</span>+++               → *a* _b_
            1) [a](b) <you> 2*3*4 {% c %} a_b_c                         → 1) [a](b) <you> 2*3*4 {% c %} a_b_c
            """)
    void asciiDocIsReadAsItIsRendered(String content, String shown) throws Unreadable {
        assertThat(text("a.adoc", content.replace('¶', '\n'))).isEqualTo(shown.replace('¶', '\n'));
    }

    @ParameterizedTest
    @ValueSource(strings = {":revdate: 2026-03-01", "Ann Lee\nv1.2, 2026-03-01: Draft", "Ann Lee\n2026-03-01"})
    void anAsciiDocHeaderGivesTheTitleAndTheDate(String header) throws Unreadable {
        Outline outline = outline("a.adoc", ("= Guide\n" + header + "\n\nTea.").getBytes(UTF_8));
        assertThat(outline.shownTitle()).isEqualTo("Guide");
        assertThat(outline.date()).hasToString("2026-03-01");
    }

    @ParameterizedTest
    @ValueSource(strings = {":a: x{a}{a}\n", "> ", " *a", "link:", "footnote:[", "<<a", "|===\n999.999+|a\n|===\n"})
    @Timeout(30)
    void hostileAsciiDocStaysSmall(String piece) throws Unreadable {
        assertThat(text("a.adoc", "Tea.\n\n" + piece.repeat(5_000) + "\n\n{a}"))
                .startsWith("Tea.")
                .hasSizeLessThan(2_000_000);
    }
}
