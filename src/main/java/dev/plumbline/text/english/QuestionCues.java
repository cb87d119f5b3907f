package dev.plumbline.text.english;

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

    /** Words that add nothing to a search: "could you tell me about". */
    public static final Pattern FILLER = Pattern.compile(
            "(?i)\\b(?:(?:some |any )?(?:stuff|things?|something|anything|info|information|details?) (?:about|on|regarding)"
                    + "|(?:can you |could you )?tell me(?: about)?|i (?:want|need|would like) to know(?: about)?|i was wondering"
                    + "|hi|hey|hello|please|pls|plz|thanks|thx|um+|uh+|idk|stuff)\\b[,!]?");

    private QuestionCues() {}
}
