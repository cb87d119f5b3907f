package dev.plumbline.check;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.base.Cancellation;
import dev.plumbline.text.Code;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Question;
import dev.plumbline.text.Unit;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/** The one thing that code holds against any judge: a link, a command, a flag or an identifier that is in no source. */
public final class Veto {
    /** In Chinese and Japanese no space ends an address. */
    private static final String IN_ADDRESS = "[^\\s<>\"'`)\\]|*«»“”„،\\u3000-\\u9FFF\\uFF00-\\uFFEF]";

    private static final Pattern ADDRESS =
            Pattern.compile("(?i)\\]\\(<?([^)\\s>]++)|(?<![a-z\\d])(?:[a-z][a-z+]{1,10}://|www\\.)" + IN_ADDRESS
                    + "++|(?<![\\w.+-])[\\w.+-]{1,64}@[\\w-]++(?:\\.[\\w-]++)++"
                    + "|(?<![\\w.@/-])(?:[a-z\\d-]++\\.){1,5}(?:com|org|net|gov|edu|io|example|internal)(?!\\w)(?:/"
                    + IN_ADDRESS + "*+)?");

    /** A flag, or a word of code. */
    private static final Pattern TOKEN = Pattern.compile("(?<![\\w-])--?\\p{L}[\\w-]*+|(?<!\\d)[\\p{L}_][\\p{L}\\w]*+");

    /** What a writer may put in the place of the reader's own value, and a comment. */
    private static final Pattern FREE =
            Pattern.compile("<[\\w -]{1,40}>|\\$?\\{\\{?[\\w-]{1,40}}}?|(?i:\\byour[_-][\\w-]++)|(?:^|\\s)(?:#|//) .*");

    private final String known;
    /** Most claims have no code, and never ask for these. */
    private final Supplier<Set<String>> tokens;

    public Veto(Question question, Evidence evidence) {
        this.known = evidence.passages().stream()
                .map(passage -> passage.source() + "\n" + passage.whole())
                .collect(joining("\n", "", "\n" + question.allAsked()))
                .replace("\\_", "_");
        this.tokens = SingletonSupplier.of(() -> TOKEN.matcher(known)
                .results()
                .map(MatchResult::group)
                .flatMap(token -> Stream.concat(
                        Stream.of(key(token)),
                        Stream.of(token.toLowerCase(Locale.ROOT)
                                .replaceFirst("^-+", "")
                                .split("-"))))
                .collect(toSet()));
    }

    /** A flag's letter case matters. */
    private static String key(String token) {
        return token.startsWith("-") ? token : token.toLowerCase(Locale.ROOT);
    }

    /** Names the first such thing in the claim, or in what it stands under. */
    public Optional<String> against(Claim claim, Draft draft) {
        Cancellation.check();
        return Stream.concat(Stream.of(claim.unit()), claim.unit().leads().stream())
                .flatMap(unit -> unit.kind() == Unit.Kind.CODE
                        ? Layout.codeLines(draft.textOf(unit)).stream().flatMap(this::inventedInCode)
                        : inventedInProse(Markup.withoutCitations(draft.textOf(unit))))
                .findFirst()
                .map(invented -> "the sources do not have \"" + invented + "\"");
    }

    private Stream<String> inventedInProse(String text) {
        String outsideCode = Markup.INLINE_CODE.matcher(text).replaceAll(" ");
        return Stream.of(
                        inventedAddresses(outsideCode),
                        Markup.INLINE_CODE.matcher(text).results().flatMap(code -> inventedInCode(code.group(2))),
                        Code.WRITTEN
                                .matcher(ADDRESS.matcher(outsideCode).replaceAll(" "))
                                .results()
                                .map(MatchResult::group)
                                .filter(name -> name.startsWith("-")
                                        ? !tokens.get().contains(name)
                                        : Code.in(name).stream().noneMatch(code -> code.isIn(known))))
                .flatMap(Function.identity());
    }

    private Stream<String> inventedInCode(String line) {
        String fixed = FREE.matcher(line).replaceAll(" ");
        return Stream.concat(
                inventedAddresses(fixed.equals(line) ? line : line.replaceAll("\\S*[<{]\\S*", " ")),
                TOKEN.matcher(fixed)
                        .results()
                        .map(MatchResult::group)
                        .filter(token -> !tokens.get().contains(key(token))));
    }

    /** A host alone may be the start of a longer address, but a path must end where the source's does. */
    private Stream<String> inventedAddresses(String text) {
        return ADDRESS.matcher(text)
                .results()
                .map(found -> requireNonNullElse(found.group(1), found.group()).replaceFirst("[.,;:!?]+$", ""))
                .filter(address -> {
                    String bare = address.replaceFirst("(?i)^(?:https?://|mailto:)?(?:www\\.)?", "")
                            .replaceFirst("/$", "");
                    return !Pattern.compile("(?i)(?<![\\w@-])(?<!(?<!www)\\.)" + Pattern.quote(bare)
                                    + (bare.contains("/") ? "(?!/?[\\w-]|\\.\\w)" : "(?![\\w-]|\\.\\w)"))
                            .matcher(known)
                            .find();
                });
    }
}
