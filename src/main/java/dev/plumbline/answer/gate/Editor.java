package dev.plumbline.answer.gate;

import static java.util.stream.Collectors.joining;

import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.JudgedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes an {@link Edit}: copies the draft unit by unit, leaving out or rebuilding the units that hold a failed claim. */
final class Editor {

    private record Placed(Span span, ClaimVerdict verdict) {}

    private final String draft;
    private final List<Passage> passages;
    private final List<Unit> units;
    private final Map<Unit, List<JudgedClaim>> byUnit = new HashMap<>();
    private final List<CheckedClaim> failed;
    private final StringBuilder text = new StringBuilder();
    private final List<Placed> placed = new ArrayList<>();
    private final List<Integer> cited = new ArrayList<>();

    Editor(JudgedAnswer judgedAnswer, List<Passage> passages) {
        this.draft = judgedAnswer.answer();
        this.passages = passages;
        this.units = Layout.of(draft);
        this.failed = judgedAnswer.checked().stream()
                .filter(claim -> claim.support() != Support.SUPPORTED)
                .toList();
        judgedAnswer
                .claims()
                .forEach(judged -> byUnit.computeIfAbsent(judged.claim().unit(), unit -> new ArrayList<>())
                        .add(judged));
    }

    Edit edit() {
        int done = 0;
        String gap = ""; // what stood before the last unit that was left out, if it began a line
        for (Unit unit : units) {
            String before = draft.substring(done, unit.span().start());
            done = unit.span().end();
            before = before.contains("\n") || gap.isEmpty() ? before : gap;
            if (isCut(unit)) {
                gap = before.contains("\n") || text.isEmpty() ? before : "";
                keepTableRule(unit, before);
            } else {
                gap = "";
                text.append(text.isEmpty() ? before.replaceFirst("^\\s+", "") : before);
                write(unit);
            }
        }
        if (draft.substring(done).contains("```") && text.indexOf("```") >= 0) {
            text.append("\n```");
        }
        String edited = text.toString();
        return new Edit(
                edited,
                cited.stream().map(n -> passages.get(n - 1)).toList(),
                placed.stream()
                        .map(each -> CheckedClaim.of(edited, each.span(), each.verdict())
                                .renumbered(n -> cited.indexOf(n) + 1))
                        .toList(),
                failed.stream()
                        .map(claim -> claim.renumbered(n -> cited.indexOf(n) + 1))
                        .toList());
    }

    /** The rule under a table's header stands before its first row, and must outlive that row. */
    private void keepTableRule(Unit unit, String before) {
        if (unit.kind() == Unit.Kind.ROW && unit.lead() != null && !isCut(unit.lead())) {
            text.append(before.stripTrailing());
        }
    }

    /** A unit goes when none of its claims holds; a lead-in or a header goes with the last of its items. */
    private boolean isCut(Unit unit) {
        List<JudgedClaim> claims = byUnit.getOrDefault(unit, List.of());
        if (!claims.isEmpty()) {
            return claims.stream().noneMatch(judged -> judged.verdict().isSupported());
        }
        List<Unit> items =
                units.stream().filter(item -> unit.equals(item.lead())).toList();
        return !items.isEmpty() && items.stream().allMatch(this::isCut);
    }

    private boolean isWhole(Unit unit) {
        return byUnit.getOrDefault(unit, List.of()).stream()
                .allMatch(judged -> judged.verdict().isSupported());
    }

    private void write(Unit unit) {
        List<JudgedClaim> claims = byUnit.getOrDefault(unit, List.of());
        boolean losesSubject = claims.stream()
                .map(judged -> judged.claim().antecedent())
                .anyMatch(earlier -> earlier != null && !isWhole(earlier));
        if (isWhole(unit) && !losesSubject) {
            int shift = text.length() - unit.span().start();
            int end = unit.kind() == Unit.Kind.ROW && !claims.isEmpty()
                    ? claims.get(claims.size() - 1).claim().span().end()
                    : unit.span().end();
            text.append(draft, unit.span().start(), end);
            claims.forEach(judged -> placed.add(new Placed(
                    new Span(
                            judged.claim().span().start() + shift,
                            judged.claim().span().end() + shift),
                    judged.verdict())));
            if (!unit.isLeadIn()) {
                mark(claims);
            }
            claims.forEach(this::cite);
            text.append(draft, end, unit.span().end());
            return;
        }
        String space = "";
        for (JudgedClaim judged :
                claims.stream().filter(each -> each.verdict().isSupported()).toList()) {
            String clause = judged.claim().clause().replaceFirst("[\\s,;:.]*$", ".");
            int start = text.append(space).length();
            text.appendCodePoint(Character.toUpperCase(clause.codePointAt(0)))
                    .append(clause, clause.offsetByCodePoints(0, 1), clause.length());
            placed.add(new Placed(new Span(start, text.length()), judged.verdict()));
            mark(List.of(judged));
            space = " ";
        }
    }

    private void mark(List<JudgedClaim> claims) {
        String marks = claims.stream()
                .flatMap(judged -> cite(judged).stream())
                .distinct()
                .sorted()
                .map(n -> "[" + n + "]")
                .collect(joining());
        text.append(marks.isEmpty() ? "" : " " + marks);
    }

    /** Numbers passages in the order in which they are first cited. */
    private List<Integer> cite(JudgedClaim judged) {
        List<Integer> numbers =
                judged.verdict().evidence().stream().map(Evidence::n).distinct().toList();
        numbers.stream().filter(n -> !cited.contains(n)).forEach(cited::add);
        return numbers.stream().map(n -> cited.indexOf(n) + 1).toList();
    }
}
