package dev.plumbline.llm;

import dev.plumbline.base.Problem;
import java.time.Duration;
import java.util.Optional;

/** A call that has used up its tries. */
final class CallFailed extends Problem {
    private static final long serialVersionUID = 1L;
    private static final Duration USUAL_WAIT = Duration.ofSeconds(5);

    final Role role;

    CallFailed(Role role, Fault fault) {
        super(fault.problem().kind(), fault.problem().detail());
        this.role = role;
        fault.problem()
                .retryAfter()
                .or(() -> Optional.of(USUAL_WAIT).filter(any -> kind() == Kind.UNAVAILABLE))
                .ifPresent(this::retryAfter);
        if (fault.problem().isLasting()) {
            lasting();
        }
    }
}
