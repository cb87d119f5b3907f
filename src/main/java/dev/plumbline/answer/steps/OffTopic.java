package dev.plumbline.answer.steps;

import dev.plumbline.answer.Search;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Vocabulary;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.english.questions.QuestionCues;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.springframework.stereotype.Component;

/** Tells a question that is plainly elsewhere from one in other words, which can be as far from the documents' wording. */
@Component
class OffTopic {
    private static final int READ = 2;

    private final LocalModels models;
    private final Calibration calibration;

    OffTopic(LocalModels models, Calibration calibration) {
        this.models = models;
        this.calibration = calibration;
    }

    boolean isPlain(Search search, Vocabulary vocabulary) {
        return !search.isOverview()
                && !isOnTopic(search, vocabulary)
                && !QuestionCues.OWN_RIGHTS.matcher(search.resolvedQuestion()).find()
                && !readerFindsAnAnswer(search);
    }

    private boolean readerFindsAnAnswer(Search search) {
        List<String> texts = search.hits().stream()
                .limit(READ)
                .map(hit -> hit.focus().titled())
                .toList();
        return models.reader()
                .filter(reader ->
                        Collections.max(reader.answerability(search.resolvedQuestion(), texts, Priority.ANSWER)) > 0)
                .isPresent();
    }

    /** The number of passages counts, because the more there are, the nearer one comes to any question by chance. */
    private boolean isOnTopic(Search search, Vocabulary vocabulary) {
        Signals best = Hit.signals(
                search.hits().stream().mapToDouble(Hit::similarity).max().orElseThrow(),
                search.hits().stream()
                        .map(Hit::relevance)
                        .filter(Objects::nonNull)
                        .max(Double::compare)
                        .orElse(null));
        return calibration
                .estimate(Decision.ON_TOPIC, best.with("passages", Math.log1p(vocabulary.passages())), search)
                .passes();
    }
}
