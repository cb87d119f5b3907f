package dev.plumbline.answer.gate;

import static java.util.stream.Collectors.joining;

import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Ignored;
import dev.plumbline.check.JudgedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import java.util.ArrayList;
import java.util.List;

/** Makes an {@link Edit}. It writes the units that are kept, and takes nothing from between them but line breaks and list markers. */
final class Editor {

    private record Placed(Span span, ClaimVerdict verdict) {}

    private final Selection selection;
    private final String draft;
    private final List<Passage> passages;
    private final StringBuilder text = new StringBuilder();
    private final List<Placed> placed = new ArrayList<>();
    private final List<Span> titles = new ArrayList<>();
    private final List<Integer> cited = new ArrayList<>();

    Editor(Selection selection, List<Passage> passages) {
        this.selection = selection;
        this.draft = selection.judged().answer();
        this.passages = passages;
    }

    Edit edit() {
        int done = 0;
        int breaks = 0; // the line breaks that the next unit to be written needs before it
        String marker = "";
        for (Unit unit : selection.units()) {
            String gap = draft.substring(done, unit.span().start());
            if (done == 0 || gap.contains("\n")) {
                breaks = Math.max(breaks, gap.matches("(?s).*\n.*\n.*") && unit.kind() != Unit.Kind.ROW ? 2 : 1);
                marker = Layout.marker(gap.substring(gap.lastIndexOf('\n') + 1));
            }
            done = unit.span().end();
            if (selection.keeps(unit)) {
                text.append(text.isEmpty() ? marker : breaks == 0 ? " " : "\n".repeat(breaks) + marker);
                write(unit, marker);
                breaks = unit.kind() == Unit.Kind.CODE ? 1 : 0;
                marker = "";
            }
        }
        String edited = text.toString();
        return new Edit(
                edited,
                cited.stream().map(n -> passages.get(n - 1)).toList(),
                placed.stream()
                        .map(each -> CheckedClaim.of(edited, each.span(), each.verdict())
                                .renumbered(n -> cited.indexOf(n) + 1))
                        .toList(),
                titles.stream().map(span -> Ignored.of(edited, span)).toList(),
                selection.judged().checked().stream()
                        .filter(claim -> claim.support() != Support.SUPPORTED)
                        .map(claim -> claim.renumbered(n -> cited.indexOf(n) + 1))
                        .toList());
    }

    private void write(Unit unit, String marker) {
        List<JudgedClaim> claims = selection.claims(unit);
        boolean losesSubject = claims.stream()
                .map(judged -> judged.claim().antecedent())
                .anyMatch(earlier -> earlier != null && !selection.isWhole(earlier));
        if (!selection.isWhole(unit) && selection.isCarried(unit)) { // its opening yes or no has failed
            appendSentence(draft.substring(
                            claims.get(0).claim().span().end(), unit.span().end())
                    .replaceFirst("^[\\p{P}\\s]+", ""));
        } else if (!selection.isWhole(unit) || losesSubject) {
            rebuild(claims);
        } else {
            copy(unit, claims, marker);
        }
    }

    private void copy(Unit unit, List<JudgedClaim> claims, String marker) {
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
        if (unit.kind() == Unit.Kind.HEADER && claims.isEmpty()) {
            text.append("\n")
                    .append("|---".repeat(Layout.cells(unit.span().in(draft)).size()))
                    .append("|");
        } else if (unit.kind() == Unit.Kind.CODE) {
            text.append(Layout.missingFence(unit.span().in(draft)));
            mark(claims, "\n" + marker);
        } else if (claims.isEmpty() && !selection.isCarried(unit)) {
            titles.add(new Span(unit.span().start() + shift, text.length()));
        } else if (!unit.isLeadIn()) {
            mark(claims, " ");
        }
        claims.forEach(this::cite);
        text.append(draft, end, unit.span().end());
    }

    /** Each supported claim as a sentence of its own. */
    private void rebuild(List<JudgedClaim> claims) {
        String space = "";
        for (JudgedClaim judged :
                claims.stream().filter(each -> each.verdict().isSupported()).toList()) {
            Claim claim = judged.claim();
            int start = text.append(space).length();
            appendSentence((claim.isReply() ? Markup.plain(claim.span().in(draft)) : claim.clause())
                    .replaceFirst("[\\s,;:.]*$", "."));
            placed.add(new Placed(new Span(start, text.length()), judged.verdict()));
            mark(List.of(judged), " ");
            space = " ";
        }
    }

    private void appendSentence(String words) {
        words.codePoints().limit(1).map(Character::toUpperCase).forEach(text::appendCodePoint);
        words.codePoints().skip(1).forEach(text::appendCodePoint);
    }

    private void mark(List<JudgedClaim> claims, String space) {
        String marks = claims.stream()
                .flatMap(judged -> cite(judged).stream())
                .distinct()
                .sorted()
                .map(n -> "[" + n + "]")
                .collect(joining());
        text.append(marks.isEmpty() ? "" : space + marks);
    }

    /** Numbers passages in the order in which they are first cited. */
    private List<Integer> cite(JudgedClaim judged) {
        List<Integer> numbers =
                judged.verdict().evidence().stream().map(Evidence::n).distinct().toList();
        numbers.stream().filter(n -> !cited.contains(n)).forEach(cited::add);
        return numbers.stream().map(n -> cited.indexOf(n) + 1).toList();
    }
}
