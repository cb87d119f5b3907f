package dev.plumbline.check;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Notices;
import dev.plumbline.text.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An answer before the gate, with its claims and the evidence that they are checked against. A heading, a lead-in or a table's
 * header is no claim of its own: it is checked as a part of each claim under it.
 */
public record Draft(String text, List<Claim> claims, Evidence evidence) {

    /** An answer that cites no lines. Its text is kept as it is, so that offsets into it hold. */
    public static Draft of(String text, Evidence evidence) {
        return of(text, evidence, unit -> List.of());
    }

    private static Draft of(String text, Evidence evidence, Function<Unit, List<Line>> cited) {
        List<Unit> units = Layout.of(text);
        Set<Unit> titles = Unit.titlesInUse(units);
        return new Draft(
                text,
                units.stream()
                        .filter(unit -> !titles.contains(unit) && !(unit.lead() == null && Notices.isOne(unit.plain())))
                        .map(unit -> new Claim(unit, cited.apply(unit)))
                        .toList(),
                evidence);
    }

    /** A writer's text, in which ids such as [s4] follow what they support. All citation marks are taken out. */
    public static Draft written(String marked, Evidence evidence) {
        String id = evidence.idPattern().pattern();
        Matcher mark = Pattern.compile(
                        "\\h?[\\[(【]\\^?\\h?" + id + "(?:[\\h,;–-]{1,3}(?:" + id + "|\\d{1,7})){0,40}\\h?[\\])】]")
                .matcher(Markup.withoutCitations(marked).strip());
        StringBuilder text = new StringBuilder();
        NavigableMap<Integer, List<Line>> byOffset = new TreeMap<>();
        while (mark.find()) {
            mark.appendReplacement(text, "");
            byOffset.computeIfAbsent(text.length(), offset -> new ArrayList<>()).addAll(evidence.named(mark.group()));
        }
        String bare = mark.appendTail(text).toString().stripTrailing();
        NavigableSet<Integer> starts =
                Layout.of(bare).stream().map(unit -> unit.span().start()).collect(toCollection(TreeSet::new));
        return of(
                bare,
                evidence,
                unit -> Stream.concat(Stream.of(unit), unit.leads().stream().filter(Unit::isTitle))
                        .flatMap(each -> byOffset
                                .subMap(
                                        each.span().start(),
                                        false,
                                        requireNonNullElse(
                                                starts.higher(each.span().start()), Integer.MAX_VALUE),
                                        true)
                                .values()
                                .stream())
                        .flatMap(List::stream)
                        .distinct()
                        .toList());
    }

    /** An answer that has been through the gate, with the claims and the quotes of its check. */
    public static Draft delivered(String text, Check check, Evidence evidence) {
        List<Claim> claims = new ArrayList<>();
        for (Claim claim : of(text, evidence).claims()) {
            int start = text.codePointCount(0, claim.unit().span().start());
            int end = text.codePointCount(0, claim.unit().span().end());
            List<Quote> quotes = check.claims().stream()
                    .filter(checked -> checked.start() < end && checked.end() > start)
                    .flatMap(checked -> checked.evidence().stream())
                    .toList();
            if (!quotes.isEmpty()) {
                claims.add(new Claim(
                        claim.unit(),
                        evidence.lines().stream()
                                .filter(line -> quotes.contains(line.quote()))
                                .toList()));
            }
        }
        return new Draft(text, List.copyOf(claims), evidence);
    }

    /** Its first claims, with the text up to their end. */
    public Draft upTo(int count) {
        return new Draft(
                text.substring(
                        0, count == 0 ? 0 : claims.get(count - 1).unit().span().end()),
                claims.subList(0, count),
                evidence);
    }

    /** True when it opens with the other's text, and a claim ends where that does. */
    public boolean beginsWith(Draft start) {
        return start.claims.isEmpty()
                || (text.startsWith(start.text)
                        && claims.stream().anyMatch(claim -> claim.unit().span().end() == start.text.length()));
    }

    /** Itself, if it begins so. Otherwise the other's text is put before its own, and a claim that the two share counts once. */
    public Draft beginningWith(Draft start) {
        if (beginsWith(start)) {
            return this;
        }
        String before = start.text + "\n\n";
        Set<String> said = start.claims.stream().map(Claim::statement).collect(toSet());
        Map<Integer, List<Line>> cited = claims.stream()
                .collect(toMap(claim -> before.length() + claim.unit().span().start(), Claim::cited));
        Draft joined = of(
                before + text, evidence, unit -> cited.getOrDefault(unit.span().start(), List.of()));
        return new Draft(
                joined.text,
                joined.claims.stream()
                        .filter(claim ->
                                claim.unit().span().start() < before.length() || !said.contains(claim.statement()))
                        .toList(),
                evidence);
    }

    public String textOf(Unit unit) {
        return unit.span().in(text);
    }
}
