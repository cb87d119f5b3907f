package dev.plumbline.eval;

import static java.util.Objects.requireNonNull;

import dev.plumbline.access.Principal;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Sender;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Turn;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One row of a data set.
 *
 * @param answerable null when the row does not say, and nothing in it implies it
 * @param mustContain a right answer holds one spelling from each list
 * @param mustNotContain a right answer holds none of these spellings
 * @param history the turns before the question
 * @param sources documents that hold the answer; any one will do
 * @param answer the answer to score; null when the question is to be asked
 */
public record Example(
        String id,
        int row,
        @Nullable String type,
        @Nullable String question,
        @Nullable Boolean answerable,
        @Nullable String reference,
        List<List<String>> mustContain,
        List<String> mustNotContain,
        List<Turn> history,
        List<String> sources,
        List<String> referenceContexts,
        List<String> tags,
        @Nullable String answer,
        @Nullable List<String> contexts) {

    public boolean isUnanswerable() {
        return Boolean.FALSE.equals(answerable);
    }

    public AskRequest request(Principal asker) {
        return AskRequest.of(requireNonNull(question), UUID.randomUUID().toString())
                .within(tags)
                .after(history)
                .from(new Sender(asker, null));
    }

    /** True for a passage of a document that holds the answer. */
    public boolean isSource(Passage passage) {
        return sources.stream()
                .anyMatch(source -> ("/" + passage.source())
                        .endsWith("/" + source.replace('\\', '/').replaceFirst("^\\.?/", "")));
    }

    /** The first thing that the text holds and a right answer must not. */
    public Optional<String> forbiddenIn(String text) {
        String plain = normal(text);
        return mustNotContain.stream()
                .filter(spelling -> holds(plain, normal(spelling)))
                .findFirst();
    }

    /** The first thing that a right answer holds and the text lacks. Numbers match whole, and citation marks not at all. */
    public Optional<String> missingFrom(String text) {
        String plain = normal(text);
        return mustContain.stream()
                .filter(spellings -> spellings.stream().noneMatch(spelling -> holds(plain, normal(spelling))))
                .map(spellings -> spellings.get(0))
                .findFirst();
    }

    public static String normal(String text) {
        return Markup.plain(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .replace('’', '\'')
                .toLowerCase(Locale.ROOT);
    }

    public static boolean holds(String text, String spelling) {
        return Pattern.compile((spelling.matches("\\d.*") ? "(?<!\\d)(?<!\\d[.,])" : "")
                        + Pattern.quote(spelling)
                        + (spelling.matches(".*\\d") ? "(?![.,]?\\d)" : ""))
                .matcher(text)
                .find();
    }
}
