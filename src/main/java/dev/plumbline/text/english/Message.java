package dev.plumbline.text.english;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.text.Markup;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an asker wrote, as the checker needs it.
 *
 * @param polar the first question in it that yes or no can answer, wherever it stands; or null
 * @param facts what the asker says of their own case, in the second person: "You bought a gift card."
 */
public record Message(String text, @Nullable String polar, String facts) {

    private static final String AUXILIARY =
            "(?:is|are|am|was|were|do|does|did|can|could|may|must|should|shall|will|would|has|have|won|isn|aren|doesn|don)(?:'t)?";
    private static final Pattern POLAR = Pattern.compile(
            "(?i)(?:^|(?<=[,:;–—-] |\\b(?:and|but|so|or) ))(?<opening>" + AUXILIARY
                    + " (?!not\\b)\\S+ \\w)|(?<=\\b(?:wonder|wondering|know|ask|asking|me|sure|check) )(?:if|whether) ");
    private static final Pattern OPEN = Pattern.compile(
            "(?i)(?:^|[,:;–—-] |\\b(?:and|but|so) )(?:\\w+ )?(?:how|what|which|where|who|whom|whose|why|when "
                    + AUXILIARY + ")\\b");
    private static final Pattern REQUEST = Pattern.compile(
            "(?i)(?:can|could|would|will|do) you (?:please )?(?:tell|give|explain|list|show|describe|summari[sz]e|help|walk|know|remind)\\b");
    private static final Pattern NEXT_QUESTION = Pattern.compile(
            "(?i),? and (?=(?:how|what|which|where|when|who|why|" + AUXILIARY + " (?:i|we|it|you|there|they))\\b)");
    private static final Pattern FIRST_PERSON =
            Pattern.compile("(?i)\\b(?:i(?:'m| am| was|'ve|'ll|'d)?|my|me|mine|myself|we(?:'re|'ve)?|our)\\b");
    private static final Map<String, String> SECOND_PERSON = Map.ofEntries(
            Map.entry("i'm", "you are"),
            Map.entry("i am", "you are"),
            Map.entry("we're", "you are"),
            Map.entry("i was", "you were"),
            Map.entry("i've", "you have"),
            Map.entry("we've", "you have"),
            Map.entry("i'll", "you will"),
            Map.entry("i'd", "you would"),
            Map.entry("my", "your"),
            Map.entry("our", "your"),
            Map.entry("mine", "yours"),
            Map.entry("myself", "yourself"));

    public static Message of(@Nullable String question) {
        String text = Markup.oneLine(requireNonNullElse(question, "")).replace('’', '\'');
        String polar = null;
        StringJoiner facts = new StringJoiner(" ");
        for (String sentence : Sentences.of(text)) {
            int asks = startOfQuestion(sentence);
            for (String part : NEXT_QUESTION.split(sentence.substring(asks), -1)) {
                polar = polar != null ? polar : polarIn(part);
            }
            String told = sentence.substring(0, asks).replaceFirst("(?i)(?:\\W|\\b(?:and|but|so|or)\\b)*$", "");
            if (FIRST_PERSON.matcher(told).find()) {
                facts.add(inSecondPerson(told) + ".");
            }
        }
        return new Message(text, polar, facts.toString());
    }

    /** False when every question in it asks how, what or the like, so that "Sure!" cannot be its answer. */
    public boolean takesYesOrNo() {
        return polar != null
                || (text.contains("?")
                        && !OPEN.matcher(text).find()
                        && !REQUEST.matcher(text).find());
    }

    /** The sentence's length, if it asks nothing. */
    private static int startOfQuestion(String sentence) {
        return Stream.of(POLAR, OPEN)
                .map(pattern -> pattern.matcher(sentence))
                .filter(Matcher::find)
                .mapToInt(Matcher::start)
                .min()
                .orElse(sentence.endsWith("?") ? 0 : sentence.length());
    }

    private static @Nullable String polarIn(String question) {
        Matcher open = OPEN.matcher(question);
        int end = open.find() ? open.start() : question.length();
        if (end > 0 && question.matches("(?:if|whether) .*")) {
            return question.substring(0, end).replaceFirst("[\\s?.!,]*$", "?");
        }
        for (Matcher polar = POLAR.matcher(question).region(0, end); polar.find(); ) {
            String asked = question.substring(polar.start(), end);
            if (!REQUEST.matcher(asked).lookingAt()) {
                return asked.replaceFirst("[\\s?.!,]*$", "?");
            }
        }
        return null;
    }

    private static String inSecondPerson(String text) {
        return FIRST_PERSON
                .matcher(text)
                .replaceAll(word -> SECOND_PERSON.getOrDefault(word.group().toLowerCase(Locale.ROOT), "you"));
    }
}
