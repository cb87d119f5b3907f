package dev.plumbline.documents.formats;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.documents.formats.outline.Symbols;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Rewrites what Tika would lose of an RTF file into what it keeps: symbols and check boxes as characters, and white text under a control word of its own, which {@link RtfReader} hides. */
final class RtfMarks {
    private static final Pattern FONT =
            Pattern.compile("\\{\\\\f(\\d{1,6})\\\\(?:[a-z]+\\d* ?|\\\\|\\{[^{}]*+})++([^;{}\\\\]{1,60})");
    private static final Pattern COLOURS = Pattern.compile("\\{\\\\colortbl([^{}]*+)");
    private static final Pattern SHADING =
            Pattern.compile("\\\\(?:cb|cbpat|chcbpat|clcbpat|highlight)[1-9]|\\\\shp\\b|\\\\background");
    private static final Pattern CHECK_BOX = Pattern.compile(
            "\\{\\\\field(?=(?:(?!fldrslt).){0,300}?FORMCHECKBOX(.{0,600}?)\\\\fldrslt)", Pattern.DOTALL);
    private static final Pattern SYMBOL_FIELD = Pattern.compile(
            "\\{\\\\field\\s*\\{\\\\\\*\\\\fldinst[\\s{]*SYMBOL (\\d{1,5}) \\\\\\\\f \"([^\"]{1,40})\"");
    private static final Pattern TOKEN = Pattern.compile(
            "\\\\'(?<hex>\\p{XDigit}{2})|\\\\u(?<code>-?\\d{1,5}) ?(?:\\\\'\\p{XDigit}{2}|\\?)?|\\\\(?<word>[a-z]+)(?<number>-?\\d{1,9})? ?|\\\\.|[^\\s]");

    private RtfMarks() {}

    static String spelledOut(String rtf) {
        String withBoxes = CHECK_BOX
                .matcher(rtf)
                .replaceAll(field -> Matcher.quoteReplacement(
                        escaped(Symbols.box(field.group(1).matches("(?s).*\\\\ffres1(?!\\d).*")
                                        || (!field.group(1).contains("\\ffres0")
                                                && field.group(1).contains("\\ffdefres1"))))
                                + field.group()));
        return inFontsAndColours(SYMBOL_FIELD
                .matcher(withBoxes)
                .replaceAll(field -> Matcher.quoteReplacement(
                        escaped(Symbols.shown(Character.toString(Integer.parseInt(field.group(1))), field.group(2)))
                                + field.group())));
    }

    /** What a group has set, which lasts to its end. A group that is no text, such as the table of fonts, is passed on as it is. */
    private record State(String font, boolean isWhite, boolean isText) {}

    private static String inFontsAndColours(String rtf) {
        Map<String, String> fonts = FONT.matcher(rtf)
                .results()
                .filter(font -> !Symbols.shown("m", font.group(2)).equals("m"))
                .collect(toMap(font -> font.group(1), font -> font.group(2), (first, second) -> first));
        Set<String> whites = whites(rtf);
        if (fonts.isEmpty() && whites.isEmpty()) {
            return rtf;
        }
        Deque<State> outer = new ArrayDeque<>();
        State state = new State("", false, true);
        StringBuilder result = new StringBuilder();
        Matcher token = TOKEN.matcher(rtf);
        while (token.find()) {
            String word = requireNonNullElse(token.group("word"), token.group());
            String number = requireNonNullElse(token.group("number"), "");
            State before = state;
            if (word.equals("{")) {
                outer.push(state);
            }
            state = word.length() == 1 && !word.equals("}") && number.isEmpty()
                    ? state
                    : switch (word) {
                        case "}" -> requireNonNullElse(outer.poll(), state);
                        case "f" -> new State(fonts.getOrDefault(number, ""), state.isWhite(), state.isText());
                        case "cf" -> new State(state.font(), whites.contains(number), state.isText());
                        case "plain" -> new State("", false, state.isText());
                        case "fonttbl", "stylesheet", "listtext", "pntext", "pict", "\\*" ->
                            new State("", false, false);
                        default -> state;
                    };
            if (state.isText() && !word.equals("}") && state.isWhite() != before.isWhite()) {
                token.appendReplacement(result, state.isWhite() ? "$0\\\\white " : "$0\\\\white0 ");
            } else if (state.isText()
                    && !state.font().isEmpty()
                    && token.group("word") == null
                    && !word.matches("[{}]|\\\\.")) {
                token.appendReplacement(
                        result, Matcher.quoteReplacement(escaped(Symbols.shown(character(token), state.font()))));
            }
        }
        return token.appendTail(result).toString();
    }

    /** The numbers of the white colours; none if any text may have a background. */
    private static Set<String> whites(String rtf) {
        Matcher table = COLOURS.matcher(rtf);
        List<String> colours = table.find() && !SHADING.matcher(rtf).find()
                ? List.of(table.group(1).split(";"))
                : List.of();
        return IntStream.range(0, colours.size())
                .filter(i -> colours.get(i).contains("\\red255\\green255\\blue255"))
                .mapToObj(String::valueOf)
                .collect(toSet());
    }

    private static String character(Matcher token) {
        return token.group("hex") != null
                ? Character.toString(Integer.parseInt(token.group("hex"), 16))
                : token.group("code") != null
                        ? String.valueOf((char) Integer.parseInt(token.group("code")))
                        : token.group();
    }

    private static String escaped(String text) {
        return text.chars().mapToObj(c -> "\\u" + (short) c + "?").collect(joining("", "{\\uc1", "}"));
    }
}
