package dev.plumbline.answer.steps;

import static java.util.stream.Collectors.joining;

import dev.plumbline.answer.Draft;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.check.local.AnswerRelevance;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Observe mode: delivers the draft unchecked, with the writer's own citation marks where they name a passage. */
@Component("deliver")
public class DeliverStep extends Step {

    private static final Pattern NUMBER = Pattern.compile("\\d{1,3}");

    private final AnswerRelevance relevance;

    DeliverStep(AnswerRelevance relevance) {
        super("deliver");
        this.relevance = relevance;
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        List<Passage> passages = inquiry.draft().passages();
        List<Passage> cited = new ArrayList<>();
        String text = Markup.replaceCitations(inquiry.draft().text(), mark -> {
                    List<Passage> named = NUMBER.matcher(mark)
                            .results()
                            .map(number -> Integer.parseInt(number.group()))
                            .filter(n -> n >= 1 && n <= passages.size())
                            .map(n -> passages.get(n - 1))
                            .distinct()
                            .toList();
                    named.stream().filter(passage -> !cited.contains(passage)).forEach(cited::add);
                    return named.isEmpty()
                            ? ""
                            : named.stream()
                                    .map(passage -> "[" + (cited.indexOf(passage) + 1) + "]")
                                    .collect(joining("", mark.startsWith(" ") ? " " : "", ""));
                })
                .strip();
        Outcome outcome = new Outcome(
                Status.ANSWERED,
                text,
                List.copyOf(cited.isEmpty() ? passages : cited),
                null,
                List.of(),
                inquiry.search().chosen().isEmpty()
                        ? relevance.score(inquiry.search().resolvedQuestion(), text, cited, Priority.ANSWER)
                        : null,
                List.of());
        return new Result(
                inquiry.replacing(new Draft(text, passages, 0, null)).ending(outcome), new StepDetail.Delivered(false));
    }
}
