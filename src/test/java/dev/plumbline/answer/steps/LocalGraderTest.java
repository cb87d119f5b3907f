package dev.plumbline.answer.steps;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Question;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalGraderTest {
    @ParameterizedTest
    @CsvSource({"true, 0.85, 1", "true, 0.45, 3", "false, 0.85, 4"})
    void anLlmGetsFewerSectionsTheClearerTheBestIs(boolean isSparing, double best, int passed) {
        List<Hit> hits = DoubleStream.of(best, 0.4, 0.2, 0.1)
                .mapToObj(score -> {
                    Passage passage = Passage.of("It scores " + score);
                    return new Hit(
                            passage,
                            0.5,
                            1.0,
                            score,
                            new Hit.Place("", passage, 0, 0, true),
                            new Hit.Standing.Current());
                })
                .toList();
        assertThat(new LocalGrader(isSparing)
                        .grade(Question.of("Why?"), hits, Budget.of(java.time.Duration.ZERO))
                        .passed())
                .isEqualTo(hits.subList(0, passed));
    }
}
