package dev.plumbline.eval;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.StepEnded;
import dev.plumbline.base.Routes;
import dev.plumbline.index.Hit;
import dev.plumbline.text.Passage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Puts a data set's questions through the real routes, and watches what each search finds. */
@Component
class Asker {
    private final Map<String, List<List<Passage>>> searches = new ConcurrentHashMap<>();
    private final Routes routes;

    Asker(Routes routes) {
        this.routes = routes;
    }

    /** The passages are those of the search that led to the answer, or for a decline of the first. */
    Attempt ask(Example example) {
        String id = UUID.randomUUID().toString();
        List<List<Passage>> found = new ArrayList<>();
        searches.put(id, found);
        try {
            Answer answer = routes.call(
                    "direct:ask",
                    new AskRequest(requireNonNull(example.question()), id, null, null, null, example.tags()),
                    Answer.class);
            List<Passage> passages =
                    found.isEmpty() ? List.of() : found.get(answer.status() == Status.ANSWERED ? found.size() - 1 : 0);
            return new Attempt(answer.status(), answer.answer(), passages, answer);
        } finally {
            searches.remove(id);
        }
    }

    @EventListener
    void watch(StepEnded event) {
        List<List<Passage>> found = searches.get(event.id());
        if (found != null && event.step().step().equals("grade")) {
            found.add(event.inquiry().search().hits().stream().map(Hit::passage).toList());
        }
    }
}
