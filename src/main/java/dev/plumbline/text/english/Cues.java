package dev.plumbline.text.english;

import java.util.regex.Pattern;

/** English words that show how a sentence bears on its neighbours or its figures. */
public final class Cues {
    /** A sentence that is a step of a procedure: "Then sign the form." */
    public static final Pattern SEQUENCE = Pattern.compile(
            "(?i)\\W*(?:first(?:ly)?|second(?:ly)?|third(?:ly)?|then|next|after that|afterwards?|finally|lastly)\\b(?:,| (?!time|year|class|day|week|month)).*");

    /** A sentence that limits a rule: "... only if you have a receipt." */
    public static final Pattern CONDITION = Pattern.compile(
            "(?i).*\\b(?:only (?:if|when|after|once|for|with|to|applies)|unless|except|provided|providing that|as long as|subject to|on condition|otherwise)\\b.*");

    /** A sentence that demands something: "You must keep the receipt." */
    public static final Pattern REQUIREMENT = Pattern.compile(
            "(?i).*\\b(?:if|only|must|need(?:s|ed)?|require[sd]?|have to|has to|does not apply|conditions?)\\b.*");

    /** A sentence that may qualify the one before it: "To qualify, ..." */
    public static final Pattern QUALIFIES_PREVIOUS =
            Pattern.compile("(?i)\\W*(?:this|that|these|it|however|but|to (?:qualify|do so|get it)|note that)\\b.*");

    /** A sentence that lifts a demand: "No receipt is needed." */
    public static final Pattern NO_REQUIREMENT = Pattern.compile(
            "(?i).*(?:\\bno\\b.*\\b(?:need|require)|(?:\\bnot|n't) (?:\\w+ )?(?:need|require|have to)).*");

    /** The opening of a sentence that cannot be quoted without the one before it: "If so, ..." */
    public static final Pattern QUOTE_NEEDS_PREVIOUS =
            Pattern.compile("(?:It|They|He|She|This|These|That|Those|Its|Their|However|But|Otherwise|If so|If not)\\b");

    /** The opening of an exception that must be quoted with its rule: "Otherwise, ..." */
    public static final Pattern QUOTE_EXCEPTION =
            Pattern.compile("(?:However|But|Except|Unless|Otherwise|This (?:does not|only|applies))\\b");

    /** The opening of a source line that is no premise without the line before it: "Her team ..." */
    public static final Pattern PREMISE_NEEDS_PREVIOUS = Pattern.compile(
            "(?i)(?:it|they|he|she|this|these|that|those|its|their|his|her|however|but|then|otherwise)\\b");

    /** The opening of an exception that belongs in a premise with its rule: "Unless ..." */
    public static final Pattern PREMISE_EXCEPTION =
            Pattern.compile("(?i)(?:however|but|except|unless|this (?:does not|only|applies))\\b");

    /** The opening of a sentence that narrows the rule before it: "This only applies if ..." */
    public static final Pattern LIMITS_PREVIOUS = Pattern.compile(
            "(?i)(?:except|unless|(?:however,|but|this|that)\\b.{0,30}\\b(?:only|unless|not apply|capped|limited to|must))\\b");

    /** Words that make a sentence a requirement, and no promise: "has to be returned". */
    public static final Pattern ONLY_RESTRICTS = Pattern.compile("(?i)\\b(?:ha(?:ve|s) to|must) be\\b");

    /** A name within a sentence: "by Leonardo da Vinci". */
    public static final Pattern NAME = Pattern.compile(
            "(?<=[\\p{Ll},] )\\p{Lu}[\\p{L}'-]+(?:(?: (?:d[aeiu]|del|der|v[ao]n|of))? \\p{Lu}[\\p{L}'-]+){0,4}");

    /** A word that changes what a figure means: "under 10 hours". */
    public static final Pattern COMPARING_WORD = Pattern.compile(
            "(?i)\\b(?:not|no|never|than|over|under|after|before|least|most|between|total|within|up to|less|more)\\b|n't");

    /** A word that denies: "cannot". */
    public static final Pattern NEGATION = Pattern.compile("(?i)\\b(?:not|no|never|cannot)\\b|n['’]t\\b");

    /** A word that makes a statement hold without exception: "always". */
    public static final Pattern ABSOLUTE = Pattern.compile(
            "(?i)\\b(?:always|never|all|any|anyone|anything|every|everyone|whatever|wherever|whenever|regardless|no matter|definitely|guaranteed|automatically|must|mandatory|only|just)\\b");

    /** A word that turns a column's name into a promise or a ban: "Free return window". */
    public static final Pattern ASSERTING_WORD =
            Pattern.compile("(?i)\\b(?:free|guaranteed|unlimited|always|never|prohibited|forbidden)\\b");

    /** A word that leaves room for exceptions: "usually". */
    public static final Pattern HEDGE = Pattern.compile(
            "(?i)\\b(?:may|might|can|could|sometimes|usually|typically|generally|normally|often|occasionally|some|recommend\\w*|encouraged|optional|unless|except|only|if)\\b");

    /** A word that stands for something said before: "Press it", "The same goes for swimwear". */
    public static final Pattern POINTS_BACK =
            Pattern.compile("(?i)\\b(?:it|them|they|this|these|those|the same|too|as well|instead)\\b|^that\\b");

    /** A word that addresses the asker: "your". */
    public static final Pattern SECOND_PERSON = Pattern.compile("(?i)\\byou(?:rs?)?\\b");

    /** The end of a line that was wrapped in the middle of a sentence: "... is due within". */
    public static final Pattern UNFINISHED_LINE =
            Pattern.compile("(?:,|\\b(?:the|a|an|of|to|and|or|in|for|with|within|by|is|are|be|than))\\s*$");

    /** A lead-in that announces a procedure: "Follow these steps:" */
    public static final Pattern STEPS_LEAD_IN = Pattern.compile("(?i).*\\bsteps\\b.*");

    /** The end of a lead-in, which a claim does without. */
    public static final Pattern AS_FOLLOWS = Pattern.compile("(?i)(?:,? as follows)?:$");

    private Cues() {}
}
