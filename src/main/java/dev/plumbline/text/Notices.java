package dev.plumbline.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;

/** Plumbline's own fixed sentences in an answer. They assert nothing about the subject, so they are no claims. */
public final class Notices {
    /** Stands before the words of a document that is at odds with the answer. */
    public static final String DISAGREES = "Another document disagrees.";

    /** Stands before the dates of documents that disagree. */
    public static final String DATES = "Their dates: ";

    /** Follows an answer whose writer found a part of the question not covered. */
    public static final String PARTLY = "The documents that were found leave a part of the question open.";

    /** Follows an answer from which the gate cut a claim. */
    public static final String LEFT_OUT = "A part of the answer could not be confirmed, and was left out.";

    /** Follows a list, a table or an overview that did not fit into the answer. */
    public static final String CUT = "This is cut short; the source has more.";

    public static final String FROM_WEB = "This answer comes from the web, not from your documents.";

    /** Follows an answer that cites a document whose newer version is not in the index yet. */
    public static final String OUTDATED =
            "This may be out of date: a newer version of its source is still being indexed.";

    /** Follows streamed text that the judge failed before the answer had ended. */
    public static final String WITHDRAWN =
            "The judge failed what stands above, so it is withdrawn and must not be relied on.";

    /** Follows streamed text after which the question failed. */
    public static final String BROKEN_OFF = "The answer broke off here.";

    /** Follows rows that were quoted from a longer table. */
    public static final String SOME_ROWS = "These are only some rows of a table, and nothing was counted or added up.";

    /** Follows an answer that was computed from a table. */
    public static final String UNREAD_CELLS = "Cells that could not be read, and were not counted: %s.";

    private static final List<String> SENTENCES =
            List.of(WITHDRAWN, BROKEN_OFF, DISAGREES, PARTLY, LEFT_OUT, CUT, FROM_WEB, OUTDATED, SOME_ROWS);

    /** For each English notice, its wording in other languages, by their codes. */
    private static final JsonNode TRANSLATIONS = read();

    private Notices() {}

    private static JsonNode read() {
        try (InputStream in = new ClassPathResource("notices.json").getInputStream()) {
            return Json.MAPPER.readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The notice with its values put in. It stays English for a language that has no translation. */
    public static String in(Language language, String english, Object... values) {
        return TRANSLATIONS
                .required(english)
                .path(language.code)
                .asText(english)
                .formatted(values);
    }

    /** The notice in every language. */
    public static Stream<String> wordings(String english) {
        return Stream.concat(
                Stream.of(english), TRANSLATIONS.required(english).valueStream().map(JsonNode::asText));
    }

    /** True for one of the sentences that an answer may hold beside its claims, in any language. */
    public static boolean isOne(String sentence) {
        return SENTENCES.stream().flatMap(Notices::wordings).anyMatch(sentence::equals);
    }
}
