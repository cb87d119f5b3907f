package dev.plumbline.text;

import com.google.common.base.CharMatcher;
import com.ibm.icu.text.CharsetDetector;
import dev.plumbline.base.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.apache.tika.detect.AutoDetectReader;
import org.apache.tika.detect.CompositeEncodingDetector;
import org.apache.tika.detect.EncodingDetector;
import org.apache.tika.detect.NonDetectingEncodingDetector;
import org.apache.tika.exception.TikaException;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.html.charsetdetector.StandardHtmlEncodingDetector;

/** Bytes as text, without a byte order mark. */
public final class Texts {
    /** It is unsure when the bytes are neither ASCII nor Unicode, and name no charset. They are then read as Windows-1252. */
    public record Decoded(String text, boolean isUnsure) {}

    private Texts() {}

    public static String ofFile(byte[] bytes) {
        return decode(bytes, "").text();
    }

    /** The content type is the one that a web page was served with. */
    public static Decoded decode(byte[] bytes, String contentType) {
        Metadata metadata = new Metadata();
        metadata.set(Metadata.CONTENT_TYPE, contentType);
        // Tika's default chain takes short English text for a foreign code page, so this one leaves out the guesses.
        EncodingDetector chain = new CompositeEncodingDetector(List.of(
                (in, hints) -> Arrays.stream(
                                new CharsetDetector().setText(bytes).detectAll())
                        .filter(match ->
                                match.getConfidence() == 100 || match.getName().equals("UTF-8"))
                        .findFirst()
                        .map(match -> Charset.forName(match.getName()))
                        .orElse(null),
                new StandardHtmlEncodingDetector(),
                new NonDetectingEncodingDetector(Charset.forName("windows-1252"))));
        try (Reader reader = new AutoDetectReader(new ByteArrayInputStream(bytes), metadata, chain)) {
            String text = IOUtils.toString(reader);
            return new Decoded(
                    text,
                    NonDetectingEncodingDetector.class
                                    .getSimpleName()
                                    .equals(metadata.get(TikaCoreProperties.ENCODING_DETECTOR))
                            && !CharMatcher.ascii().matchesAllOf(text));
        } catch (IOException | TikaException e) {
            throw Problem.invalid("It cannot be read as text: " + Problem.rootMessage(e) + ". Save it as UTF-8.");
        }
    }

    /** A request states its charset, so bytes that do not fit it are refused. */
    public static String ofRequest(byte[] bytes, Charset charset) {
        try {
            return charset.newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString()
                    .replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw Problem.invalid("The body is not valid " + charset + " text. Send it as UTF-8.");
        }
    }
}
