package dev.plumbline.documents.formats.office;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.parser.AutoDetectParser;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.Parser;
import org.apache.tika.parser.microsoft.OfficeParser;
import org.apache.tika.parser.microsoft.OfficeParserConfig;
import org.apache.tika.parser.microsoft.ooxml.OOXMLParser;
import org.springframework.util.function.SingletonSupplier;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Has Tika read an Office file again, as plain text, to find what our own reader passed over without a remark. */
public final class SecondReading extends DefaultHandler {
    private static final Parser TIKA = new AutoDetectParser(new OOXMLParser(), new OfficeParser());

    /** Tika reads such text too, so after one of these remarks a difference says nothing. */
    private static final Pattern LEFT_OUT_ON_PURPOSE = Pattern.compile("hidden|struck-out|tracked|comments");

    private static final int LEAST_MISSING_WORDS = 3;

    private static final Pattern PARAGRAPH = Pattern.compile("p|h[2-6]|li|div");

    /** A table of contents, and the hints that a form keeps for its empty fields. */
    private static final Pattern PASSED_OVER = Pattern.compile("(?i)toc.*|table_of.*|glossary");

    private final OutlineBuilder out;
    private final Supplier<Set<String>> ours;
    private final StringBuilder paragraph = new StringBuilder();
    private int depth;
    private int passedOverFrom = Integer.MAX_VALUE;
    private boolean isSettled;

    private SecondReading(OutlineBuilder out) {
        this.out = out;
        this.ours = SingletonSupplier.of(() -> Stream.concat(out.lines(), out.margins().stream())
                .flatMap(SecondReading::words)
                .collect(toSet()));
        this.isSettled = out.remarks().stream().anyMatch(LEFT_OUT_ON_PURPOSE.asPredicate());
    }

    public static void compare(byte[] bytes, OutlineBuilder out) {
        OfficeParserConfig config = new OfficeParserConfig();
        config.setIncludeHeadersAndFooters(false);
        config.setIncludeSlideMasterContent(false);
        config.setConcatenatePhoneticRuns(false);
        ParseContext context = EmbeddedFiles.asRemarks(out);
        context.set(OfficeParserConfig.class, config);

        try (TikaInputStream in = TikaInputStream.get(bytes)) {
            TIKA.parse(in, new SecondReading(out), new Metadata(), context);
        } catch (IOException | SAXException | TikaException | RuntimeException e) {
            out.remark("it could not be read a second way, so a loss of text might go unnoticed");
        }
    }

    @Override
    public void startElement(String uri, String name, String qualifiedName, Attributes attributes) {
        depth++;
        if (PASSED_OVER
                .matcher(requireNonNullElse(attributes.getValue("class"), ""))
                .matches()) {
            passedOverFrom = Math.min(passedOverFrom, depth);
        }
        if (isParagraph(name)) {
            paragraph.setLength(0);
        }
    }

    @Override
    public void characters(char[] letters, int start, int length) {
        paragraph.append(letters, start, length);
    }

    /** A sheet's cells are not compared, since Tika reads them by the same means as we do. */
    @Override
    public void endElement(String uri, String name, String qualifiedName) {
        if (isParagraph(name) && depth < passedOverFrom && !isSettled) {
            List<String> words = words(paragraph.toString()).distinct().toList();
            long missing = words.size() < LEAST_MISSING_WORDS
                    ? 0
                    : words.stream().filter(word -> !ours.get().contains(word)).count();
            isSettled = missing >= LEAST_MISSING_WORDS && 2 * missing > words.size();
            if (isSettled) {
                out.remark("some text was not read, such as '"
                        + StringUtils.abbreviate(Markup.oneLine(paragraph.toString()), 60) + "'");
            }
        }
        if (isParagraph(name) || name.equals("td")) {
            paragraph.setLength(0);
        }
        passedOverFrom = depth-- == passedOverFrom ? Integer.MAX_VALUE : passedOverFrom;
    }

    private static boolean isParagraph(String name) {
        return PARAGRAPH.matcher(name).matches();
    }

    private static Stream<String> words(String text) {
        return Words.of(text).stream().filter(word -> word.length() > 1 && Character.isLetter(word.charAt(0)));
    }
}
