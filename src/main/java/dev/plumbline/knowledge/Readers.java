package dev.plumbline.knowledge;

import dev.plumbline.text.Encodings;
import java.util.Locale;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Chooses a reader by a file's extension. */
@Component
class Readers {
    private static final Set<String> MARKDOWN = Set.of("md", "markdown");
    private static final Set<String> TEXT = Set.of("txt", "text");

    Outline read(String path, byte[] bytes) throws Unreadable {
        String extension = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        if (!MARKDOWN.contains(extension) && !TEXT.contains(extension)) {
            throw new Unreadable("not a kind of file that Plumbline reads (Markdown, text)");
        }
        String text = Encodings.decode(bytes);
        if (text.indexOf('\0') >= 0) {
            throw new Unreadable("the file holds binary data, not text");
        }
        return MARKDOWN.contains(extension) ? MarkdownReader.read(text) : PlainTextReader.read(text);
    }
}
