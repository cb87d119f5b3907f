package dev.plumbline.text.english.questions;

import java.util.regex.Pattern;

/** English words that show how a question bears on its conversation. */
public final class QuestionCues {
    /** A pronoun that may stand for the subject of an earlier turn: "Can I carry them over?" */
    public static final Pattern PRONOUN = Pattern.compile(
            "(?i)\\b(?:its?|them|they|their|he|she|(?:that|this|these|those)(?: ones?)?(?= *(?:$|[?.,!])"
                    + "| (?:be|is|are|also|still|appl\\w+|include\\w*|cost\\w*|take\\w*|mean\\w*|count\\w*|cover\\w*|work\\w*|change\\w*|expire\\w*|\\w+ed|paid|for|to|in|on|the|a|per|true)\\b))\\b");

    /** An "it" that stands for nothing: "Is it possible to work from home?" */
    public static final Pattern DUMMY_IT = Pattern.compile("(?i)\\bit (?:\\w+ ){1,2}(?:to|that) \\w+ \\w+");

    /** Wording that goes on from an earlier turn: "What about lunch?" */
    public static final Pattern FOLLOW_UP = Pattern.compile(
            "(?i)\\W*(?:(?:ok(?:ay)?|thanks)\\W+)?(?:and|but|also|so|then|what if|(?:what|how) about|same for)\\b"
                    + "|.*\\b(?:how (?:many|much) (?:can|may|do|does|of)|that|those|these|the same|instead|too|as well)\\b");

    /** An opening that cannot start a new topic by itself: "and how much notice?" */
    public static final Pattern CONTINUES = Pattern.compile("(?i)\\W*(?:(?:ok(?:ay)?|thanks)\\W+)?(?:and|but)\\b");

    /** The asker speaks of their own case: "My laptop was stolen." */
    public static final Pattern PERSONAL =
            Pattern.compile("(?i)\\b(?:i|my|we|our|(?<!(?:tell|give|show|write|find|make|sing) )(?:me|us))\\b");

    /** The asker wants to know what they may do, or what may be done to them, which is what policies are about: "Can they let me go?" */
    public static final Pattern OWN_RIGHTS = Pattern.compile(
            "(?i)(?:^|[.!?,] )(?:(?:can|may|must|am|will|do) (?:i|we)|(?:can|may|will|do|does|is|are) (?!you )[^.?]{1,60} (?:me|us)|(?:can|may|will) they|what (?:happens )?if (?:i|we))\\b");

    /** A question about a rule that no longer holds: "What was the old limit?" */
    public static final Pattern PAST = Pattern.compile(
            "(?i)\\b(?:used to|previous(?:ly)?|former(?:ly)?|originally|(?:the|under) (?:old|earlier|original)|(?:what|how \\w+(?: \\w+)?) (?:was|were)|before the (?:change|update|amendment))\\b");

    /** A question for the way to do something: "How do I order cards?" */
    public static final Pattern HOW_TO = Pattern.compile(
            "(?i)\\bhow (?:to|(?:do|can|should|would) (?:i|we|you))\\b|\\bwhat (?:do|should) (?:i|we) do\\b");

    /** A word for a document, which says nothing of its subject: "the security policy". */
    public static final Pattern DOCUMENT = Pattern.compile(
            "(?i)\\b(?:polic(?:y|ies)|documents?|docs?|files?|pages?|sections?|guide(?:line)?s?|rules|company|whole|entire)\\b");

    private QuestionCues() {}
}
