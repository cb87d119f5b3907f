package dev.plumbline.answer.gate;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Claim;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Ignored;
import dev.plumbline.check.Line;
import dev.plumbline.check.Verdict;
import dev.plumbline.text.Excerpt;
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

    private final Draft draft;
    private final Excerpt text = new Excerpt();
    private final Set<Unit> written = new HashSet<>();
    private final List<Placed> placed = new ArrayList<>();
    private final List<Span> headings = new ArrayList<>();

    /** The numbers that the passages have in the evidence, in the order in which they are first cited. */
    private final List<Integer> cited = new ArrayList<>();

    Editor(Draft draft) {
        this.draft = draft;
    }

    Span add(Claim claim, List<Line> evidence) {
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

    void add(Claim claim, Verdict verdict) {
        placed.add(new Placed(add(claim, verdict.evidence()), verdict));
    }

    /** Adds what other documents say against the claims, in their own words, and the date of each side. Returns those documents. */
    List<String> addDisagreements() {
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
        text.addParagraph(Notices.DISAGREES);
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
                            + requireNonNullElse(line.passage().date(), "none given"))
                    .distinct()
                    .collect(joining("; ", Notices.DATES, ".")));
        }
        return rivals.stream().map(line -> line.passage().source()).distinct().toList();
    }

    private String marks(List<Line> evidence) {
        evidence.stream()
                .map(Line::n)
                .distinct()
                .filter(n -> !cited.contains(n))
                .forEach(cited::add);
        return evidence.stream()
                .map(line -> number(line.n()))
                .distinct()
                .sorted()
                .map(n -> "[" + n + "]")
                .collect(joining());
    }

    /** The number under which a passage of the evidence is cited; 0 if it is not. */
    int number(int inEvidence) {
        return cited.indexOf(inEvidence) + 1;
    }

    String text() {
        return text.text();
    }

    List<Passage> cited() {
        return cited.stream().map(n -> draft.evidence().passages().get(n - 1)).toList();
    }

    List<CheckedClaim> claims() {
        return placed.stream()
                .map(each ->
                        CheckedClaim.of(text(), each.span(), each.verdict()).renumbered(this::number))
                .toList();
    }

    List<Ignored> headings() {
        return headings.stream().map(span -> Ignored.of(text(), span)).toList();
    }
}
