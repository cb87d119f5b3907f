package dev.plumbline.base;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A failure whose message names the cause and the fix. That of a fault of the server is for administrators: see {@link #forStaff}. */
public class Problem extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The kinds of failure, each with its HTTP status. */
    public enum Kind {
        INVALID(400, "Invalid request"),
        UNAUTHORIZED(401, "Unauthorized"),
        FORBIDDEN(403, "Forbidden"),
        NOT_FOUND(404, "Not found"),
        CONFLICT(409, "Conflict"),
        TOO_LARGE(413, "Too large"),
        UNREADABLE(422, "Unreadable document"),
        TOO_FAST(429, "Too many requests"),
        /** Nobody reads this reply. The status is nginx's, and shows in the metrics. */
        GONE(499, "The caller has gone"),
        INTERNAL(500, "Internal error"),
        SETUP(500, "Wrong setting"),
        /** The LLM will never take this one request. */
        LLM_REFUSED(502, "The LLM refused the request"),
        /** The LLM is down or wrongly set up; the same request can succeed later. */
        LLM_FAILED(502, "The LLM failed"),
        UNAVAILABLE(503, "Unavailable"),
        TIMEOUT(504, "Out of time");

        private final int status;
        private final String title;

        Kind(int status, String title) {
            this.status = status;
            this.title = title;
        }
    }

    /** RFC 9457 problem details. */
    public record Details(String type, String title, int status, String detail) {}

    private final Kind kind;
    private @Nullable Duration retryAfter;
    private boolean lasting;
    private @Nullable String advice;

    public Problem(Kind kind, String detail) {
        this(kind, detail, null);
    }

    public Problem(Kind kind, String detail, @Nullable Throwable cause) {
        super(detail, cause);
        this.kind = kind;
    }

    public static Problem invalid(String detail) {
        return new Problem(Kind.INVALID, detail);
    }

    public static Problem setup(String detail) {
        return new Problem(Kind.SETUP, detail);
    }

    /** Finds the problem behind any exception. An unforeseen one is logged, since its text is not shown. */
    public static Problem of(Throwable failure) {
        return behind(failure).orElseGet(() -> describing(failure));
    }

    /** The failure itself if it is a problem, or else the first of its causes that is one. */
    public static Optional<Problem> behind(Throwable failure) {
        return causes(failure).stream()
                .filter(Problem.class::isInstance)
                .map(Problem.class::cast)
                .findFirst();
    }

    private static Problem describing(Throwable failure) {
        List<Throwable> causes = causes(failure);
        String root = rootMessage(failure);
        if (causes.stream().anyMatch(SQLException.class::isInstance)) {
            return new Problem(Kind.UNAVAILABLE, "The database failed: " + root, failure);
        }
        if (causes.stream().anyMatch(IOException.class::isInstance)) {
            return new Problem(Kind.UNAVAILABLE, "Reading or writing failed: " + root, failure);
        }
        if (causes.stream()
                .anyMatch(c -> c instanceof RejectedExecutionException || c instanceof InterruptedException)) {
            return new Problem(Kind.UNAVAILABLE, "The server is stopping. Try again.", failure).forEveryone();
        }
        LoggerFactory.getLogger(Problem.class).error("Unexpected failure", failure);
        return new Problem(Kind.INTERNAL, "Plumbline failed unexpectedly. Its log has the cause.", failure);
    }

    /** The failure, then its cause, and so on. */
    public static List<Throwable> causes(Throwable failure) {
        return ExceptionUtils.getThrowableList(failure);
    }

    public static String rootMessage(Throwable failure) {
        List<Throwable> chain = causes(failure);
        Throwable root = chain.get(chain.size() - 1);
        return requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
    }

    /** Says how long the caller should wait before trying again. */
    public Problem retryAfter(Duration wait) {
        retryAfter = wait;
        return this;
    }

    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    /** Says that the fault needs the operator, as a wrong key does, so that an early retry is of no use. */
    public Problem lasting() {
        lasting = true;
        return this;
    }

    public boolean isLasting() {
        return lasting || kind == Kind.LLM_REFUSED || kind == Kind.SETUP || kind == Kind.INTERNAL;
    }

    /** What those who are not administrators are told, in place of the words for its kind. */
    public Problem advising(String text) {
        advice = text;
        return this;
    }

    /** Its message names nothing that only an administrator should see. */
    public Problem forEveryone() {
        return advising(detail());
    }

    /** A fault of the server loses its cause, which may name an address or a setting, and says what to do. The log gets the cause. */
    public Problem forStaff() {
        if (kind.status < 500) {
            return this;
        }
        if (advice == null) {
            LoggerFactory.getLogger(Problem.class).warn("A request failed: {}", detail());
        }
        Problem told = new Problem(kind, requireNonNullElse(advice, usualAdvice()));
        told.retryAfter = retryAfter;
        told.lasting = lasting;
        return told;
    }

    private String usualAdvice() {
        if (kind == Kind.TIMEOUT) {
            return "That took too long. Try again, or ask for less at once.";
        }
        if (kind == Kind.LLM_REFUSED) {
            return "The language model refused this request. Try other words, or ask for less at once.";
        }
        return isLasting()
                ? "Plumbline cannot do this until an administrator mends it. Tell them: its log has the cause."
                : "Plumbline cannot do this right now. Try again in a minute, and if it goes on, tell an administrator.";
    }

    public Kind kind() {
        return kind;
    }

    /** True when the fault lies outside the request, so the same request can succeed later. */
    public boolean isOutage() {
        return kind == Kind.LLM_FAILED || kind == Kind.UNAVAILABLE || kind == Kind.TIMEOUT;
    }

    public String detail() {
        return requireNonNull(getMessage());
    }

    public Details details() {
        String type =
                "urn:plumbline:problem:" + kind.name().toLowerCase(Locale.ROOT).replace('_', '-');
        return new Details(type, kind.title, kind.status, detail());
    }
}
