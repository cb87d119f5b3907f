package dev.plumbline.check.local;

import static java.util.stream.Collectors.joining;

import dev.plumbline.models.Extractor;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reader;
import dev.plumbline.models.Reranker;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Notices;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Words;
import dev.plumbline.text.english.questions.Plan;
import dev.plumbline.text.english.questions.Questions;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.springframework.stereotype.Component;

/** The judge's own view of whether an answer resolves its question. It reads the delivered words, which nothing read when they were chosen. */
@Component
public class SecondLook {
    private final LocalModels models;
    private final AnswerRelevance relevance;
    private final Calibration calibration;

    SecondLook(LocalModels models, AnswerRelevance relevance, Calibration calibration) {
        this.models = models;
        this.relevance = relevance;
        this.calibration = calibration;
    }

    /** From 0 to 1; below 0.5 the answer fails. An overview has no one answer to find, so it is only compared with its question. */
    public double score(String question, String answer, List<Passage> cited, Priority priority) {
        Plan plan = Plan.of(question);
        if (plan.kind() == Plan.Kind.OVERVIEW
                || plan.parts().isEmpty()
                || !models.missing().isEmpty()) {
            return relevance.score(question, answer, cited, priority);
        }
        String text = cited.stream().map(Passage::title).distinct().limit(2).collect(joining("; ", "", ".\n"))
                + Layout.of(answer).stream()
                        .filter(unit -> unit.kind() != Unit.Kind.HEADER && !Notices.ALL.contains(unit.plain()))
                        .map(Unit::plain)
                        .collect(joining(" "));
        Reader reader = models.reader().orElseThrow();
        Reranker reranker = models.reranker().orElseThrow();
        Extractor extractor = models.extractor().orElseThrow();
        ToDoubleFunction<ToDoubleFunction<String>> worst = ofPart -> plan.parts().stream()
                .map(Questions::forTheRule)
                .mapToDouble(ofPart)
                .min()
                .orElseThrow();
        List<String> terms = Questions.keyWords(question).stream()
                .map(Words::stem)
                .distinct()
                .toList();
        Signals signals = Signals.NONE
                .with(
                        ModelRole.READER,
                        "answerability",
                        worst.applyAsDouble(part -> reader.answerability(part, List.of(text), priority)
                                .get(0)))
                .with(
                        "answers",
                        worst.applyAsDouble(
                                part -> reader.answers(part, text, priority).orElse(0.0)))
                .with(
                        "span",
                        worst.applyAsDouble(part -> extractor
                                .locate(part, List.of(List.of(text)), priority)
                                .get(0)
                                .get(0)))
                .with(
                        "relevance",
                        worst.applyAsDouble(part ->
                                reranker.score(part, List.of(text), priority).get(0)))
                .with(
                        "wordsFound",
                        (double) terms.stream()
                                        .filter(Set.copyOf(Words.terms(text))::contains)
                                        .count()
                                / Math.max(1, terms.size()));
        return 1 - calibration.estimate(Decision.MISSES, signals, answer).score();
    }
}
