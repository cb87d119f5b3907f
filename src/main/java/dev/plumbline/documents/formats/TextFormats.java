package dev.plumbline.documents.formats;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.plumbline.documents.formats.outline.Grid;
import dev.plumbline.documents.formats.outline.Outline;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.tabular.Tables;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.util.Optional;
import java.util.stream.Stream;
import org.yaml.snakeyaml.error.YAMLException;

/** Chooses the reader of a text. Content cannot tell Markdown from CSV or from plain text, so the name does, or else the served type. */
final class TextFormats {
    private enum Format {
        HTML("html htm xhtml", "text/html application/xhtml+xml"),
        MARKDOWN("md markdown mdown mkd mdtext", "text/markdown text/x-markdown text/x-web-markdown"),
        MDX("mdx", "text/mdx"),
        ASCIIDOC("adoc asciidoc", "text/asciidoc"),
        RESTRUCTURED("rst", "text/x-rst"),
        TABLE("csv tsv tab xls", "text/csv text/tab-separated-values"),
        JSON("json jsonl ndjson", "application/json"),
        YAML("yaml yml", "application/yaml"),
        XML("xml", "application/xml text/xml"),
        LOG("log", "text/x-log"),
        PLAIN("txt text", "text/plain");

        private final String endings;
        private final String types;

        Format(String endings, String types) {
            this.endings = endings;
            this.types = types;
        }

        static Optional<Format> of(String endingOrType) {
            return Stream.of(values())
                    .filter(format ->
                            Words.setOf(format.endings + " " + format.types).contains(endingOrType))
                    .findFirst();
        }
    }

    private TextFormats() {}

    /** True for an ending or a type that only text has. */
    static boolean knows(String endingOrType) {
        return Format.of(endingOrType).isPresent();
    }

    /**
     * @param detected the type that the content shows
     * @param isCode true when the name is that of a program's source or settings
     */
    static Outline read(String text, String ending, String served, String detected, boolean isCode, String address)
            throws IOException {
        Optional<Format> named =
                Format.of(ending).filter(format -> !ending.equals("xls") || detected.equals("text/plain"));
        Optional<Format> format = Format.of(served)
                .filter(Format.HTML::equals)
                .or(() -> named)
                .or(() -> Format.of(detected).filter(each -> each == Format.HTML || each == Format.XML))
                .or(() -> Format.of(served).filter(any -> !isCode));
        OutlineBuilder out = new OutlineBuilder();
        if (format.isEmpty() && isCode) {
            out.code(text, null);
            return out.build();
        }
        try {
            read(format.orElse(Format.PLAIN), text, address, out);
            return out.build();
        } catch (JsonProcessingException | YAMLException invalid) {
            OutlineBuilder typed = new OutlineBuilder();
            typed.remark("it is not valid " + format.orElseThrow() + ", and was taken as it is typed");
            typed.code(text, null);
            return typed.build();
        }
    }

    private static void read(Format format, String text, String address, OutlineBuilder out) throws IOException {
        switch (format) {
            case HTML -> HtmlPage.read(text, address, out);
            case MARKDOWN, MDX -> MarkdownReader.read(text, format == Format.MDX, address, out);
            case ASCIIDOC -> MarkdownReader.readConverted(AsciiDoc.toMarkdown(text, out), address, out);
            case RESTRUCTURED -> MarkdownReader.read(RestructuredText.toMarkdown(text, out), false, address, out);
            case TABLE -> Grid.read(Tables.grid(text), Grid.Header.UNKNOWN, null, out);
            case JSON -> DataReader.json(text, out);
            case YAML -> DataReader.yaml(text, out);
            case XML -> DataReader.xml(text, out);
            case LOG -> text.lines().filter(line -> !line.isBlank()).forEach(line -> out.line(line, null));
            case PLAIN -> PlainTextReader.read(text, out);
        }
    }
}
