package dev.plumbline.check.exact;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Message;
import dev.plumbline.text.english.Quantity;
import dev.plumbline.text.english.Wording;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Holds commands, flags, identifiers and link targets to the characters of the sources. */
final class CodeCheck {
    private static final Pattern ADDRESS = Pattern.compile(
            "(?i)\\]\\(<?(?<target>[^)\\s>]++)|\\b(?:[a-z][a-z+]{1,10}://|www\\.)[^\\s<>\"'`)\\]|*]++|(?<![\\w.+-])[\\w.+-]{1,64}@[\\w-]++(?:\\.[\\w-]++)++"
                    + "|(?<![\\w.@/-])(?:[a-z\\d-]++\\.){1,5}(?:com|org|net|gov|edu|io|example|internal)\\b(?:/[^\\s<>\"'`)\\]|*]*+)?");
    private static final Pattern IDENTIFIER = Pattern.compile(
            "(?<![\\w-])(?:--[a-z][\\w-]*+|[A-Za-z][A-Za-z\\d]*+(?:_[A-Za-z\\d]++)++|[A-Z]{1,6}-?\\d[\\dA-Z-]*+(?!\\w))");
    private static final Pattern TOKEN = Pattern.compile("[^\\s=,;:'\"`(){}\\[\\]\\\\]++");
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "<[\\w -]{1,40}>|\\$?\\{\\{?[\\w-]{1,40}}}?|\\[[A-Z][A-Z_ -]{3,40}]|(?i:\\byour[_-][\\w-]++)");
    private static final Pattern SETTING =
            Pattern.compile("(?<![\\w-])(?:(--[\\w-]++)[ =]|(\\w++)\"?(?:: | ?= ?))[\"']?(\\w[\\w.]*+)");
    private static final Pattern COMMENT = Pattern.compile("(?:^|\\s)(?:#|//) .*");

    private final SourceLines sources;
    private final String known;
    private final String question;

    CodeCheck(SourceLines sources, Message message) {
        this.sources = sources;
        this.question = message.text();
        this.known = sources.passages().stream()
                .map(passage -> passage.source() + "\n" + passage.whole())
                .collect(joining("\n", "", "\n" + message.text()))
                .replace("\\_", "_");
    }

    /** The first thing in the claim, or in the lead-in that it carries, that neither the sources nor the question have. */
    Optional<ClaimVerdict> fault(Claim claim, String answer) {
        Stream<String> invented = claim.isCode()
                ? lines(claim.span().in(answer)).stream()
                        .flatMap(line -> Stream.of(
                                        inventedAddresses(
                                                PLACEHOLDER.matcher(line).replaceAll(" ")),
                                        inventedTokens(line),
                                        inventedUses(line))
                                .flatMap(Function.identity()))
                : Stream.concat(
                                Stream.of(claim.span()),
                                Stream.iterate(claim.unit().lead(), Objects::nonNull, Unit::lead)
                                        .map(Unit::span))
                        .flatMap(span -> inventedInProse(span.in(answer)));
        return invented.findFirst()
                .map(what -> ClaimVerdict.unsupported("the sources do not have \"" + what + "\"", 1));
    }

    private Stream<String> inventedInProse(String text) {
        String prose = ADDRESS.matcher(Markup.INLINE_CODE
                        .matcher(Markup.withoutCitations(text))
                        .replaceAll(" "))
                .replaceAll(" ");
        return Stream.of(
                        inventedAddresses(text),
                        groups(Markup.INLINE_CODE, text, "code").stream().flatMap(this::inventedTokens),
                        IDENTIFIER
                                .matcher(prose)
                                .results()
                                .map(MatchResult::group)
                                .filter(name -> !hasIdentifier(name)))
                .flatMap(Function.identity());
    }

    private Stream<String> inventedAddresses(String text) {
        return ADDRESS.matcher(text)
                .results()
                .map(found -> requireNonNullElse(found.group(1), found.group()).replaceFirst("[.,;:!?]+$", ""))
                .filter(address -> {
                    String bare = address.replaceFirst("(?i)^(?:https?://|mailto:)?(?:www\\.)?", "")
                            .replaceFirst("/$", "");
                    // A host alone may be the start of a longer address, but a path must end where the source's does.
                    return !finds("(?i)(?<![\\w@-])(?<!(?<!www)\\.)" + Pattern.quote(bare)
                            + (bare.contains("/") ? "(?!/?[\\w-]|\\.\\w)" : "(?![\\w-]|\\.\\w)"));
                });
    }

    private Stream<String> inventedTokens(String code) {
        return TOKEN.matcher(PLACEHOLDER
                        .matcher(COMMENT.matcher(code).replaceFirst(""))
                        .replaceAll(" "))
                .results()
                .map(MatchResult::group)
                .filter(token -> !hasToken(token));
    }

    /** Known words in a new use: a flag of another command, or a setting with the value of another. */
    private Stream<String> inventedUses(String line) {
        String command = line.split(" ", 2)[0];
        Stream<String> flags = TOKEN.matcher(line)
                .results()
                .map(MatchResult::group)
                .filter(token -> token.matches("--?\\p{L}.*")
                        && !hasWord(question, token)
                        && sources.passages().stream()
                                .noneMatch(passage ->
                                        hasWord(passage.text(), token) && hasWord(passage.titled(), command)))
                .map(flag -> command + " " + flag);
        Stream<String> settings = SETTING.matcher(COMMENT.matcher(line).replaceFirst(""))
                .results()
                .filter(setting -> {
                    String name = requireNonNullElse(setting.group(1), setting.group(2));
                    return setting.group(3).matches("[\\d.]+|true|false")
                            && !hasWord(question, setting.group(3))
                            && !finds(Pattern.quote(name) + "[ :=\"']+(?:" + PLACEHOLDER + "|[A-Z]+\\b)")
                            && sources.lines().stream()
                                    .flatMap(source -> source.unit().kind() == Unit.Kind.CODE
                                            ? commands(source).stream()
                                            : Stream.of(source.text()))
                                    .noneMatch(text -> hasWord(text, name) && hasWord(text, setting.group(3)));
                })
                .map(MatchResult::group);
        return Stream.concat(flags, settings);
    }

    private static boolean hasWord(String text, String word) {
        return Pattern.compile("(?<![\\w-])" + Pattern.quote(word) + "(?![\\w-])")
                .matcher(text)
                .find();
    }

    /** A flag's letter case matters. A path may be put together from parts that are known. */
    private boolean hasToken(String token) {
        if (token.matches("\\d+(?:\\.\\d+)?")
                && Quantity.in(token).stream()
                        .anyMatch(figure ->
                                sources.mentions(figure) || Wording.of(question).has(figure))) {
            return true;
        }
        return token.matches("[$.>-]|/+")
                || finds((token.startsWith("-") ? "" : "(?i)") + "(?<![\\w-])"
                        + Pattern.quote(token.replaceFirst("(?<=\\w)\\.$", "")) + "(?![\\w-])")
                || (token.matches(".*[./].*")
                        && Arrays.stream(token.split("[./]")).allMatch(part -> part.isEmpty() || hasToken(part)));
    }

    /** In prose, SF-182 and SF 182 are one name. */
    private boolean hasIdentifier(String name) {
        return name.startsWith("-")
                ? hasToken(name)
                : finds("(?i)(?<![\\p{L}\\d])" + String.join("[ _.-]?", name.split("[_-]|(?<=\\p{L})(?=\\d)"))
                        + "(?!\\d)");
    }

    private boolean finds(String regex) {
        return Pattern.compile(regex).matcher(known).find();
    }

    /** The source lines that a code block repeats, when each of its lines is a whole line, or a whole inline command, of the sources. */
    Optional<List<SourceLines.Line>> copiedFrom(Claim claim, String answer) {
        List<SourceLines.Line> from = new ArrayList<>();
        for (String line : lines(claim.span().in(answer))) {
            Optional<SourceLines.Line> found = sources.lines().stream()
                    .filter(source ->
                            commands(source).stream().anyMatch(command -> command.equals(line) || fills(line, command)))
                    .findFirst();
            if (found.isEmpty()) {
                return Optional.empty();
            }
            from.add(found.get());
        }
        return Optional.of(from.stream().distinct().toList()).filter(found -> !found.isEmpty());
    }

    /** True for the source's command with a value in the place of each placeholder. */
    private static boolean fills(String line, String command) {
        String[] fixed = PLACEHOLDER.split(command, -1);
        return fixed.length > 1
                && !fixed[0].isBlank()
                && line.matches(Arrays.stream(fixed)
                        .map(Pattern::quote)
                        .collect(joining("(?:[^\\s;|&`-][^\\s;|&`]*|\"[^\"]*\")")));
    }

    /** A fault when two lines of a code block stand the other way round in the one block that has both. */
    Optional<ClaimVerdict> reordered(Claim claim, String answer) {
        List<String> given = lines(claim.span().in(answer));
        for (SourceLines.Line source : sources.lines()) {
            List<String> stated = source.unit().kind() == Unit.Kind.CODE ? commands(source) : List.of();
            for (int i = 1; i < given.size(); i++) {
                // Settings, unlike commands, may stand in any order.
                if (stated.contains(given.get(i))
                        && stated.indexOf(given.get(i - 1)) > stated.lastIndexOf(given.get(i))
                        && given.get(i).matches("[\\w./-]+ [^=].*")) {
                    return Optional.of(ClaimVerdict.contradicted(
                            "the source puts \"" + given.get(i) + "\" before \"" + given.get(i - 1) + "\"",
                            List.of(source.evidence())));
                }
            }
        }
        return Optional.empty();
    }

    private static List<String> commands(SourceLines.Line source) {
        String text = source.unit().span().in(source.passage().text());
        List<String> whole = source.unit().kind() == Unit.Kind.CODE
                ? lines(text)
                : Stream.concat(groups(Markup.INLINE_CODE, text, "code").stream(), text.lines())
                        .map(CodeCheck::bare)
                        .toList();
        return Stream.concat(
                        whole.stream(),
                        whole.stream()
                                .map(line ->
                                        COMMENT.matcher(line).replaceFirst("").strip())
                                .filter(line -> !whole.contains(line)))
                .toList();
    }

    private static List<String> lines(String block) {
        return Layout.codeLines(block.replaceAll("\\\\\\R", " ")).stream()
                .map(CodeCheck::bare)
                .toList();
    }

    /** Without its spacing and a shell's prompt. */
    private static String bare(String line) {
        return Markup.oneLine(line).replaceFirst("^\\$ ", "");
    }

    private static List<String> groups(Pattern pattern, String text, String name) {
        List<String> found = new ArrayList<>();
        for (Matcher matcher = pattern.matcher(text); matcher.find(); ) {
            found.add(matcher.group(name));
        }
        return found;
    }
}
