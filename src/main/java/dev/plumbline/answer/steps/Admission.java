package dev.plumbline.answer.steps;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Answerer;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Mode;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.answer.StepEnded;
import dev.plumbline.index.IndexState;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.LocalModels;
import dev.plumbline.privacy.Masker;
import dev.plumbline.text.Turn;
import java.time.Instant;
import java.util.function.UnaryOperator;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** Turns a request into an inquiry, within what the operator allows. */
@Component("admission")
public class Admission {
    private final AnswerSettings settings;
    private final IndexState index;
    private final LocalModels models;
    private final Answerer answerer;

    private final ApplicationEventPublisher events;
    private final Masker masker;

    Admission(
            AnswerSettings settings,
            IndexState index,
            LocalModels models,
            Answerer answerer,
            ApplicationEventPublisher events,
            Masker masker) {
        this.masker = masker;
        this.events = events;
        this.settings = settings;
        this.index = index;
        this.models = models;
        this.answerer = answerer;
    }

    /** It comes before any other step, so that none sees what it takes out. */
    public AskRequest mask(AskRequest request) {
        UnaryOperator<String> mask = masker.together();
        return request.asking(mask.apply(request.question()))
                .after(request.history().stream()
                        .map(turn -> new Turn(mask.apply(turn.question()), mask.apply(turn.answer())))
                        .toList());
    }

    public Inquiry admit(AskRequest request) {
        index.requireReady();
        Mode asked = requireNonNullElse(request.mode(), settings.mode());
        Mode mode = settings.mode() == Mode.GATE && !settings.allowObserve() ? Mode.GATE : asked;
        int maxRewrites =
                Math.min(requireNonNullElse(request.maxRewrites(), Integer.MAX_VALUE), settings.maxRewrites());
        int maxRepairs = answerer.isLlm() ? settings.maxRepairs() : 0;
        Instant now = Instant.now();

        StepDetail detail = new StepDetail.Admitted(
                mode,
                maxRewrites,
                mode == asked ? null : "observe mode is not allowed here; see plumbline.answer.allow-observe",
                models.shortfall().orElse(null));
        Inquiry inquiry = Inquiry.of(
                        new Inquiry.Terms(request, mode, maxRewrites, maxRepairs, now, now.plus(settings.deadline())))
                .tracing(Answer.TraceStep.of("admit", 0, detail, null), Budget.Spent.NOTHING);
        new StepEnded(inquiry, detail).announce(events);
        return inquiry;
    }
}
