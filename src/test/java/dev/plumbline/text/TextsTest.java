package dev.plumbline.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextsTest {
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "windows-1252"})
    void aFileReadsTheSameHoweverItWasSaved(String charset) {
        for (String text : List.of(
                "",
                "The café’s lunch costs €12 – or less.",
                "It’s the end of the day and the week.",
                "Name;Betrag\r\nMüller;12,50 €",
                "Plain words for a long while. ".repeat(2000) + "Tea is €2.")) {
            assertThat(Texts.ofFile(text.getBytes(Charset.forName(charset)))).isEqualTo(text);
        }
    }

    @Test
    void aByteOrderMarkIsNotText() {
        byte[] marked = "\uFEFFé".getBytes(UTF_8);
        assertThat(Texts.ofFile(marked)).isEqualTo("é");
        assertThat(Texts.ofRequest(marked, UTF_8)).isEqualTo("é");
    }

    @Test
    void aPageMayDeclareALegacyCharset() {
        Charset cyrillic = Charset.forName("windows-1251");
        assertThat(Texts.ofFile("<meta charset=windows-1251><p>Отпуск".getBytes(cyrillic)))
                .endsWith("Отпуск");
        assertThat(Texts.decode("<p>Отпуск".getBytes(cyrillic), "text/html; charset=windows-1251")
                        .text())
                .endsWith("Отпуск");
        assertThat(Texts.decode("<p>Отпуск".getBytes(UTF_8), "text/html; charset=ISO-8859-1")
                        .text())
                .endsWith("Отпуск");
    }

    @Test
    void aRequestThatDoesNotFitItsCharsetIsRefused() {
        assertThatThrownBy(() -> Texts.ofRequest("café?".getBytes(ISO_8859_1), UTF_8))
                .hasMessageContaining("not valid UTF-8");
    }
}
