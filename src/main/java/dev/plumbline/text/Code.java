package dev.plumbline.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A name that must match exactly, since a near one means another thing: KLX-4057, #1241, max_idle_secs, --dry-run.
 *
 * @param key its letters and digits in lower case, so that "SF-182" and "sf182" are one code
 * @param family what near codes share: the letters before a number, or else the kind of name
 */
public record Code(String key, String family) {
    public static final Pattern WRITTEN = Pattern.compile(
            "(?<![\\w/@.-])(?:(?<flag>--[a-z][\\w-]++)|(?<letters>#|[A-Za-z]{1,8}+)-?\\d{3,}+[A-Za-z]?|[A-Za-z][A-Za-z\\d]*+(?:_[A-Za-z\\d]++){1,9}+)(?![\\w@/])");

    public static List<Code> in(String text) {
        List<Code> codes = new ArrayList<>();
        Matcher found = WRITTEN.matcher(text);
        while (found.find()) {
            String letters = found.group("letters");
            codes.add(new Code(
                    found.group().replaceAll("[-_#]", "").toLowerCase(Locale.ROOT),
                    letters != null ? letters.toLowerCase(Locale.ROOT) : found.group("flag") != null ? "--" : "_"));
        }
        return codes;
    }

    public static String without(String text) {
        return WRITTEN.matcher(text).replaceAll(" ");
    }

    /** However the text separates its pieces: "SF 182" holds SF-182. */
    public boolean isIn(String text) {
        return Pattern.compile("(?i)(?<![A-Za-z\\d_])"
                        + key.chars().mapToObj(Character::toString).collect(joining("[-_ ]?"))
                        + "(?![A-Za-z\\d]|[-_][A-Za-z\\d])")
                .matcher(text)
                .find();
    }

    /** True when the text has none of the codes, and has another one like them. */
    public static boolean isAboutAnother(List<Code> asked, String text) {
        return !asked.isEmpty()
                && asked.stream().noneMatch(code -> code.isIn(text))
                && in(text).stream()
                        .anyMatch(other -> asked.stream().anyMatch(code -> code.family.equals(other.family)));
    }
}
