package dev.plumbline.answer;
import dev.plumbline.llm.Budget;
import org.springframework.stereotype.Component;
import dev.plumbline.index.IndexState;
import java.time.Instant;
import dev.plumbline.base.Json;
import java.util.List;
import dev.plumbline.llm.Llm;
import dev.plumbline.models.LocalModels;
import java.util.Map;
import dev.plumbline.llm.Role;
import static java.util.Objects.requireNonNullElse;

/** Turns a request into an inquiry, within what the operator allows. */
@Component("admission")
public class Admission {
    private final AnswerSettings settings;
    private final IndexState index;
    private final LocalModels models;
    private final Llm llm;

    Admission(AnswerSettings settings, IndexState index, LocalModels models, Llm llm) {
        this.settings = settings;
        this.index = index;
        this.models = models;
        this.llm = llm;
    }

    public Inquiry admit(AskRequest request) {
        index.requireReady();
        Mode asked = requireNonNullElse(request.mode(), settings.mode());
        Mode mode = settings.mode() == Mode.GATE && !settings.allowObserve() ? Mode.GATE : asked;
        int maxRewrites = Math.min(requireNonNullElse(request.maxRewrites(), Integer.MAX_VALUE), settings.maxRewrites());
        int maxRepairs = llm.has(Role.WRITER) ? settings.maxRepairs() : 0;
        Instant now = Instant.now();
        List<String> missing = models.missing();
        Map<String, Object> detail = Json.object(
                "mode", mode.label(),
                "maxRewrites", maxRewrites,
                "note", mode == asked ? null : "observe mode is not allowed here; see plumbline.answer.allow-observe",
                "degraded", missing.isEmpty() ? null : "running without the local models: " + String.join(", ", missing));
        return Inquiry.of(new Inquiry.Terms(request, mode, maxRewrites, maxRepairs, now, now.plus(settings.deadline())))
                .tracing(new Answer.TraceStep("admit", 0, detail), Budget.Spent.NOTHING);
    }
}
