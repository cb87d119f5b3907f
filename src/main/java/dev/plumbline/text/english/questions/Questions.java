package dev.plumbline.text.english.questions;

import dev.plumbline.text.english.Words;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The little that can be told about a question from its form. */
public final class Questions {
    static final String ASKS = "(?:how|what|which|when|where|who|whom|whose|why)";
    static final String AUXILIARY = "(?:is|are|was|were|am|do|does|did|can|could|may|must|should|will|would|has|have)";

    private static final Pattern SENTENCE = Pattern.compile("(?is)(?:.*[.!?,:] +)?\\W*(?:(?:\\w+ )?" + ASKS + "|"
            + AUXILIARY + "|tell|explain|list|describe|give|show|write)\\b.*");
    private static final Pattern POLAR = Pattern.compile("(?is)(?:.*[.!?,:] +)?" + AUXILIARY + " [^?]*\\??\\s*");
    private static final Pattern OWN_FIGURE = Pattern.compile(
            "(?i)(?<!\\ban? |\\bthe |\\S)(?:\\p{Sc}\\d[\\d,.]*+|(?:\\d[\\d,.]*+|two|three|four|five|six|seven|eight|nine|ten|twelve) "
                    + "(?:dollars|euros|pounds|((?:business |working )?(?:minute|hour|day|night|week|month|year))s?))(?=[^.!?]*\\??\\s*$)");
    private static final Set<String> ASKING = Words.setOf("""
            much many long soon often quickly most take takes need needs allowed supposed happens please tell know get gets
            ok okay thanks one ones same else instead well still again really exactly more""");

    private Questions() {}

    /** The words that say what the question is about, in lower case. */
    public static List<String> keyWords(String question) {
        return Words.of(question).stream()
                .filter(word -> !Words.isGrammar(word) && !ASKING.contains(word))
                .toList();
    }

    /** False for a string of key words. */
    public static boolean isSentence(String question) {
        List<String> words = Words.of(question);
        return SENTENCE.matcher(question).matches()
                && words.stream().filter(Words::isGrammar).count() * 4 >= words.size();
    }

    /** True when the last sentence asks for a yes or a no. */
    public static boolean isPolar(String question) {
        return POLAR.matcher(question).matches();
    }

    /**
     * A yes-or-no question about the asker's own figure, as the question for the rule that decides it: "Can I return it after 45 days?"
     * becomes "Can I return it after how many days?". A reader looks for the 45 in vain. Any other question stays as it is.
     */
    public static String forTheRule(String question) {
        return isPolar(question)
                ? OWN_FIGURE
                        .matcher(question)
                        .replaceFirst(found -> found.group(1) == null ? "how much" : "how many " + found.group(1) + "s")
                : question;
    }

    /** A pronoun with no antecedent in the question, as in "Can I carry them over?" */
    public static Optional<MatchResult> pronoun(String question) {
        return QuestionCues.PRONOUN
                .matcher(question)
                .results()
                .filter(found -> !found.group().equals("IT") || question.equals(question.toUpperCase(Locale.ROOT)))
                .findFirst()
                .filter(found -> keyWords(question.substring(0, found.start())).size()
                        <= (question.substring(0, found.start()).matches("(?s).*(?:[.?,]|\\w and) .*") ? 0 : 2))
                .filter(found -> !QuestionCues.DUMMY_IT
                        .matcher(question)
                        .region(found.start(), question.length())
                        .lookingAt());
    }

    /** The question with the subject in place of its pronoun, or else after it. */
    public static String about(String question, String subject) {
        return pronoun(question)
                .map(found -> question.substring(0, found.start()) + subject + question.substring(found.end()))
                .orElse(question.replaceFirst("[?.!\\s]+$", "") + " (" + subject + ")?");
    }
}
