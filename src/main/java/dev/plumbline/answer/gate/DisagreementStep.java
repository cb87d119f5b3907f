package dev.plumbline.answer.gate;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Support;
import dev.plumbline.check.local.Disagreements;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Notices;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.springframework.stereotype.Component;

/** When another document that was found says otherwise, adds its words and its citation to the answer. */
@Component("disagreement")
public class DisagreementStep extends Step {
    /** Where more documents each give a figure of their own, they are about as many things. */
    private static final int MOST_RIVALS = 2;

    private record Rival(Passage passage, Unit unit) {}

    private final ClaimChecker checker;
    private final Disagreements disagreements;

    DisagreementStep(ClaimChecker checker, Disagreements disagreements) {
        super("disagreement");
        this.disagreements = disagreements;
        this.checker = checker;
    }

    public boolean isDue(Inquiry inquiry) {
        return inquiry.isAnswered() && !rivals(inquiry).isEmpty();
    }

    private List<Rival> rivals(Inquiry inquiry) {
        Outcome outcome = requireNonNull(inquiry.outcome());
        Check check = outcome.check();
        // An unchecked answer has no evidence, so its own sentences are compared.
        List<Evidence> quotes = check != null
                ? check.claims().stream()
                        .flatMap(claim -> claim.evidence().stream())
                        .toList()
                : Layout.of(outcome.text()).stream()
                        .map(unit -> new Evidence(likeliestSource(unit, outcome.cited()), unit.standalone()))
                        .toList();
        List<Rival> rivals = new ArrayList<>();
        for (Hit hit : inquiry.search().hits()) {
            Passage other = hit.passage();
            if (hit.isOfOverview()
                    || outcome.cited().stream()
                            .anyMatch(cited -> cited.source().equals(hit.place().amendedBy()))) {
                continue;
            }
            quotes.stream()
                    .filter(quote ->
                            !outcome.cited().get(quote.n() - 1).source().equals(other.source()))
                    .flatMap(quote -> disagreements
                            .between(
                                    outcome.cited().get(quote.n() - 1),
                                    quote.quote(),
                                    other,
                                    inquiry.search().resolvedQuestion())
                            .stream())
                    .filter(unit -> quotes.stream()
                            .noneMatch(
                                    quote -> quote.quote().contains(unit.span().in(other.text()))))
                    .filter(unit -> rivals.stream()
                            .noneMatch(rival -> rival.unit().plain().equals(unit.plain())))
                    .findFirst()
                    .ifPresent(unit -> rivals.add(new Rival(other, unit)));
        }
        return rivals.size() > MOST_RIVALS ? List.of() : rivals;
    }

    private static int likeliestSource(Unit sentence, List<Passage> cited) {
        List<String> terms = Words.terms(sentence.standalone());
        return 1
                + cited.indexOf(Collections.max(
                        cited,
                        Comparator.comparingLong(passage -> terms.stream()
                                .filter(Words.terms(passage.text())::contains)
                                .count())));
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Outcome outcome = requireNonNull(inquiry.outcome());
        Check check = outcome.check();
        StringBuilder text = new StringBuilder(outcome.text());
        List<Passage> cited = new ArrayList<>(outcome.cited());
        List<CheckedClaim> claims = new ArrayList<>(check == null ? List.of() : check.claims());
        List<Rival> rivals = rivals(inquiry);
        for (Rival rival : rivals) {
            if (!cited.contains(rival.passage())) {
                cited.add(rival.passage());
            }
            int n = cited.indexOf(rival.passage()) + 1;
            int start =
                    text.append("\n\n").append(Notices.DISAGREES).append(" ").length();
            Span span = new Span(start, text.append(rival.unit().standalone()).length());
            Evidence quote =
                    new Evidence(n, rival.unit().span().in(rival.passage().text()));
            claims.add(CheckedClaim.of(
                    text.toString(),
                    span,
                    new ClaimVerdict(Support.SUPPORTED, "the source says this word for word", List.of(quote), 0.0)));
            text.append(" [").append(n).append("]");
        }
        Outcome both = new Outcome(
                Status.ANSWERED,
                text.toString(),
                List.copyOf(cited),
                check == null ? null : checker.summarize(claims, check.ignored(), check.judge()),
                outcome.removed(),
                outcome.relevance(),
                outcome.unanswered());
        return new Result(
                inquiry.ending(both),
                new StepDetail.Disagreed(
                        rivals.stream().map(rival -> rival.passage().source()).toList()));
    }
}
