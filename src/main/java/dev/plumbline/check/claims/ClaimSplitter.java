package dev.plumbline.check.claims;

import dev.plumbline.check.Claim;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Clauses;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.LeadIns;
import dev.plumbline.text.english.NonClaims;
import dev.plumbline.text.english.PolarQuestion;
import dev.plumbline.text.english.PronounResolver;
import dev.plumbline.text.english.TaggedSentence;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the claims of an answer, whether prose, list or table. */
public final class ClaimSplitter {
    private static final Pattern TAIL = Pattern.compile("(?:\\s*+(?:" + Markup.CITATION + "|\\|)){1,20}$");

    private final String answer;
    private final @Nullable String question;
    private final PronounResolver subjects = new PronounResolver();
    private final List<Claim> claims = new ArrayList<>();

    private ClaimSplitter(String answer, @Nullable String question) {
        this.answer = answer;
        this.question = question;
    }

    /** The question, where there is one, gives a bare "Yes" or "No" its meaning. */
    public static List<Claim> split(String answer, @Nullable String question) {
        ClaimSplitter splitter = new ClaimSplitter(answer, question);
        List<Unit> units = Layout.of(answer);
        Set<Unit> carried = new HashSet<>();
        units.stream()
                .filter(unit -> !LeadIns.carriedInto(unit).isEmpty())
                .map(Unit::lead)
                .filter(Objects::nonNull)
                .forEach(carried::add);
        for (Unit unit : units) {
            boolean isTitle = unit.kind() == Unit.Kind.HEADING
                    || unit.isLeadIn()
                    || unit.span().in(answer).matches("\\*\\*[^*.!]+\\*\\*");
            if (unit.kind() != Unit.Kind.HEADER
                    && !(isTitle && (carried.contains(unit) || LeadIns.onlyIntroduces(unit)))) {
                splitter.read(unit);
            }
        }
        return splitter.claims;
    }

    /** One claim for each thing in a claim that is a whole sentence of the form "We offer A, B and C"; else none. */
    public static List<Claim> series(Claim claim, String answer) {
        if (claim.unit().kind() == Unit.Kind.ROW
                || !NonClaims.strip(Markup.plain(claim.span().in(answer))).equals(claim.clause())) {
            return List.of();
        }
        return widened(Clauses.ofSeries(new TaggedSentence(answer, claim.span())), claim.span()).stream()
                .map(part -> claim.reading(part.span(), NonClaims.strip(part.sentence())))
                .toList();
    }

    private void read(Unit unit) {
        Matcher tail = TAIL.matcher(unit.span().in(answer));
        Span whole = tail.find() && tail.start() > 0
                ? new Span(unit.span().start(), unit.span().start() + tail.start())
                : unit.span();
        if (unit.kind() == Unit.Kind.ROW) {
            claims.add(new Claim(unit, whole, unit.plain(), "", null, null));
            return;
        }
        TaggedSentence parse = new TaggedSentence(answer, whole);
        String text = NonClaims.strip(unit.plain());
        Matcher polar = Cues.YES_OR_NO.matcher(text);
        int start = whole.start();
        if (polar.lookingAt()) {
            text = NonClaims.strip(text.substring(polar.end()).replaceFirst("^[,;:\\s–—-]+", ""));
            Optional<String> meaning = question == null
                    ? Optional.empty()
                    : PolarQuestion.answered(question, polar.group(1).equalsIgnoreCase("yes"));
            int rest = text.isEmpty() ? parse.size() : firstToken(parse, text, 1);
            if (meaning.isPresent() && rest > 0) {
                claims.add(new Claim(
                        unit,
                        text.isEmpty() ? whole : parse.span(0, Math.max(1, rest - 1)),
                        meaning.get(),
                        "",
                        null,
                        null));
                start = text.isEmpty() ? start : parse.span(rest, rest + 1).start();
            }
        }
        if (!text.isEmpty()) {
            readClauses(unit, new Span(start, whole.end()), text, parse);
        }
    }

    private void readClauses(Unit unit, Span whole, String text, TaggedSentence parse) {
        List<Clauses.Part> parts = NonClaims.beyondRefusal(text)
                .map(rest -> Clauses.of(parse, firstToken(parse, rest, 2)))
                .orElseGet(() -> NonClaims.assertsNothing(text)
                        ? List.of()
                        : widened(Clauses.of(parse, firstToken(parse, text, 0)), whole));
        String lead = LeadIns.carriedInto(unit);
        for (Clauses.Part part : parts) {
            String sentence =
                    Cues.AS_FOLLOWS.matcher(NonClaims.strip(part.sentence())).replaceFirst("");
            if (!NonClaims.assertsNothing(sentence)) {
                PronounResolver.Resolved resolved = subjects.resolve(sentence, unit);
                claims.add(new Claim(
                        unit, part.span(), resolved.sentence(), lead, resolved.other(), resolved.antecedent()));
            }
        }
    }

    /** The first and last parts take in the attribution and the markup at the sentence's ends. */
    private static List<Clauses.Part> widened(List<Clauses.Part> parts, Span whole) {
        return IntStream.range(0, parts.size())
                .mapToObj(i -> new Clauses.Part(
                        new Span(
                                i == 0 ? whole.start() : parts.get(i).span().start(),
                                i == parts.size() - 1
                                        ? whole.end()
                                        : parts.get(i).span().end()),
                        parts.get(i).sentence()))
                .toList();
    }

    /** Where the text, which is the sentence less its opening words, begins among the tokens. */
    private static int firstToken(TaggedSentence parse, String text, int least) {
        String opening = Markup.oneLine(text)
                .substring(0, Math.min(12, Markup.oneLine(text).length()));
        return Math.max(
                0,
                parse.find(
                        least,
                        parse.size(),
                        at -> parse.plain(at, Math.min(parse.size(), at + 12))
                                .replace('’', '\'')
                                .startsWith(opening)));
    }
}
