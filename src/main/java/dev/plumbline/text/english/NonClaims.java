package dev.plumbline.text.english;

import dev.plumbline.text.Notices;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The words of an answer that assert nothing about its subject: attributions, refusals and pleasantries. */
public final class NonClaims {
    private static final String SOURCES =
            "(?:(?:all |both )?(?:of )?(?:the|these|this|those|your) )?(?:(?:three|two|given|provided|above|available|supplied|retrieved|first|second|third|last) ){0,2}"
                    + "(?:passages?|contexts?|documents?|sources?|articles?|texts?|excerpts?|information)"
                    + "(?: \\d{1,2}(?:(?:,| and|, and| &) (?:passage )?\\d{1,2}){0,5})?(?: (?:you )?(?:provided|given|above|available))?"
                    + "(?: (?:in|from) (?:the )?(?:given |provided |three )?(?:passages?|contexts?|documents?)(?: \\d{1,2})?)?";
    private static final String SAY =
            "(?:states?|says?|mentions?|notes?|suggests?|indicates?|explains?|adds?|reports?|shows?|describes?|recommends?|highlights?|discuss(?:es)?|clarif(?:y|ies)|confirms?|specif(?:y|ies)|emphasi[sz]es?|advises?|warns?)";

    private static final List<Pattern> ATTRIBUTIONS = Stream.of(
                    "^(?:sure|certainly|of course|okay|great question)[,!.] ",
                    "^(?:additionally|however|furthermore|moreover|also|therefore|thus|so|overall|finally|lastly|first(?:ly)?|second(?:ly)?|next|then|meanwhile|unfortunately"
                            + "|in (?:summary|conclusion|short|addition|contrast|general)|for (?:example|instance)|on the other hand|to (?:summarize|sum up|answer (?:your|the) question)), ",
                    "^(?:answer|note|summary|(?:option|method|step) \\d{1,2}): ",
                    "^(?:i(?: am|'m) (?:sorry|afraid)|sorry|i apologi[sz]e)(?:,? but|,| that)? (?!for |about |to )",
                    "^(?:please note|note|keep in mind|it(?: is|'s) (?:also )?(?:important to note|worth noting|worth mentioning)|it (?:should be noted|can be concluded|appears|seems|is (?:stated|mentioned|suggested))) that ",
                    "(?:, )?\\b(?:based (?:solely |only )?on|according to|as per|as (?:stated|mentioned|described|noted|shown|indicated|explained|suggested|outlined) (?:in|by)) "
                            + SOURCES + "(?=[,.:;)]|$| (?:the|it|a|an|here|there|you)\\b),?",
                    "\\((?:(?:see|from|source:|ref:|in|refer to) )?(?:passages?|sources?) ?\\d[\\d, &]{0,20}(?:(?:and )?(?:passage )?\\d{1,2}){0,3}\\)|\\(\\s*\\)",
                    "^(?:in |from )?(?:passage|source|document) \\d{1,2}[:,] |^(?:from|in|similar to) " + SOURCES
                            + ", ",
                    "(?<=[:,;] |and |while )(?:the passages?|passages? \\d(?:(?:,| and) \\d){0,3}) (?:also )?" + SAY
                            + " that ",
                    ",? (?:as (?:\\w+ )?)?(?:in|from) (?:the (?:given |provided )?passages|passages? \\d(?:(?:,| and) \\d){0,3})\\b(?=[ ,.:]|$)(?<!not .{0,60})",
                    "^(?:the |a )?(?:brief |short )?answer(?: to (?:the|your|this) question(?: \"[^\"]{0,200}\")?)? (?:is|would be)(?: that|:)? (?!not |no[,.]|yes[,.])",
                    "^" + SOURCES + " (?:also )?" + SAY + "(?: that|:|,)? ")
            .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE))
            .toList();

    private static final String NO_FACT = "[^\\d$€£]{0,120}";
    private static final Pattern NOTHING = Pattern.compile(
            String.join(
                    "|",
                    SOURCES
                            + " (?:\\w+ly )?(?:do|does|did)(?: not|n't) (?:\\w+ly )?(?:say|state|mention|provide|specify|contain|include|give|offer|address|cover|discuss|answer|explain|indicate|describe|list|have)\\b.*",
                    SOURCES
                            + " (?:is silent|are silent|says? nothing|(?:provides?|contains?|gives?|makes?|has|have) no)\\b.*",
                    "(?:the passages?|passages? \\d(?:(?:,| and) \\d){0,3}) (?:also |only |both )?(?:provides?|gives?|offers?|contains?|details?|(?:is|are) not)\\b(?!.*\\b(?:that|which|by|such as|including)\\b)[^\\d$€£:]*",
                    "(?:this|that|the) information (?:can be found|is (?:found|provided|given|mentioned|based on .{0,40}))\\W*",
                    "(?:additional|more|further) (?:information|context|details?) (?:is|are|may be|would be) (?:required|needed)\\b"
                            + NO_FACT,
                    "(?:please |you (?:can|may) )?(?:refer to|see|consult) " + SOURCES + "(?: for [\\w ]{0,60})?\\W*",
                    Pattern.quote(Notices.DISAGREES),
                    Pattern.quote(Notices.FROM_WEB),
                    "(?:none|neither) of " + SOURCES + " .*",
                    "there (?:is|are|was)(?: no|n't| not) (?:\\w+ ){0,2}(?:information|mention|details?)\\b.*",
                    "no (?:\\w+ )?(?:information|mention|details?) .{0,120}\\b(?:provided|given|available|found|mentioned|made)\\b.*",
                    ".{0,160}\\b(?:not|n't) (?:\\w+ly )?(?:mentioned|specified|stated|provided|addressed|covered|given|found|clear|described)(?: \\w+){0,2} (?:in|by|from) "
                            + SOURCES + "\\b.*",
                    "(?:i(?: am|'m) (?:sorry|afraid)|sorry|i apologi[sz]e|my apologies)(?: (?:for|about|to hear) [\\w ]{0,40})?\\W*",
                    "(?:it|they) (?:do|does)(?: not|n't) (?:\\w+ly )?(?:say|mention|specify|state|(?:provide|give|contain|offer) (?:\\w+ ){0,2}(?:information|instructions|details|answer))\\b.*",
                    "(?:without [^,]{0,100}, )?(?:it(?: is|'s) (?:not possible|impossible|difficult|unable)|i cannot|i can't|i am unable) to (?:answer|determine|say|(?:provide|give) an?)\\b.*",
                    "that's (?:it|all)\\W*|there you (?:go|have it)\\W*|\\(?[a-z]\\W*|\\W*unavailable\\W*",
                    "(?:i|we)(?: am| are|'m| was)? (?:unable to|not able to|cannot|can't|could not|couldn't|do not|don't|did not|didn't) (?:\\w+ly )?"
                            + "(?:answer|find|know|determine|confirm|say|tell|help with that|provide (?:\\w+ ){0,2}(?:answer|information)|have (?:\\w+ ){0,2}information)\\b.*",
                    "(?:i(?: am|'m) not sure|unable to answer|not found|not_found|it is (?:not possible|impossible|difficult) to (?:answer|determine|say))\\b.*",
                    "(?:i )?hope (?:this|that|it)\\b" + NO_FACT,
                    "(?:please )?(?:let me know|feel free to (?:ask|reach|let)|(?:do not|don't) hesitate to)\\b"
                            + NO_FACT,
                    "if you (?:have|need) (?:any )?(?:more |other |further |additional )*(?:questions?|help|assistance|information),? (?:please |just )?(?:let me know|feel free|ask|do not hesitate|don't hesitate)"
                            + NO_FACT,
                    "(?:i(?: am|'m|'d be| would be) )?(?:happy|glad) to (?:help|assist)" + NO_FACT,
                    "(?:sure|certainly|of course|okay|hello|hi|hi there|thanks|thank you|thanks? (?:you )?for (?:asking|your question)|you're welcome|good luck|enjoy|have a \\w+ day|(?:that's a |that is a )?(?:great|good) question)\\W*",
                    "here(?: is|'s| are) (?:a|an|the|my|what)(?: \\w+){0,2} (?:summary|answer|found)\\b[^:]{0,80}:?",
                    "(?:if|since|as) [^,]{0,160}, (?:then )?(?:(?:i am |i'm )?unable to answer|" + SOURCES
                            + " do(?:es)? not)\\b.*",
                    "(?:sources?|references?|passages?)\\W*[\\d\\W]*",
                    ".*\\?\\W*"),
            Pattern.CASE_INSENSITIVE);

    private static final Pattern TURN = Pattern.compile(",? (?:but|however,|although|though|yet) |; |, (?:and|so) ");

    private static final Pattern ABOUT_ANSWERING =
            Pattern.compile("(?i)\\b(?:answer|question|passages?|mentioned|i|summary)\\b");
    private static final Set<String> SHOP_WORDS = Set.copyOf(Words.terms("""
            able above accurate additional all answer any assist available based below brief briefly certainly clear complete contain context
            definitive detailed difficult directly enough explicitly find first following found further give given help here hope however impossible
            information mentioned more necessary need note one only option other passage possible precise provide question ref refer relevant repeat
            reply response same second solely solution source specific state steps sufficient summarized summary sure text therefore third
            three two unable unavailable using without"""));

    private NonClaims() {}

    /** The sentence without "According to passage 2", "Additionally" and the like. */
    public static String strip(String sentence) {
        String text = sentence.replace('’', '\'');
        String before;
        do {
            before = text;
            for (Pattern attribution : ATTRIBUTIONS) {
                text = attribution.matcher(text).replaceAll("").strip();
            }
        } while (!text.equals(before));
        return text.replaceAll(" +([.,;:])(?= |$)", "$1");
    }

    /** What a refusal or a pleasantry goes on to assert: "The passages do not say, but parking is free". */
    public static Optional<String> beyondRefusal(String stripped) {
        Matcher turn = TURN.matcher(stripped);
        while (turn.find()) {
            String rest = strip(stripped.substring(turn.end()));
            if (assertsNothing(stripped.substring(0, turn.start()))
                    && !assertsNothing(rest)
                    && TaggedSentence.of(rest).isClause()) {
                return Optional.of(rest);
            }
        }
        return Optional.empty();
    }

    public static boolean assertsNothing(String stripped) {
        return stripped.codePoints().noneMatch(Character::isLetterOrDigit)
                || NOTHING.matcher(stripped).matches()
                || isShopTalk(stripped);
    }

    /** A sentence about the answering itself, with no word left over for the subject. */
    private static boolean isShopTalk(String sentence) {
        String text =
                sentence.replaceAll("(?i)(?<=passage|passages|source|option|step)\\s*\\d[\\d,&\\s-]*(?:and \\d)?", " ");
        return ABOUT_ANSWERING.matcher(text).find() && SHOP_WORDS.containsAll(Words.terms(text));
    }
}
