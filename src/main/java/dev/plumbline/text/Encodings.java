package dev.plumbline.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import dev.plumbline.base.Problem;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.stream.IntStream;

/** Turns bytes into text, however an editor or a spreadsheet saved them. */
public final class Encodings {
    private static final Charset WINDOWS = Charset.forName("windows-1252");

    private Encodings() {}

    /** Decodes a file: by its byte order mark, else as UTF-16 or UTF-8 where it is that, else by a guess. */
    public static String decode(byte[] bytes) {
        String text = new String(bytes, charsetOf(bytes));
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }

    /** Decodes a request, whose charset is known. Bytes that do not fit it are refused, not replaced. */
    public static String strictly(byte[] bytes, Charset charset) {
        try {
            String text = charset.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw Problem.invalid("The body is not valid " + charset + " text. Send it as UTF-8.");
        }
    }

    public static Charset charsetOf(byte[] bytes) {
        if (bytes.length >= 2 && ((bytes[0] == -1 && bytes[1] == -2) || (bytes[0] == -2 && bytes[1] == -1))) {
            return StandardCharsets.UTF_16;
        }
        int[] zeros = new int[2];
        int sample = Math.min(bytes.length, 2000);
        for (int i = 0; i < sample; i++) {
            zeros[i % 2] += bytes[i] == 0 ? 1 : 0;
        }
        if (Math.max(zeros[0], zeros[1]) > sample / 4 && Math.min(zeros[0], zeros[1]) <= sample / 50) {
            return zeros[1] > zeros[0] ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
        }
        try {
            UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes));
            return UTF_8;
        } catch (CharacterCodingException notUtf8) {
            return guess(bytes);
        }
    }

    /** The detector confuses the Latin code pages on mostly English text, so for those Windows-1252 wins. */
    private static Charset guess(byte[] bytes) {
        long high = IntStream.range(0, bytes.length).filter(i -> bytes[i] < 0).count();
        CharsetMatch match =
                high * 4 > bytes.length ? new CharsetDetector().setText(bytes).detect() : null;
        return match != null && match.getConfidence() >= 30 && Charset.isSupported(match.getName())
                ? Charset.forName(match.getName())
                : WINDOWS;
    }
}
