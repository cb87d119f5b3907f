package dev.plumbline.text.english.questions;

import dev.plumbline.text.Markup;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Turns a comparison into a question about each of its two sides. */
final class Sides {
    private static final String NAME = "\\p{Lu}[\\w.+-]*(?: \\p{Lu}[\\w.+-]*){0,2}";
    private static final String PHRASE = "[\\w.+'-]+?(?: [\\w.+'-]+?){0,3}?";
    private static final String END = "(?= *(?:$|[?,:;]|\\.(?: |$))| (?:for|in|on|when|differ|compare|different)\\b)";
    private static final String VERSUS = "vs\\.?|versus";

    private static final Pattern COMPARING =
            Pattern.compile("(?i)\\b(?:compar\\w+|differ\\w*|" + VERSUS + "|each|both|respectively|which)\\b");

    /** Two names: "Chicago and New York". The group "many" is a plural that they share: "offices". */
    private static final Pattern NAMES =
            Pattern.compile("(?<![\\w-])(?!(?i:compare|" + Questions.ASKS + "|" + Questions.AUXILIARY + ") )(?<a>"
                    + NAME + ") (?:and|or|" + VERSUS + ") (?:the )?(?<b>" + NAME + ")(?=(?<many> \\p{Ll}{3,}s\\b)?)");

    private static final Pattern PHRASES =
            Pattern.compile("(?i)(?:(?:differences? between|compare|^how (?:do|does|is|are)) |^(?=.* (?:" + VERSUS
                    + ") ))(?<a>" + PHRASE + ") (?:and|with|" + VERSUS
                    + "|(?:differ|different) from|compared? (?:to|with)) (?<b>" + PHRASE + ")" + END);

    private static final Pattern ONLY_ASKS_THE_DIFFERENCE =
            Pattern.compile("(?i)\\b(?:compar\\w+|differ\\w*|between|" + VERSUS + ")\\b");

    private Sides() {}

    /** Empty for a question that compares nothing. */
    static List<String> of(String message) {
        String question = Markup.oneLine(message);
        boolean compares = COMPARING.matcher(question).find();
        Matcher names = NAMES.matcher(question);
        if (names.find() && (compares || names.group("many") != null)) {
            return each(question, names);
        }
        Matcher phrases = PHRASES.matcher(question);
        return ONLY_ASKS_THE_DIFFERENCE.matcher(question).find() && phrases.find()
                ? each(question, phrases)
                : List.of();
    }

    private static List<String> each(String question, Matcher sides) {
        String before = question.substring(0, sides.start("a"));
        String after = question.substring(sides.end("b"));
        String rest = ONLY_ASKS_THE_DIFFERENCE.matcher(before + " " + after).replaceAll("");
        return Stream.of(sides.group("a"), sides.group("b"))
                .map(side ->
                        Questions.keyWords(rest).isEmpty() ? "What is " + side + "?" : alone(before + side + after))
                .toList();
    }

    /** "How do the hours compare between the Leeds offices?" becomes "What is the hours in the Leeds offices?" */
    private static String alone(String side) {
        return Markup.oneLine(
                        side.replaceFirst("(?i)^(?:compare|how (?:do|does)(?=.* (?:compare|differ)\\b))", "What is")
                                .replaceFirst("(?i) (?:compare|differ)\\b", "")
                                .replaceFirst("(?i)\\bdifferences? (?:in|between) ", "")
                                .replaceFirst("(?i)\\bbetween\\b", "in")
                                .replaceFirst("(?i)\\beach(?: one)?\\b", "it"))
                .replaceFirst("[.?]*$", "?");
    }
}
