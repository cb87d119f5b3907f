package dev.plumbline.text.english.questions;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.plumbline.text.Markup;
import dev.plumbline.text.english.Words;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What must be found to answer a message.
 *
 * @param parts what is searched for: the message itself, its questions, the sides that it compares, or an overview's subject
 */
public record Plan(Kind kind, List<String> parts) {
    public enum Kind {
        /** One fact or rule. */
        LOOKUP,
        /** A list or a procedure, whole. */
        LIST,
        /** Each thing of which something holds: "Which offices have a shower?" */
        SURVEY,
        PARTS,
        COMPARISON,
        OVERVIEW,
        /** A greeting, thanks, or a question about what can be asked. */
        SMALL_TALK;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final String COURTESY =
            "(?:hi|hiya|hey|hello|yo|greetings|good (?:morning|afternoon|evening|day)|(?:many )?thanks?(?: you)?|thx|ty|cheers"
                    + "|ok|okay|great|perfect|cool|nice|got it|bye|goodbye|see you|how are you(?: doing| today)?|that (?:helps|helped|was helpful))"
                    + "(?: (?:there|all|everyone|again|a lot|so much|very much|for (?:the|your) help|plumbline))*";
    private static final String ABOUT_THE_SERVICE = "(?:help|who are you|what are you|how (?:can|do) you help(?: me)?"
            + "|what(?: (?:kinds? of |sorts? of )?(?:documents?|docs|files|topics|subjects|questions|things|information))? "
            + "(?:(?:can|do) you (?:do|answer|have|know|cover|help(?: me)?|tell me)(?: about| with| access to)?|can i ask(?: you)?(?: about)?"
            + "|are (?:there|available|covered|indexed)|do the documents cover))";
    private static final Pattern SMALL_TALK =
            Pattern.compile("(?:" + COURTESY + " ){0,4}(?:" + COURTESY + "|" + ABOUT_THE_SERVICE + ") ");

    private static final Pattern OVERVIEW = Pattern.compile(
            "(?i)(?:.*[.!,] )?(?:please |(?:can|could|would) you (?:please )?)?(?:summari[sz]e|sum up|outline|describe|explain|tell me (?:all |more )?about"
                    + "|(?:[\\w'’]+ ){0,6}?(?:summary|overview|gist|rundown|recap|tl;?dr|(?:main|key) (?:points|takeaways)|highlights)(?: (?:of|on|for|in|from)|:)"
                    + "|what(?:['’]s| is) in|what(?:['’]s| is)(?=.* about\\W*$)|what does(?=.* (?:say|cover|contain)\\W*$)) (?!"
                    + Questions.ASKS + "\\b)(?<subject>.{2,100}?)"
                    + "(?: (?:all )?about| say| cover| contain| for me|,? please| briefly| in (?:a few|\\w+) (?:words|sentences|lines))*[.?!\\s]*");
    private static final Pattern LIST = Pattern.compile(
            "(?i)\\b(?:list|steps|stages|checklist|procedure|the process|walk me through|step by step|all (?:of )?the|(?:kinds|types|sorts) of"
                    + "|what (?:do|should|must) (?:i|we) (?:(?:need|have) to )?(?:do|bring|include)|what are (?:the|my|our) |(?:what|which) \\w+s (?:are|can|do|does|should|must))\\b");
    private static final Pattern SURVEY = Pattern.compile(
            "(?i)\\W*(?:which|what) (?:of (?:the|our) )?(?:\\w+ )?\\w{2,}s (?:have|offer|allow|use|support|include|need|require)\\b");

    public static Plan of(String message) {
        if (isSmallTalk(message)) {
            return new Plan(Kind.SMALL_TALK, List.of());
        }
        List<String> parts = Parts.of(message);
        if (parts.size() > 1) {
            return new Plan(Kind.PARTS, parts);
        }
        List<String> sides = Sides.of(message);
        if (!sides.isEmpty()) {
            return new Plan(Kind.COMPARISON, sides);
        }
        Matcher overview = OVERVIEW.matcher(Markup.oneLine(message));
        if (overview.matches()) {
            return new Plan(Kind.OVERVIEW, List.of(overview.group("subject")));
        }
        return new Plan(
                SURVEY.matcher(message).lookingAt() ? Kind.SURVEY : wantsAList(message) ? Kind.LIST : Kind.LOOKUP,
                List.of(message));
    }

    /** The whole message must be small talk: "Hi, how long is leave?" is not. */
    public static boolean isSmallTalk(String message) {
        return SMALL_TALK.matcher(String.join(" ", Words.of(message)) + " ").matches();
    }

    public static boolean wantsAList(String question) {
        return LIST.matcher(question).find();
    }
}
