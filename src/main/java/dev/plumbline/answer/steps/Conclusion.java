package dev.plumbline.answer.steps;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Draft;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Transcript;
import dev.plumbline.answer.Writer;
import dev.plumbline.answer.quote.Excerpt;
import dev.plumbline.base.Json;
import dev.plumbline.check.Check;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Originals;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.LocalModels;
import dev.plumbline.text.Notices;
import dev.plumbline.text.Passage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Turns a settled inquiry into its Answer and transcript. */
@Component
public class Conclusion {
    private static final int NEAREST = 3;

    private final Originals originals;
    private final ClaimChecker checker;
    private final LocalModels models;
    private final Writer writer;

    Conclusion(ClaimChecker checker, LocalModels models, Writer writer, Originals originals) {
        this.originals = originals;
        this.checker = checker;
        this.models = models;
        this.writer = writer;
    }

    public Transcript conclude(Inquiry inquiry) {
        Outcome outcome = requireNonNull(inquiry.outcome());
        Instant now = Instant.now().truncatedTo(java.time.temporal.ChronoUnit.MILLIS);
        Budget.Spent spent = inquiry.spent();
        Answer.Usage usage = new Answer.Usage(
                inquiry.search().rewrites(),
                spent.llmCalls(),
                spent.inputTokens(),
                spent.outputTokens(),
                spent.cost(),
                Math.max(0, Duration.between(inquiry.terms().started(), now).toMillis()));
        boolean fromWeb = inquiry.isAnswered() && inquiry.search().isOnWeb();
        Search search = inquiry.search();
        List<String> open = inquiry.isAnswered()
                ? Stream.concat(outcome.unanswered().stream(), search.uncovered().stream())
                        .toList()
                : List.of();
        List<String> cut = search.chosen().stream()
                .filter(quote -> inquiry.isAnswered() && quote.isCut())
                .map(quote -> "The rest of "
                        + (quote.hit().isOfOverview()
                                ? quote.passage().source()
                                : quote.passage().title()))
                .distinct()
                .toList();
        Double confidence = inquiry.confidence();
        List<Answer.Citation> citations = Answer.Citation.numbering(outcome.cited(), originals);
        Answer answer = new Answer(
                inquiry.terms().request().id(),
                inquiry.question(),
                outcome.status(),
                outcome.text()
                        + (cut.isEmpty() ? "" : "\n\n" + Notices.CUT)
                        + (open.isEmpty() ? "" : "\n\n" + Notices.PARTLY)
                        + (citations.stream().anyMatch(Answer.Citation::outdated) ? "\n\n" + Notices.OUTDATED : "")
                        + (fromWeb ? "\n\n" + Notices.FROM_WEB : ""),
                fromWeb,
                citations,
                Answer.Citation.numbering(inquiry.isAnswered() ? List.of() : nearest(search), originals),
                outcome.check(),
                outcome.removed(),
                Stream.concat(open.stream(), cut.stream()).toList(),
                confidence == null ? null : Json.round(confidence),
                inquiry.trace(),
                usage,
                null,
                false);

        List<Passage> evidence = Stream.of(
                        outcome.cited().stream(),
                        inquiry.search().passages().stream(),
                        inquiry.drafts().stream().flatMap(draft -> draft.passages().stream()))
                .flatMap(Function.identity())
                .distinct()
                .toList();
        Draft first = inquiry.drafts().isEmpty() ? null : inquiry.drafts().get(0);
        Check draftCheck = first == null || first.judgedAnswer() == null
                ? null
                : checker.summarize(first.judgedAnswer())
                        .renumbered(n -> evidence.indexOf(first.passages().get(n - 1)) + 1);
        Map<String, String> names = new TreeMap<>(models.loaded());
        names.put("writer", writer.name());
        inquiry.trace().stream()
                .flatMap(step -> step.fallback().stream())
                .findFirst()
                .ifPresent(model -> names.put("fallback", model));
        return new Transcript(
                answer,
                now,
                inquiry.terms().mode(),
                inquiry.search().queries(),
                evidence,
                first == null ? null : first.text(),
                draftCheck,
                names);
    }

    /** The quotes that were too doubtful to deliver, then the best hits. */
    private static List<Passage> nearest(Search search) {
        return Stream.concat(
                        search.closest().stream().map(quote -> quote.passage().withText(Excerpt.text(quote))),
                        search.hits().stream()
                                .filter(hit -> search.closest().stream()
                                        .noneMatch(quote -> quote.passage().equals(hit.passage())))
                                .map(Hit::focus))
                .limit(NEAREST)
                .toList();
    }
}
