package dev.plumbline.answer.steps;

import dev.plumbline.answer.Answerer;
import dev.plumbline.answer.Attempt;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.answer.gate.Streamer;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Words;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Has the answerer read the evidence. */
@Component("generate")
public class GenerateStep extends Step {
    private final Answerer answerer;
    private final Coverage coverage;
    private final Streamer streamer;

    GenerateStep(Answerer answerer, Coverage coverage, Streamer streamer) {
        super("generate");
        this.streamer = streamer;
        this.answerer = answerer;
        this.coverage = coverage;
    }

    @Override
    protected Result run(Inquiry before, Budget budget) {
        Stage.Graded graded = before.at(Stage.Graded.class);
        Attempt attempt = answerer.attempt(
                graded.brief(), streamer.follow(before.with(before.search().reading(graded.hits()))), budget);
        // A quoter may take a section that a prompt had no room for.
        Stream<Hit> quoted = graded.brief().rankings().stream()
                .flatMap(ranking -> ranking.hits().stream())
                .filter(hit -> attempt instanceof Attempt.Quoted quote
                        && quote.draft().evidence().passages().contains(hit.passage()));
        Inquiry inquiry = before.with(before.search()
                .reading(Stream.concat(graded.hits().stream(), quoted).toList()));
        if (attempt instanceof Attempt.Written written) {
            return new Result(
                    inquiry.now(new Stage.Drafted(inquiry.sent().leading(written))),
                    new StepDetail.Generated(
                            answerer.name(),
                            null,
                            Words.count(written.draft().text()),
                            written instanceof Attempt.Worded worded && worded.isCutOff()
                                    ? "the reply reached the token cap; its unfinished end was dropped"
                                    : null));
        } else if (attempt instanceof Attempt.SearchAgain again) {
            return declined(
                    inquiry.with(inquiry.search().keeping(again.keep(), again.partial()))
                            .unanswered(Status.NOT_FOUND, again.queries()),
                    again.partial().isPresent() ? "they answer a part of it" : null);
        } else if (attempt instanceof Attempt.Sql sql) {
            return new Result(
                    inquiry.now(new Stage.Querying(graded, sql)),
                    new StepDetail.Generated(answerer.name(), null, null, "it asks for a query on a table"));
        } else if (attempt instanceof Attempt.Silent silent) {
            return declined(inquiry.unanswered(silent.status(), List.of()), silent.note());
        }
        return declined(
                inquiry.sent().isEmpty()
                        ? inquiry.ending(coverage.greeting(inquiry))
                        : inquiry.unanswered(Status.OFF_TOPIC, List.of()),
                "it is small talk");
    }

    private Result declined(Inquiry inquiry, @Nullable String note) {
        return new Result(inquiry, new StepDetail.Generated(answerer.name(), true, null, note));
    }
}
