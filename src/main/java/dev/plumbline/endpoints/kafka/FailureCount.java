package dev.plumbline.endpoints.kafka;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.plumbline.answer.Transcript;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Retries;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Tells one question's fault from an outage, by whether other work succeeds while the question keeps failing. */
@Component
class FailureCount {
    static final int MOST = 3;
    private static final Duration PROBE_TIME = Duration.ofSeconds(20);

    /** A record's own failures, and how many answers had been recorded when it last failed. */
    private record Count(int failures, long answers) {}

    private final Cache<String, Count> byRecord =
            Caffeine.newBuilder().maximumSize(10_000).build();
    private final AtomicLong answers = new AtomicLong();
    private final Llm llm;

    FailureCount(Llm llm) {
        this.llm = llm;
    }

    @EventListener(Transcript.class)
    void recorded() {
        answers.incrementAndGet();
    }

    /** Notes a failure that looks like an outage. True once it has proved to be the record's own. */
    boolean isOverLimit(String record, Problem problem) {
        Count before = requireNonNull(byRecord.get(record, first -> new Count(0, answers.get())));
        boolean own = problem.retryAfter().isEmpty() && othersSucceed(problem, before);
        Count now = new Count(before.failures() + (own ? 1 : 0), answers.get());
        byRecord.put(record, now);
        return now.failures() >= MOST;
    }

    private boolean othersSucceed(Problem problem, Count before) {
        Role role = Llm.roleBehind(problem).orElse(Role.WRITER);
        return (problem.kind() != Problem.Kind.UNAVAILABLE && llm.has(role))
                ? replies(role)
                : answers.get() > before.answers();
    }

    /** The question's own failures may have opened the breaker, which is waited out once. */
    private boolean replies(Role role) {
        try {
            return Retries.of(2, PROBE_TIME)
                    .call(
                            failure -> failure.retryAfter().isPresent(),
                            () -> !llm.greet(role, PROBE_TIME).text().isBlank());
        } catch (Problem failure) {
            return false;
        }
    }
}
