package dev.plumbline.text.english;

import dev.plumbline.text.Span;
import java.util.ArrayList;
import java.util.List;

/** Separates the facts of a compound sentence. When the grammar is in doubt, the sentence stays whole. */
public final class Clauses {
    private static final int LONGEST = 80;

    /** One fact: its own words, and the sentence that they make with what they share with the others. */
    public record Part(Span span, String sentence) {}

    private final TaggedSentence parse;
    private final List<Part> parts = new ArrayList<>();

    private Clauses(TaggedSentence parse) {
        this.parse = parse;
    }

    /** The parts of the sentence from the given token on. */
    public static List<Part> of(TaggedSentence parse, int from) {
        Clauses clauses = new Clauses(parse);
        int start = from;
        for (int at = from + 1; at < parse.size() - 1; at++) {
            boolean bothClauses = parse.says(at, ";")
                    && parse.any(start, at, parse::isFinite)
                    && parse.any(at + 1, Math.min(at + 12, parse.size()), parse::isFinite);
            if (bothClauses || at - start >= LONGEST + (parse.says(at, ",", ";") ? 0 : LONGEST / 2)) {
                clauses.splitInset(start, at);
                start = parse.says(at, ",", ";") ? at + 1 : at;
            }
        }
        clauses.splitInset(start, parse.size());
        return clauses.parts;
    }

    /** "The form, signed by X, is due" and "Signed by X, the form is due" each say two things. */
    private void splitInset(int from, int to) {
        int open = parse.find(from + 1, to, at -> parse.says(at, ","));
        int verb = parse.mainVerb(from, to);
        if (open > 0
                && parse.isParticiple(from)
                && verb > open
                && !parse.says(from, "based", "compared", "provided", "given")) {
            add(from, open, parse.plain(open + 1, verb) + pastOfBe(verb - 1), from);
            splitJoined(open + 1, to, "", verb);
            return;
        }
        int close = open < 0
                ? -1
                : parse.find(
                        open + 2,
                        to,
                        at -> parse.says(at, ",") && parse.isFinite(at + 1) && !parse.isParticiple(at + 1));
        boolean relative = parse.says(open + 1, "which", "who") && parse.isFinite(open + 2);
        if (close > 0
                && parse.subjectStart(from, to) == from
                && parse.isNoun(open - 1)
                && !parse.any(from, open, parse::isFinite)
                && (relative || parse.isParticiple(open + 1))) {
            String subject = parse.plain(from, open) + " ";
            add(
                    from,
                    close,
                    relative ? subject : subject + pastOfBe(open - 1).stripLeading(),
                    open + (relative ? 2 : 1));
            splitJoined(close + 1, to, subject, close + 1);
            return;
        }
        splitJoined(from, to, "", verb);
    }

    private String pastOfBe(int noun) {
        return parse.is(noun, "NOUN") && parse.word(noun).endsWith("s") ? " were " : " was ";
    }

    /**
     * Splits at "and" and "but" between verbs or clauses.
     *
     * @param shared the words before the range that it shares: a subject, or a condition
     */
    private void splitJoined(int from, int to, String shared, int verb) {
        for (int at = verb + 2; verb >= 0 && at < to - 2; at++) {
            boolean comma = parse.says(at, ",");
            int joint = comma && parse.says(at + 1, "and", "but", "while", "whereas") ? at + 1 : at;
            int next = joint + 1;
            boolean contrast = parse.says(joint, "but", "while", "whereas");
            if (opensSubclause(at) && !(comma && contrast)) {
                // A later "and" may belong to the subclause. Only ", and" or ", but" before a new subject is safe.
                int safe = parse.find(
                        at,
                        to - 3,
                        i -> parse.says(i, ",") && parse.says(i + 1, "and", "but") && startsClause(i + 2, to));
                if (safe > 0
                        && (parse.says(safe + 1, "but")
                                || !parse.any(at, safe, i -> parse.says(i, "that", "if", "when", "unless")))) {
                    splitBeforeSubject(from, safe, safe + 2, to, shared);
                    return;
                }
                break;
            }
            boolean series = comma && joint == at && parse.any(next, to, i -> parse.says(i, "and"));
            if (!(parse.says(joint, "and", "but") || (comma && contrast) || series)
                    || (!contrast && !comma && hasCondition(next, to))) {
                continue;
            }
            int nextVerb = parse.is(next, "ADV") ? next + 1 : next;
            if (continuesPredicate(verb, at, nextVerb)) {
                String subject = shared + parse.plain(from, verb) + (verb > from ? " " : "");
                boolean sharesAuxiliary = parse.is(verb, "AUX")
                        && !parse.is(nextVerb, "AUX")
                        && parse.any(verb + 1, Math.min(at, verb + 4), i -> parse.is(i, "VERB"))
                        && !parse.word(nextVerb).matches(".*[^s]s");
                add(from, at, shared, from);
                String auxiliary = parse.plain(
                        verb,
                        parse.says(verb + 1, "be", "been")
                                        && parse.word(nextVerb).endsWith("ed")
                                ? verb + 2
                                : verb + 1);
                boolean needsBe = parse.says(verb, "is", "are", "was", "were") && parse.isParticiple(nextVerb);
                splitJoined(next, to, sharesAuxiliary || needsBe ? subject + auxiliary + " " : subject, nextVerb);
                return;
            }
            if (startsClause(next, to) && (!series || parse.mainVerb(next, to) - next <= 4)) {
                splitBeforeSubject(from, at, next, to, shared);
                return;
            }
        }
        add(from, to, shared, from);
    }

    private void splitBeforeSubject(int from, int end, int next, int to, String shared) {
        int subject = parse.subjectStart(from, end);
        add(from, end, shared, from);
        splitJoined(
                next,
                to,
                parse.says(from, "if", "when", "unless") && subject > from ? parse.plain(from, subject) + " " : "",
                parse.mainVerb(next, to));
    }

    private boolean opensSubclause(int at) {
        return parse.isSubordinator(at)
                || (parse.says(at, "to") && parse.is(at + 1, "VERB", "AUX"))
                || parse.says(at, ":")
                || (parse.says(at, "after", "before", "since", "as")
                        && parse.any(
                                at + 2,
                                Math.min(at + 7, parse.size()),
                                i -> parse.is(i, "AUX")
                                        && !parse.says(i - 1, "and", "but")
                                        && !parse.any(at, i, j -> parse.says(j, ",", "and", "but"))));
    }

    private boolean hasCondition(int from, int to) {
        return parse.any(from, to, at -> parse.says(at, "if", "unless", "when"));
    }

    /** "... and was designed by X". Not "collected and stored daily", whose verbs share what follows, nor under a "not". */
    private boolean continuesPredicate(int verb, int joint, int next) {
        if (!parse.isFinite(next) || parse.says(next + 1, ",", ".", "and", "or") || parse.says(joint - 1, "both")) {
            return false;
        }
        if (parse.is(next, "AUX")) {
            return !parse.is(joint - 1, "AUX");
        }
        // "... and limited access" goes on with a noun, and after "is" only a participle can share the subject.
        boolean adjective = (parse.word(next).endsWith("ed")
                        && parse.is(next + 1, "NOUN")
                        && !parse.word(verb).endsWith("ed"))
                || (parse.says(verb, "was", "were") && !parse.word(next).endsWith("ed") && parse.is(verb + 1, "VERB"));
        return !parse.is(joint - 1, "VERB")
                && !adjective
                && (!parse.says(joint, ",")
                        || parse.says(joint + 1, "and", "but")
                        || parse.word(next).endsWith("s"))
                && !parse.any(verb, joint, at -> parse.says(at, "not", "n't", "never", "cannot", "either", "between"));
    }

    private boolean startsClause(int from, int to) {
        int verb = parse.mainVerb(from, to);
        boolean beginsPhrase = parse.is(from, "DET", "PRON", "NOUN", "PROPN", "ADJ", "NUM") || parse.says(from, "no");
        return verb > 0
                && verb - from <= 7
                && beginsPhrase
                && verb < to - 1
                && !parse.any(from, verb, at -> parse.says(at, ",", "and") || (at > from && parse.is(at, "PRON")))
                && (parse.is(verb, "AUX")
                        || (!parse.isParticiple(verb)
                                && (parse.says(from - 2, ",")
                                        || parse.is(from, "PRON")
                                        || !parse.word(verb).endsWith("ed"))));
    }

    /** Adds the range as a part, whose sentence is the shared words and then the range from {@code ownFrom}. */
    private void add(int from, int to, String shared, int ownFrom) {
        if (from < to) {
            parts.add(new Part(parse.span(from, to), shared + parse.plain(ownFrom, to)));
        }
    }

    /** "We offer A, B and C" as one part for each of three or more things; otherwise nothing. */
    public static List<Part> ofSeries(TaggedSentence parse) {
        int end = parse.says(parse.size() - 1, ".", "!") ? parse.size() - 1 : parse.size();
        int verb = parse.mainVerb(0, end);
        int comma = verb < 0 ? -1 : parse.find(verb, end, at -> parse.says(at, ","));
        int and = comma < 0
                ? -1
                : parse.find(
                        comma + 2,
                        end,
                        at -> parse.says(at, "and") && !parse.any(at + 1, end, i -> parse.says(i, ",")));
        if (and < 0
                || parse.any(verb, end, parse::isSubordinator)
                || parse.any(comma, end, at -> parse.is(at, "AUX"))
                || parse.any(verb, comma, at -> parse.says(at, "not", "n't", "between"))
                || parse.says(comma + 1, "including", "such", "like", "as")) {
            return List.of();
        }
        int first = comma;
        while (first > verb + 1
                && !parse.is(first - 1, "AUX", "ADP")
                && !parse.says(first - 1, ":")
                && !(parse.is(first - 1, "VERB") && parse.is(first - 2, "AUX"))) {
            first--;
        }
        Clauses series = new Clauses(parse);
        String shared = parse.plain(0, first) + " ";
        series.add(0, comma, "", 0);
        int start = comma + 1;
        for (int at = start; at <= end; at++) {
            if (at == end || at == and || parse.says(at, ",")) {
                series.add(start, at, shared, start);
                start = at + 1;
            }
        }
        return series.parts;
    }

    /** True for a figure with no verb and at most two other words: "$15 per day." */
    public static boolean isBareFigure(String sentence) {
        return Quantity.in(sentence).stream()
                        .anyMatch(figure ->
                                Words.terms(sentence.replace(figure.text(), "")).size() <= 2)
                && !TaggedSentence.of(sentence).isClause();
    }
}
