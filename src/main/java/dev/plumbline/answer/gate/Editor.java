package dev.plumbline.answer.gate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.answer.Sent;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Claim;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Ignored;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Line;
import dev.plumbline.check.Verdict;
import dev.plumbline.text.Excerpt;
import dev.plumbline.text.Language;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Notices;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Writes the text that is delivered: chosen claims of a draft, what they stand under, and citation marks set from their evidence. */
final class Editor {
    private record Placed(Span span, Verdict verdict) {}

    private final Excerpt text = new Excerpt();
    private final Set<Unit> written = new HashSet<>();
    private final List<Placed> placed = new ArrayList<>();
    private final List<Span> headings = new ArrayList<>();

    /** In the order in which they are first cited. */
    private final List<Passage> cited = new ArrayList<>();

    Span add(Draft draft, Claim claim, List<Line> evidence) {
        for (Unit lead : claim.unit().leads()) {
            if (written.add(lead)) {
                Span span = text.add(lead, draft.textOf(lead), "");
                if (lead.kind() == Unit.Kind.HEADING) {
                    headings.add(span);
                }
            }
        }
        written.add(claim.unit());
        return text.add(claim.unit(), draft.textOf(claim.unit()), marks(evidence));
    }

    void add(Draft draft, Claim claim, Verdict verdict) {
        placed.add(new Placed(add(draft, claim, verdict.evidence()), verdict));
    }

    /** Adds what was sent, with the marks that it had then and the verdicts that it has now. */
    void add(Sent sent, Judgement judgement) {
        Draft draft = sent.cleared().draft();
        for (Claim claim : draft.claims()) {
            List<Line> evidence = sent.cleared().on(claim).evidence();
            Verdict now = sent.verdictOn(claim, judgement);
            placed.add(new Placed(
                    add(draft, claim, evidence),
                    now.isSupported()
                            ? new Verdict(now.support(), now.reason(), evidence, now.rivals(), now.risk(), now.by())
                            : now));
        }
    }

    /** Adds what other documents say against the claims, in their own words, and the date of each side. Returns those documents. */
    List<String> addDisagreements(Language language) {
        List<Line> said = placed.stream()
                .flatMap(each -> each.verdict().evidence().stream())
                .toList();
        List<Verdict> disputed = placed.stream()
                .map(Placed::verdict)
                .filter(verdict -> !verdict.rivals().isEmpty())
                .toList();
        List<Line> rivals = disputed.stream()
                .flatMap(verdict -> verdict.rivals().stream())
                .distinct()
                .toList();
        if (rivals.isEmpty()) {
            return List.of();
        }
        text.addParagraph(Notices.in(language, Notices.DISAGREES));
        for (Line rival : rivals.stream().filter(line -> !said.contains(line)).toList()) {
            text.endBlock();
            rival.unit().leads().stream()
                    .filter(lead -> lead.kind() != Unit.Kind.HEADING)
                    .forEach(lead -> text.add(
                            lead,
                            Markup.withoutCitations(
                                    lead.span().in(rival.passage().text())),
                            ""));
            placed.add(new Placed(
                    text.add(rival.unit(), Markup.withoutCitations(rival.text()), marks(List.of(rival))),
                    Verdict.quoted(List.of(rival))));
        }
        List<Line> sides = Stream.concat(
                        disputed.stream().map(verdict -> verdict.evidence().get(0)), rivals.stream())
                .toList();
        if (sides.stream().anyMatch(line -> line.passage().date() != null)) {
            text.addParagraph(sides.stream()
                    .map(line -> marks(List.of(line)) + " "
                            + requireNonNullElse(line.passage().date(), language.mayBeEnglish() ? "none given" : "?"))
                    .distinct()
                    .collect(joining("; ", Notices.in(language, Notices.DATES), ".")));
        }
        return rivals.stream().map(line -> line.passage().source()).distinct().toList();
    }

    private String marks(List<Line> evidence) {
        evidence.stream()
                .map(Line::passage)
                .distinct()
                .filter(passage -> !cited.contains(passage))
                .forEach(cited::add);
        return evidence.stream()
                .map(line -> cited.indexOf(line.passage()) + 1)
                .distinct()
                .sorted()
                .map(n -> "[" + n + "]")
                .collect(joining());
    }

    /** Numbers a claim's quotes as their passages are cited. A quote from one that is not cited is dropped. */
    CheckedClaim renumbered(CheckedClaim claim, List<Line> lines) {
        return claim.renumbered(n -> lines.stream()
                .filter(line -> line.n() == n)
                .findFirst()
                .map(line -> cited.indexOf(line.passage()) + 1)
                .orElse(0));
    }

    String text() {
        return text.text();
    }

    List<Passage> cited() {
        return List.copyOf(cited);
    }

    List<CheckedClaim> claims() {
        return placed.stream()
                .map(each -> renumbered(
                        CheckedClaim.of(text(), each.span(), each.verdict()),
                        each.verdict().evidence()))
                .toList();
    }

    List<Ignored> headings() {
        return headings.stream().map(span -> Ignored.of(text(), span)).toList();
    }
}
