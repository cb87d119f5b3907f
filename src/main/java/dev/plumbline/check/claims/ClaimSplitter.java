package dev.plumbline.check.claims;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.check.Claim;
import dev.plumbline.check.Extraction;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Clauses;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.LeadIns;
import dev.plumbline.text.english.Message;
import dev.plumbline.text.english.NonClaims;
import dev.plumbline.text.english.PronounResolver;
import dev.plumbline.text.english.TaggedSentence;
import dev.plumbline.text.english.Words;
import dev.plumbline.text.english.YesOrNo;
import java.util.ArrayList;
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
    private final Message message;
    private final PronounResolver subjects = new PronounResolver();
    private final List<Claim> claims = new ArrayList<>();
    private final List<Span> ignored = new ArrayList<>();
    private final List<String> unanswered = new ArrayList<>();

    private ClaimSplitter(String answer, @Nullable String question) {
        this.answer = answer;
        this.message = Message.of(question);
    }

    /** Each unit ends up in a claim, in the lead-in or header of one, or among the ignored. */
    public static Extraction split(String answer, @Nullable String question) {
        ClaimSplitter splitter = new ClaimSplitter(answer, question);
        List<Unit> units = Layout.of(answer);
        Set<Unit> carried = units.stream()
                .filter(unit -> unit.kind() == Unit.Kind.ROW || LeadIns.isCarriedInto(unit))
                .map(Unit::lead)
                .filter(Objects::nonNull)
                .collect(toSet());
        for (Unit unit : units) {
            if (carried.contains(unit)) {
                splitter.readReply(unit, unit.span());
            } else if (LeadIns.isTitle(unit, answer)
                    && LeadIns.onlyIntroduces(unit)
                    && YesOrNo.opening(unit.plain()).isEmpty()) {
                splitter.ignore(unit.span(), NonClaims.strip(unit.plain()));
            } else {
                splitter.read(unit);
            }
        }
        return new Extraction(
                List.copyOf(splitter.claims),
                List.copyOf(splitter.ignored),
                splitter.unanswered.stream().distinct().toList());
    }

    /** A clause read within its whole sentence; none if it is the whole. */
    public static Optional<Claim> inSentence(Claim claim) {
        Unit unit = claim.unit();
        String sentence = NonClaims.strip(unit.plain());
        return claim.isReply()
                        || claim.isCode()
                        || unit.kind() == Unit.Kind.ROW
                        || Words.terms(claim.clause()).containsAll(Words.terms(sentence))
                        || YesOrNo.opening(sentence).isPresent()
                ? Optional.empty()
                : Optional.of(claim.reading(claim.span(), sentence));
    }

    /** One claim for each thing in a claim that is a whole sentence of the form "We offer A, B and C"; else none. */
    public static List<Claim> series(Claim claim, String answer) {
        if (claim.unit().kind() == Unit.Kind.ROW
                || claim.isCode()
                || !NonClaims.strip(Markup.plain(claim.span().in(answer))).equals(claim.clause())) {
            return List.of();
        }
        return widened(Clauses.ofSeries(new TaggedSentence(answer, claim.span())), claim.span()).stream()
                .map(part -> claim.reading(part.span(), NonClaims.strip(part.sentence())))
                .toList();
    }

    private void read(Unit unit) {
        if (unit.kind() == Unit.Kind.CODE) {
            Unit purpose = unit.lead();
            claims.add(Claim.of(
                    unit, unit.span(), unit.plain(), purpose == null ? "" : NonClaims.strip(purpose.plain()) + " "));
            return;
        }
        Matcher tail = TAIL.matcher(unit.span().in(answer));
        Span whole = tail.find() && tail.start() > 0
                ? new Span(unit.span().start(), unit.span().start() + tail.start())
                : unit.span();
        if (unit.kind() == Unit.Kind.ROW || unit.kind() == Unit.Kind.HEADER) {
            claims.add(Claim.of(unit, whole, unit.plain() + unfilledColumns(unit), ""));
        } else {
            readReply(unit, whole).ifPresent(rest -> readClauses(unit, rest));
        }
    }

    /** A header is checked through its rows, so a row also names the columns that it leaves empty. */
    private String unfilledColumns(Unit row) {
        Unit header = row.lead();
        return header == null
                ? ""
                : Layout.cells(header.span().in(answer)).stream()
                        .filter(name -> !row.plain().contains(name))
                        .map(name -> "; " + name + ": -")
                        .collect(joining());
    }

    /** Makes a claim of an opening yes or no, and returns what follows it. */
    private Optional<Span> readReply(Unit unit, Span whole) {
        String text = Markup.plain(whole.in(answer));
        String opening = YesOrNo.opening(text).isPresent() ? text : NonClaims.strip(text);
        // Under a lead-in, as in a checklist, a yes or no answers the lead-in and not the asker.
        YesOrNo reply = YesOrNo.opening(opening)
                .filter(found -> unit.lead() == null && (message.takesYesOrNo() || !found.isCourtesy()))
                .orElse(null);
        if (reply == null) {
            return Optional.of(whole);
        }
        TaggedSentence parse = new TaggedSentence(answer, whole);
        String rest = opening.substring(reply.length()).replaceFirst("^[,;:\\s–—-]+", "");
        int next = rest.isEmpty() ? parse.size() : firstToken(parse, rest, 1);
        if (next == 0) {
            return Optional.of(whole);
        }
        Span words = rest.isEmpty()
                ? whole
                : new Span(whole.start(), parse.span(0, Math.max(1, next - 1)).end());
        if (message.text().isEmpty()) {
            ignored.add(words);
        } else {
            String meaning = "The answer to \"" + requireNonNullElse(message.polar(), message.text()) + "\" is "
                    + (reply.isYes() ? "yes." : "no.");
            claims.add(new Claim(unit, words, meaning, "", null, null, reply.isYes()));
        }
        return rest.isEmpty()
                ? Optional.empty()
                : Optional.of(new Span(parse.span(next, next + 1).start(), whole.end()));
    }

    private void readClauses(Unit unit, Span whole) {
        TaggedSentence parse = new TaggedSentence(answer, whole);
        String text = NonClaims.strip(Markup.plain(whole.in(answer)));
        int beyond = NonClaims.beyondRefusal(text)
                .map(rest -> firstToken(parse, rest, 2))
                .orElse(0);
        if (beyond > 0) {
            ignore(parse.span(0, beyond), NonClaims.refusalIn(text));
        } else if (NonClaims.assertsNothing(text)) {
            ignore(whole, text);
            return;
        }
        String lead = LeadIns.carriedInto(unit);
        for (Clauses.Part part : beyond > 0
                ? Clauses.of(parse, beyond)
                : widened(Clauses.of(parse, firstToken(parse, text, 0)), whole)) {
            String sentence =
                    Cues.AS_FOLLOWS.matcher(NonClaims.strip(part.sentence())).replaceFirst("");
            if (NonClaims.assertsNothing(sentence)) {
                ignore(part.span(), sentence);
            } else {
                PronounResolver.Resolved resolved = subjects.resolve(sentence, unit);
                claims.add(new Claim(
                        unit,
                        part.span(),
                        resolved.sentence(),
                        lead.isEmpty() && isBareFigure(unit, sentence) ? message.text() + " " : lead,
                        resolved.other(),
                        resolved.antecedent(),
                        null));
            }
        }
    }

    /** An answer that opens with "$15 a day." is true only of what was asked, so the question is its lead-in. */
    private boolean isBareFigure(Unit unit, String sentence) {
        return claims.isEmpty()
                && unit.kind() == Unit.Kind.SENTENCE
                && !message.text().isEmpty()
                && message.polar() == null
                && Clauses.isBareFigure(sentence);
    }

    private void ignore(Span span, String words) {
        ignored.add(span);
        NonClaims.silentOn(words)
                .filter(subject -> !subject.isEmpty() && !subject.matches("(?i).*(?:://|www\\.|\\w@\\w|[<\\[]).*"))
                .ifPresent(unanswered::add);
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
