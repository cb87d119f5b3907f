package dev.plumbline.answer.steps;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Query;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Question;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Says what to search for first. It goes by punctuation alone; what the message means is the answerer's matter. */
@Component("plan")
public class PlanStep extends Step {
    private static final Pattern BETWEEN_PARTS = Pattern.compile("(?<=[?？])\\s*|[,;，；]\\s|[，；]");
    private static final int MOST_PARTS = 3;
    private static final int SHORTEST_PART = 4;
    private static final int MOST_TURNS = 3;

    PlanStep() {
        super("plan");
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Question question = inquiry.question();
        List<String> parts = parts(question.text());
        List<Query> queries = new ArrayList<>();
        // A follow-up's subject is in the last question, or in one before it.
        IntStream.of(0, 1, MOST_TURNS)
                .map(turns -> Math.min(turns, question.earlier().size()))
                .distinct()
                .forEach(turns -> queries.add(new Query(Query.Kind.QUESTION, question.text(), turns)));
        parts.forEach(part -> queries.add(Query.of(Query.Kind.PART, part)));
        return new Result(inquiry.searching(queries), new StepDetail.Planned(parts));
    }

    /** The clauses that could each be a question; none unless there are several. */
    private static List<String> parts(String message) {
        List<String> parts = BETWEEN_PARTS
                .splitAsStream(message)
                .map(String::strip)
                .filter(part -> Words.of(part).size() >= SHORTEST_PART
                        && Words.terms(part).size() >= 2)
                .distinct()
                .toList();
        return parts.size() < 2 || parts.size() > MOST_PARTS ? List.of() : parts;
    }
}
