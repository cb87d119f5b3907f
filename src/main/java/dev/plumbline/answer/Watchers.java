package dev.plumbline.answer;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Lets an endpoint watch the steps of the question that it put. */
@Component
public class Watchers {
    // By identity, since two callers may send equal requests at once.
    private final Map<AskRequest, Consumer<StepEnded>> byRequest = Collections.synchronizedMap(new IdentityHashMap<>());

    public void watch(AskRequest request, Consumer<StepEnded> watcher) {
        byRequest.put(request, watcher);
    }

    public void forget(AskRequest request) {
        byRequest.remove(request);
    }

    @EventListener
    void tell(StepEnded event) {
        Consumer<StepEnded> watcher = byRequest.get(event.inquiry().terms().request());
        if (watcher != null) {
            watcher.accept(event);
        }
    }
}
