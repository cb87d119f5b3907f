package dev.plumbline.documents.formats.outline;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.apache.pdfbox.pdmodel.font.encoding.GlyphList;
import org.apache.pdfbox.pdmodel.font.encoding.SymbolEncoding;
import org.apache.pdfbox.pdmodel.font.encoding.ZapfDingbatsEncoding;
import org.jspecify.annotations.Nullable;

/** What a symbol font shows for each character: in Symbol an "m" is a mu, and in Wingdings an "o" is an empty box. */
public final class Symbols {
    public static final String TICKED = "☒";
    public static final String UNTICKED = "☐";

    /** Office files keep the character 0x6D of such a font as U+F06D too. */
    private static final int PRIVATE_PAGE = 0xF000;

    /** Pairs of a character and what it shows. Any other is an ornament. */
    private static final Map<String, String> PICTURE_FONTS = Map.of(
            "wingdings", "o☐p☐q☐r☐¨☐x☒ý☒þ☑û✗ü✓¡○¢○¤◉J☺L☹C👍D👎(☎*✉«★ß←à→á↑â↓ç←è→é↑ê↓ï⇦ð⇨",
            "wingdings2", "£☐*☐O✗P✓Q☒R☑S☒T☒",
            "wingdings3", "",
            "webdings", "a✓r✗c☐");

    private static final Pattern SPECIAL = Pattern.compile("(?i)symbol|ding");

    private Symbols() {}

    public static String box(boolean isTicked) {
        return isTicked ? TICKED : UNTICKED;
    }

    /** The text as the font shows it. Any other font leaves it as it is. */
    public static String shown(String text, @Nullable String font) {
        return tableOf(font).map(table -> mapped(text, table, true)).orElse(text);
    }

    /** For a text whose other characters are already right, as in a PDF. */
    public static String shownIfPrivate(String text, @Nullable String font) {
        return text.chars().anyMatch(c -> c >> 8 == PRIVATE_PAGE >> 8)
                ? tableOf(font).map(table -> mapped(text, table, false)).orElse(text)
                : text;
    }

    public static boolean isPictureFont(@Nullable String font) {
        return PICTURE_FONTS.containsKey(family(font));
    }

    private static String mapped(String text, IntFunction<@Nullable String> table, boolean withPlainCharacters) {
        return text.codePoints()
                .mapToObj(c -> c >> 8 == PRIVATE_PAGE >> 8 || (withPlainCharacters && c > ' ' && c <= 0xFF)
                        ? (c & 0xFF) == ' ' ? " " : requireNonNullElse(table.apply(c & 0xFF), "•")
                        : Character.toString(c))
                .collect(joining());
    }

    private static Optional<IntFunction<@Nullable String>> tableOf(@Nullable String font) {
        String family = family(font);
        return switch (family) {
            case "symbol" ->
                Optional.of(code -> GlyphList.getAdobeGlyphList()
                        .toUnicode(SymbolEncoding.INSTANCE.getName(code).replaceFirst("(?:serif|sans)$", "")));
            case "zapfdingbats" ->
                Optional.of(code -> GlyphList.getZapfDingbats().toUnicode(ZapfDingbatsEncoding.INSTANCE.getName(code)));
            default ->
                Optional.ofNullable(PICTURE_FONTS.get(family))
                        .map(pairs -> code -> pairs.indexOf(code) < 0
                                ? null
                                : Character.toString(pairs.codePointAt(pairs.indexOf(code) + 1)));
        };
    }

    /** "symbol" for a PDF's "ABCDEF+SymbolMT" too. */
    private static String family(@Nullable String font) {
        return font != null && SPECIAL.matcher(font).find()
                ? font.toLowerCase(Locale.ROOT).replaceAll("^[a-z]{6}\\+|,.*|mt$|regular|[^a-z2-3]", "")
                : "";
    }
}
