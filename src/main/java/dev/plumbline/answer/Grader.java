package dev.plumbline.answer;

import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Question;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Says which of a search's hits are evidence for the question. */
@FunctionalInterface
public interface Grader {
    /**
     * The hits that passed.
     *
     * @param next the queries that an LLM proposed, for when no hit passed */
    record Grades(
            String by,
            List<Hit> passed,
            List<Query> next,
            @Nullable String note) {}

    Grades grade(Question question, List<Hit> hits, Budget budget);
}
