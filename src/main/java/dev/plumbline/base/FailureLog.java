package dev.plumbline.base;

import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs a failure that comes again and again once, until it changes or ends. */
public final class FailureLog {
    private final Logger log;
    private final String effect;
    private volatile String last = "";

    /** The effect opens the line: "Indexing waits". */
    public FailureLog(Class<?> owner, String effect) {
        this.log = LoggerFactory.getLogger(owner);
        this.effect = effect;
    }

    public void report(String cause) {
        if (!cause.equals(last)) {
            log.warn("{}: {}", effect, cause);
            last = cause;
        }
    }

    public void clear() {
        last = "";
    }

    /** The cause, while the failure lasts. */
    public Optional<String> current() {
        return Optional.of(last).filter(cause -> !cause.isEmpty());
    }
}
