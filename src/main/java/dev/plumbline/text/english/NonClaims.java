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
                    "^(?:please note|note|keep in mind|be aware|did you know|it(?: is|'s) (?:also )?(?:important to note|worth noting|worth mentioning)|it (?:should be noted|can be concluded|appears|seems|is (?:stated|mentioned|suggested))) that ",
                    "(?:, )?\\b(?:based (?:solely |only )?on|according to|as per|as (?:stated|mentioned|described|noted|shown|indicated|explained|suggested|outlined) (?:in|by)) "
                            + SOURCES + "(?=[,.:;)]|$| (?:the|it|a|an|here|there|you)\\b),?",
                    "\\((?:(?:see|from|source:|ref:|in|refer to) )?(?:passages?|sources?) ?\\d[\\d, &]{0,20}(?:(?:and )?(?:passage )?\\d{1,2}){0,3}\\)|\\(\\s*\\)",
                    "^(?:in |from )?(?:passage|source|document) \\d{1,2}[:,] |^(?:from|in|similar to) " + SOURCES
                            + ", ",
                    "(?<=[:,;] |and |while )(?:the passages?|passages? \\d(?:(?:,| and) \\d){0,3}) (?:also )?" + SAY
                            + " that ",
                    ",? (?:as (?:\\w+ )?)?(?:in|from) (?:the (?:given |provided )?passages|passages? \\d(?:(?:,| and) \\d){0,3})\\b(?=[ ,.:]|$)(?<!not .{0,60})",
                    "^(?:the |a )?(?:brief |short )?answer(?: to (?:the|your|this) question)? (?:is|would be)(?: that|:)? (?!not |no[,.]|yes[,.])",
                    "^" + "(?=the |these |this |both |passage|(?:source|document) \\d)" + SOURCES + " (?:also )?" + SAY
                            + "(?: that|:|,)? ")
            .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE))
            .toList();

    /** "The passages", "these documents": with no such opening, "Documents do not have to be signed" is about the subject. */
    private static final String THE_SOURCES =
            "(?=the |these |this |those |all |both |provided |given |passage|context)" + SOURCES;

    private static final String TELL =
            "(?:say|state|mention|specify|address|cover|discuss|answer|explain|indicate|describe|list|name|identify|clarify|tell (?:me|us|you))";
    private static final String GIVE = "(?:provide|contain|include|give|offer|have(?! to\\b))";
    private static final String FACTS =
            "(?:\\w+ ){0,3}?(?:information|mention|details?|instructions|guidance|answer|anything|nothing)";

    /** Ways to say that the sources are silent. The one group of each holds what they are silent on. */
    private static final List<Pattern> SILENCES = Stream.of(
                    THE_SOURCES + " (?:\\w+ly )?(?:do|does|did)(?: not|n't) (?:\\w+ly )?(?:" + TELL + "|" + GIVE + " "
                            + FACTS + ")\\b(.*)",
                    "(?=[\\w ]{0,24}\\b(?:passage|context|provided|given))" + THE_SOURCES
                            + " (?:\\w+ly )?(?:do|does|did)(?: not|n't) (?:\\w+ly )?" + GIVE + "\\b(.*)",
                    THE_SOURCES
                            + " (?:is silent|are silent|says? nothing|(?:provides?|contains?|gives?|makes?|has|have) no "
                            + FACTS + ")\\b(.*)",
                    "(?:none|neither) of " + SOURCES + " (?:\\w+ly )?(?:" + TELL
                            + "(?:e?s)?|(?:provide|contain|give)s?)\\b(.*)",
                    "there(?: is|'s| are| was)(?: no|n't| not) (?:\\w+ ){0,2}(?:information|mention|details?)\\b(.*)",
                    "no (?:\\w+ )?(?:information|mention|details?) (.{0,120})\\b(?:provided|given|available|found|mentioned|made)\\b.*",
                    "(.{0,160}?)(?: is| are| was| were)?(?: not|n't) (?:\\w+ly )?(?:mentioned|specified|stated|provided|addressed|covered|given|found|clear|described)(?: \\w+){0,2} (?:in|by|from) "
                            + SOURCES + "\\b.*",
                    "(?:it|they) (?:do|does)(?: not|n't) (?:\\w+ly )?(?:say|mention|specify|state|" + GIVE + " " + FACTS
                            + ")\\b(.*)",
                    "(?:without [^,]{0,100}, )?(?:it(?: is|'s) (?:not possible|impossible|difficult|unable)|i am unable) to (?:answer|determine|say|(?:provide|give) an?)\\b(.*)",
                    "i(?: am|'m| was)? (?:unable to|not able to|cannot|can't|could not|couldn't|do not|don't|did not|didn't) (?:\\w+ly )?"
                            + "(?:answer|find|see|know|determine|confirm|say|tell|help with that|(?:provide|have) "
                            + FACTS + ")\\b(.*)",
                    "(?:i(?: am|'m) not sure|unable to answer|not found|not_found)\\b(.*)")
            .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE))
            .toList();

    private static final Pattern AROUND_THE_SUBJECT = Pattern.compile("(?i)^(?:\\W*(?:" + FACTS
            + "|about|on|regarding|of|for)\\b)*\\W*|(?:^| )(?:in|from|based on) " + SOURCES + "\\W*$|[\\s.!]+$");

    private static final String NO_FACT = "[^\\d$€£]{0,120}";
    private static final Pattern NOTHING = Pattern.compile(
            String.join(
                    "|",
                    "(?:the passages?|passages? \\d(?:(?:,| and) \\d){0,3}) (?:also |only |both )?(?:provides?|gives?|offers?|contains?|details?|(?:is|are) not)\\b(?!.*\\b(?:that|which|by|such as|including)\\b)[^\\d$€£:]*",
                    "(?:this|that|the) information (?:can be found|is (?:found|provided|given|mentioned|based on .{0,40}))\\W*",
                    "(?:additional|more|further) (?:information|context|details?) (?:is|are|may be|would be) (?:required|needed)(?: to (?:answer|provide|give|determine)\\b"
                            + NO_FACT + ")?\\W*",
                    "(?:please |you (?:can|may) )?(?:refer to|see|consult) " + SOURCES + "(?: for [\\w ]{0,60})?\\W*",
                    "(?:i(?: am|'m) (?:sorry|afraid)|sorry|i apologi[sz]e|my apologies)(?: (?:for|about|to hear) [\\w ]{0,40})?\\W*",
                    "that's (?:it|all)\\W*|there you (?:go|have it)\\W*|\\(?[a-z]\\W*|\\W*unavailable\\W*",
                    "(?:i )?hope (?:this|that|it)\\b" + NO_FACT,
                    "(?:please )?(?:let me know|feel free to (?:ask|reach|let)|(?:do not|don't) hesitate to (?:ask|reach|let))\\b"
                            + NO_FACT,
                    "if you (?:have|need) (?:any )?(?:more |other |further |additional )*(?:questions?|help|assistance|information),? (?:please |just )?(?:let me know|feel free|ask\\W*$|do not hesitate|don't hesitate)"
                            + NO_FACT,
                    "(?:i(?: am|'m|'d be| would be) )?(?:happy|glad) to (?:help|assist)" + NO_FACT,
                    "i can help(?: you)?(?: with (?:that|this))?\\W*",
                    "(?:sure|certainly|of course|okay|hello|hi|hi there|thanks|thank you|thanks? (?:you )?for (?:asking|your question)|you're welcome|good luck|enjoy|have a \\w+ day|(?:that's a |that is a )?(?:great|good) question)\\W*",
                    "here(?: is|'s| are) (?:a|an|the|my|what)(?: \\w+){0,2} (?:summary|answer|found)\\b[^:]{0,80}:?",
                    "(?:if|since|as) [^,]{0,160}, (?:then )?(?:(?:i am |i'm )?unable to answer|" + THE_SOURCES
                            + " do(?:es)? not (?:" + TELL + "|provide|contain))\\b.*",
                    "(?:sources?|references?|passages?)\\W*[\\d\\W]*",
                    // An offer, or a question back. Any other question may hide a statement: "Isn't it great that...?"
                    "(?:(?:would|do) you (?:like|want|need|have|mean)|(?:can|could) (?:you|i)|(?:shall|should) i|is there (?:any|some)thing|anything else|does (?:this|that) (?:help|answer)|how|what|which|where|when|who)\\b"
                            + NO_FACT + "\\?\\W*"),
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

    /** The words before the "but" of such a sentence. */
    public static String refusalIn(String stripped) {
        return TURN.split(stripped, 2)[0];
    }

    public static boolean assertsNothing(String stripped) {
        return stripped.codePoints().noneMatch(Character::isLetterOrDigit)
                || Notices.ALL.contains(stripped)
                || NOTHING.matcher(stripped).matches()
                || silentOn(stripped).isPresent()
                || isShopTalk(stripped);
    }

    /** For "The documents do not cover parking", "parking". It is blank when the sentence names nothing, as "I don't know" does. */
    public static Optional<String> silentOn(String stripped) {
        return SILENCES.stream()
                .map(pattern -> pattern.matcher(stripped))
                .filter(Matcher::matches)
                .findFirst()
                .map(silence -> AROUND_THE_SUBJECT.matcher(silence.group(1)).replaceAll(""))
                .map(subject -> SHOP_WORDS.containsAll(Words.terms(subject)) ? "" : subject);
    }

    /** A sentence about the answering itself, with no word left over for the subject. */
    private static boolean isShopTalk(String sentence) {
        String text =
                sentence.replaceAll("(?i)(?<=passage|passages|source|option|step)\\s*\\d[\\d,&\\s-]*(?:and \\d)?", " ");
        return ABOUT_ANSWERING.matcher(text).find() && SHOP_WORDS.containsAll(Words.terms(text));
    }
}
