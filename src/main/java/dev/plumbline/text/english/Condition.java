package dev.plumbline.text.english;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A phrase that narrows the rule in a sentence: "up to 6% of salary", "unless it is faulty".
 *
 * @param clause the rule together with it
 * @param isExclusive true when it rules every other case out, as "only if" does and "if" does not
 */
public record Condition(String words, String clause, boolean isExclusive) {

    private static final Pattern OPENING = Pattern.compile(
            "(?i)\\b(?:(?<exclusive>up to(?! date| (?:you|the|its|their|a|an) (?!max))|to a (?:maximum|limit|cap) of|capped at|at most|no more than|not exceeding"
                    + "|only (?:if|when|with|for|after|once|to|in|where|on|during)|unless|except|apart from|excluding|other than"
                    + "|provid(?:ed|ing) (?:that|you|they|it|the|your)|(?:as|so) long as|on condition that|subject to)|if|when|where)\\b");
    private static final Pattern END = Pattern.compile("[,;:)](?= |$)|\\.?$");
    private static final Pattern CLAUSE_END = Pattern.compile("; |, (?:and|but|while) (?!only|not)");

    public static List<Condition> in(String sentence) {
        List<Condition> found = new ArrayList<>();
        for (String clause : CLAUSE_END.split(sentence, -1)) {
            Matcher opening = OPENING.matcher(clause);
            for (int from = 0; opening.find(from); ) {
                Matcher end = END.matcher(clause);
                from = end.find(opening.end()) ? end.start() : clause.length();
                found.add(new Condition(
                        clause.substring(opening.start(), from), clause, opening.group("exclusive") != null));
            }
        }
        return found;
    }

    /** Each thing that it demands, without the words that open it. */
    public List<Wording> demands() {
        return Arrays.stream(OPENING.matcher(words).replaceFirst("").split(" and "))
                .map(Wording::of)
                .filter(demand -> demand.size() > 0)
                .toList();
    }

    /** The clause without it. */
    public String rule() {
        return clause.replace(words, " ");
    }
}
