package dev.plumbline.documents.formats;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Rewrites the text within AsciiDoc's blocks, and keeps the attributes, anchors and footnotes that it refers to.
 * Punctuation is written as character references, which mean the same in Markdown and in HTML and are markup in neither.
 */
final class AsciiDocInline {
    // Control characters, which the text is cleared of, stand around the number of a piece that is finished, around the
    // target of a reference that may point ahead, and where a mark of emphasis was.
    private static final String HELD = "\1";
    private static final String REFERENCE = "\2";
    private static final String EDGE = "\3";

    private static final Map<String, String> BUILT_IN = table(
            "empty=,blank=,sp= ,nbsp= ,zwsp=,wj=,apos=',quot=\",lsquo=‘,rsquo=’,ldquo=“,rdquo=”,deg=°,plus=+,brvbar=¦,"
                    + "vbar=|,amp=&,lt=<,gt=>,startsb=[,endsb=],caret=^,asterisk=*,tilde=~,backslash=\\,backtick=`,"
                    + "two-colons=::,two-semicolons=;;,cpp=C++,cxx=C++,pp=++,asciidoctor=,backend=html5,backend-html5=,"
                    + "basebackend-html=,doctype=article,outfilesuffix=.html,table-caption=Table,figure-caption=Figure,"
                    + "example-caption=Example,appendix-caption=Appendix");
    private static final Map<String, String> SIGNS =
            table("(C)=©,(R)=®,(TM)=™,--=—,...=…,-&gt;=→,=&gt;=⇒,&lt;-=←,&lt;==⇐,'=’");
    private static final Pattern SIGN = pattern(
            "(\\\\)?(\\((?:C|R|TM)\\)|\\.{3}|[-=]&gt;|&lt;[-=]|(?<![^\\s\\\\])--(?!\\S)|(?<=[\\w\\\\])--(?=\\w)|(?<=[\\w\\\\])'(?=\\p{L}))");
    private static final Pattern ATTRIBUTE = pattern("(\\\\)?\\{(counter2?:)?(\\w[\\w-]*+)(?::(\\d{1,9}|[a-zA-Z]))?}");
    private static final Pattern PASSED_VALUE = pattern("(?s)pass:([a-z,]*+)\\[(.*)]");
    private static final Pattern ARGUMENT =
            pattern("\\G\\s*+(?:([\\w-]++)\\s*+=\\s*+)?(?:\"([^\"]*+)\"|'([^']*+)'|([^,]*+))\\s*+(?:,|\\z)");
    private static final Pattern ANCHOR =
            pattern("(?<!\\\\)\\[\\[(\\[)?([\\p{L}_:][\\w:.-]*+)(?:, *+([^\\[\\]]++))?]]]?");
    private static final Pattern BARE_URL =
            pattern("&lt;(https?://[^\\s\\p{Cntrl}&<]++)&gt;|\\\\?(https?://[^\\s\\p{Cntrl}<\\[\\]]++)");
    private static final Pattern TO_FINISH = Pattern.compile(
            "\1(\\d++)\1|(\2[^\2]*+\2|</?[a-zA-Z][^<>\1\2]*+>|&#?\\w++;)|\3|<!--[^<>]*+>|[\\p{Punct}\\n]");

    // An opener's groups are a backslash that escapes it, an argument, a target, and the mark that CLOSERS has.
    private static final String ROLE = "(?:\\[([^\\[\\]]++)])?()";
    private static final Pattern PASS =
            opener("(?:(?:pass:([a-z,]{0,80}+)|(stem|latexmath|asciimath):)(?=\\[)|(?!\\[))(\\[|\\+\\+\\+?|\\$\\$)");
    private static final Pattern LITERAL = opener("(?<![\\w;:])" + ROLE + "(\\+)(?=\\S)");
    private static final List<Pattern> QUOTES = Stream.of(
                    ROLE + "(\\*\\*)",
                    "(?<![\\w;:}])" + ROLE + "(\\*)(?=\\S)",
                    "(?<![\\w;:}])" + ROLE + "(\"`)(?=\\S)",
                    "(?<![\\w;:}`])" + ROLE + "('`)(?=\\S)",
                    ROLE + "(``)",
                    "(?<![\\w;:}\"'`])" + ROLE + "(`)(?=\\S)",
                    ROLE + "(__)",
                    "(?<![\\w;:}])" + ROLE + "(_)(?=\\S)",
                    ROLE + "(##)",
                    "(?<![\\w;:}&])" + ROLE + "(#)(?=\\S)",
                    "()()(\\^)(?=[^\\s^]++\\^)",
                    "()()(~)(?=[^\\s~]++~)")
            .map(AsciiDocInline::opener)
            .toList();
    /** Those that can stand inside another come before it. The bracket is optional so that a target is scanned once. */
    private static final List<Pattern> MACROS = Stream.of(
                    "()()(\\(\\(\\(?)",
                    "(image|menu):(?![\\s:])([^\\[\\n\3]*+)(\\[)?",
                    "(kbd|btn|icon|anchor|indexterm2?):([^\\s\\[\3]*+)(\\[)?",
                    "\\b(link|xref|mailto|https?|ftp|irc):([^\\s\\[\\]<\2\3]++)(\\[)?",
                    "()()(&lt;&lt;)(?=[\\w#/.:{])",
                    "(footnote):([\\w-]*+)(\\[)")
            .map(AsciiDocInline::opener)
            .toList();

    private static final Map<String, Pattern> CLOSERS = new HashMap<>();

    static {
        Stream.of("+++", "++", "$$", "**", "``", "__", "##", "^", "~")
                .forEach(mark -> CLOSERS.put(mark, pattern(Pattern.quote(mark))));
        Stream.of("+", "*", "_", "#").forEach(mark -> CLOSERS.put(mark, pattern("(?<=\\S)[" + mark + "](?!\\w)")));
        Stream.of("\"", "'").forEach(mark -> CLOSERS.put(mark + "`", pattern("(?<=\\S)`" + mark + "(?!\\w)")));
        Map.of(
                        "`", "(?<=\\S)`(?![\\w\"'`])",
                        "[", "(?<!\\\\)]",
                        "((", "\\)\\)(?!\\))",
                        "(((", "\\)\\)\\)",
                        "&lt;&lt;", "&gt;&gt;")
                .forEach((mark, closer) -> CLOSERS.put(mark, pattern(closer)));
    }

    final Map<String, String> attributes = new HashMap<>(BUILT_IN);
    /** What a reference to each anchor shows. */
    final Map<String, String> labels = new HashMap<>();

    private final OutlineBuilder out;
    private final List<String> held = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final Map<String, Integer> namedNotes = new HashMap<>();
    private long allowance;

    AsciiDocInline(int length, OutlineBuilder out) {
        this.allowance = 1_000_000L + length;
        this.out = out;
    }

    /** Whatever repeats text draws on one allowance, so that a small file cannot grow without end. */
    boolean mayRepeat(long characters) {
        if (characters > allowance) {
            out.remark("it repeats so much text that some attributes, references or spans were not expanded");
            return false;
        }
        allowance -= characters;
        return true;
    }

    String convert(String text) {
        String rest = pairs(text, PASS, (open, inner) -> {
            String steps = requireNonNullElse(open.group(2), "");
            String passed = open.group(4).equals("[") ? inner.replace("\\]", "]") : inner;
            boolean isHtml = open.group(2) != null || open.group(4).equals("+++");
            return hold(isHtml ? substitute(passed, steps) : escape(passed));
        });
        rest = pairs(rest, LITERAL, (open, inner) -> styled(open, hold(escape(inner))));
        return finish(substitute(rest, "n"));
    }

    /** Takes only the steps named, as a listing's {@code subs} does. */
    String convert(String text, String steps) {
        return finish(substitute(escape(text), steps));
    }

    /** Fills in the references and adds the footnotes. */
    String complete(String markdown) {
        StringBuilder whole = new StringBuilder(markdown);
        for (int i = 0; i < notes.size(); i++) {
            whole.append("[^" + i + "]: " + notes.get(i) + "\n\n");
        }
        return replace(whole.toString(), pattern("\2([^\2]*+)\2"), target -> {
            String label = labels.get(target.group(1));
            return label != null && mayRepeat(label.length())
                    ? label.replaceAll("\2[^\2]*+\2|\\[\\^\\d++]", "")
                    : finish("[" + target.group(1) + "]");
        });
    }

    /** Puts each attribute's value in place of its name. A value is never searched for further names. */
    String expand(String text) {
        return expand(text, value -> value);
    }

    private String expand(String text, Function<String, String> shown) {
        return replace(text, ATTRIBUTE, name -> {
            String key = name.group(3).toLowerCase(Locale.ROOT);
            if (name.group(1) != null) {
                return name.group().substring(1);
            } else if (name.group(2) != null) {
                String count = count(key, requireNonNullElse(name.group(4), "1"));
                return name.group(2).equals("counter:") ? count : "";
            }
            String value = attributes.get(key);
            return value != null && mayRepeat(value.length()) ? shown.apply(value) : name.group();
        });
    }

    private String count(String counter, String first) {
        String last = attributes.getOrDefault(counter, "");
        String next = last.isEmpty()
                ? first
                : last.matches("[a-yA-Y]")
                        ? Character.toString(last.charAt(0) + 1)
                        : String.valueOf(NumberUtils.toInt(last) + 1);
        attributes.put(counter, next);
        return next;
    }

    /** The arguments between brackets, by name or else by their place from "1". */
    static Map<String, String> arguments(String list) {
        Map<String, String> found = new HashMap<>();
        Matcher each = ARGUMENT.matcher(list);
        for (int place = 1; each.find(); place++) {
            String value = each.group(each.group(2) != null ? 2 : each.group(3) != null ? 3 : 4);
            if (!value.isBlank() || each.group(1) != null) {
                found.put(requireNonNullElse(each.group(1), String.valueOf(place)), value.strip());
            }
        }
        return found;
    }

    static String alt(String list) {
        Map<String, String> arguments = arguments(list);
        return arguments.getOrDefault("alt", arguments.getOrDefault("1", ""));
    }

    /** AsciiDoc's substitutions in their order. A step goes by its name or its first letter, and "normal" is all of them. */
    private String substitute(String source, String steps) {
        String asked = steps.replaceAll("-\\w++|\\+|\\B\\w", "").replace("n", "cqamr");
        String text = asked.contains("c") ? escape(source) : source;
        if (asked.contains("q")) {
            for (Pattern quote : QUOTES) {
                text = pairs(text, quote, AsciiDocInline::styled);
            }
        }
        if (asked.contains("a")) {
            text = expand(text, value -> {
                Matcher passed = PASSED_VALUE.matcher(value);
                return passed.matches()
                        ? substitute(passed.group(2), passed.group(1).matches(".*[qn].*") ? "q" : "")
                        : escape(value);
            });
        }
        if (asked.contains("m")) {
            text = replace(text, ANCHOR, this::anchor);
            for (Pattern macro : MACROS) {
                text = pairs(text, macro, this::macro);
            }
            text = replace(text, BARE_URL, url -> hold(url.group(url.group(1) != null ? 1 : 2)));
        }
        return asked.contains("r") ? typeset(text) : text;
    }

    private static String typeset(String text) {
        return replace(
                        text,
                        SIGN,
                        sign -> sign.group(1) != null ? sign.group(2) : SIGNS.getOrDefault(sign.group(2), ""))
                .replaceAll("(?<!\\\\)&amp;(#?\\w{2,8};)", "&$1")
                .replaceAll("\\\\(?=&amp;#?\\w{2,8};|file://|[\\w.]++@)", "")
                .replace("`'", "’")
                .replaceAll("(?m) \\+$", "<br>");
    }

    private static String styled(MatchResult open, String inner) {
        String text = switch (open.group(4)) {
            case "^" -> "<sup>" + inner + "</sup>";
            case "~" -> "<sub>" + inner + "</sub>";
            case "\"`" -> "“" + inner + "”";
            case "'`" -> "‘" + inner + "’";
            default -> EDGE + inner + EDGE;
        };
        return requireNonNullElse(open.group(2), "").contains("line-through") ? "<del>" + text + "</del>" : text;
    }

    private String anchor(MatchResult anchor) {
        String label = requireNonNullElse(anchor.group(3), anchor.group(2));
        boolean isCitation = anchor.group(1) != null;
        if (isCitation || anchor.group(3) != null) {
            labels.put(anchor.group(2), finish(isCitation ? "[" + label + "]" : label));
        }
        return isCitation ? hold("[" + label + "]") : "";
    }

    private String macro(MatchResult open, String written) {
        String name = open.group(2);
        String target = open.group(3);
        String inner = written.replace("\\]", "&#93;");
        return switch (name.isEmpty() ? open.group(4) : name) {
            case "(((", "indexterm", "anchor" -> "";
            case "((", "indexterm2", "kbd", "btn" -> inner;
            case "image", "icon" -> alt(inner);
            case "menu" -> inner.isEmpty() ? target : target + " › " + inner.replace("&gt;", "›");
            case "footnote" -> footnote(target, inner);
            case "xref" -> reference(target, label(inner));
            case "&lt;&lt;" -> {
                String[] parts = inner.split(",", 2);
                yield reference(parts[0], parts.length > 1 ? parts[1].strip() : "");
            }
            case "link" -> link(target, label(inner), target);
            case "mailto" -> link("mailto:" + target, alt(inner), target);
            default -> link(name + ":" + target, label(inner), name + ":" + target);
        };
    }

    private static String label(String list) {
        Map<String, String> arguments = arguments(list);
        boolean hasNamed = arguments.keySet().stream().anyMatch(key -> !Character.isDigit(key.charAt(0)));
        return (hasNamed ? arguments.getOrDefault("1", "") : list).replaceFirst("\\^\\z", "");
    }

    private String link(String target, String label, String unlabelled) {
        return holdAsItIs("<a href=\"" + finish(target).replace("\"", "%22") + "\">")
                + (label.isEmpty() ? hold(unlabelled) : label) + "</a>";
    }

    private String reference(String target, String label) {
        if (target.indexOf('#') > 0 || target.endsWith(".adoc")) {
            String page = target.replaceFirst("(?s)(?:\\.adoc)?(?:#.*)?\\z", "") + ".html";
            return link(page + target.replaceFirst("^[^#]*+", ""), label, page);
        }
        return label.isEmpty() ? hold(REFERENCE + target.replaceAll("^#|\\p{Cntrl}", "") + REFERENCE) : label;
    }

    private String footnote(String name, String text) {
        Integer number = namedNotes.get(name);
        if (number == null && !text.isBlank()) {
            number = notes.size();
            notes.add(finish(typeset(text.strip())));
            if (!name.isEmpty()) {
                namedNotes.put(name, number);
            }
        } else if (number == null || !mayRepeat(notes.get(number).length())) {
            return "";
        }
        return holdAsItIs("[^" + number + "]");
    }

    /** Rewrites what lies between each opener and its closer. A closer that is missing is looked for only once. */
    private String pairs(String text, Pattern opener, BiFunction<MatchResult, String, String> rewrite) {
        StringBuilder result = new StringBuilder();
        Set<String> unclosed = new HashSet<>();
        Matcher open = opener.matcher(text);
        int copied = 0;
        int from = 0;
        while (open.find(from)) {
            from = open.end();
            String mark = open.group(4);
            if (mark == null || from == text.length() || unclosed.contains(mark)) {
                continue;
            }
            Matcher close = requireNonNull(CLOSERS.get(mark)).matcher(text);
            if (!close.find(mark.equals("[") ? from : from + 1)) {
                unclosed.add(mark);
            } else if (open.group(1) != null) {
                result.append(text, copied, open.start()).append(hold(text.substring(open.end(1), from)));
                copied = from;
            } else {
                result.append(text, copied, open.start())
                        .append(rewrite.apply(open, text.substring(from, close.start())));
                from = close.end();
                copied = from;
            }
        }
        return result.append(text, copied, text.length()).toString();
    }

    /** Sets a piece aside, so that no later step takes it for markup. */
    private String hold(String html) {
        return holdAsItIs(finish(html));
    }

    private String holdAsItIs(String markdown) {
        held.add(markdown);
        return HELD + (held.size() - 1) + HELD;
    }

    private String finish(String html) {
        return replace(html, TO_FINISH, found -> {
            if (found.group(1) != null) {
                return held.get(Integer.parseInt(found.group(1)));
            } else if (found.group(2) != null) {
                return found.group().replace('\n', ' ');
            }
            boolean isShown = found.group().length() == 1 && !found.group().equals(EDGE);
            return isShown ? "&#" + (int) found.group().charAt(0) + ";" : "";
        });
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private static String replace(String text, Pattern pattern, Function<MatchResult, String> replacement) {
        return pattern.matcher(text).replaceAll(found -> Matcher.quoteReplacement(replacement.apply(found)));
    }

    private static Map<String, String> table(String pairs) {
        return Splitter.on(',')
                .withKeyValueSeparator(Splitter.onPattern("(?<=.)=(?!=)").limit(2))
                .split(pairs);
    }

    private static Pattern opener(String regex) {
        return pattern("(\\\\)?" + regex);
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.UNICODE_CHARACTER_CLASS);
    }
}
