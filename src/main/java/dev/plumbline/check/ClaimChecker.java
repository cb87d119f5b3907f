package dev.plumbline.check;

import dev.plumbline.base.Cancellation;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;

/** Checks answers: extracts the claims, has them judged, and sums the verdicts up. */
@Component("claimChecker")
public class ClaimChecker {
    private static final Duration TIMEOUT = Duration.ofMinutes(2);

    private final ClaimExtractor extractor;
    private final ClaimJudge judge;
    private final CheckSettings settings;

    ClaimChecker(ClaimExtractor extractor, ClaimJudge judge, CheckSettings settings) {
        this.extractor = extractor;
        this.judge = judge;
        this.settings = settings;
    }

    /** The same checker with another judge. */
    public ClaimChecker with(ClaimJudge other) {
        return new ClaimChecker(extractor, other, settings);
    }

    /** For a caller who is waiting. */
    public Check checkNow(CheckRequest request) {
        return inTime(() -> check(request, Priority.CHECK));
    }

    <T> T inTime(Supplier<T> work) {
        return Cancellation.until(
                Instant.now().plus(settings.deadline()),
                "The check ran out of time. Send less at once, or raise plumbline.check.deadline.",
                work);
    }

    public Check check(CheckRequest request, Priority priority) {
        return summarize(judge(request, priority, Budget.of(TIMEOUT)));
    }

    public JudgedAnswer judge(CheckRequest request, Priority priority, Budget budget) {
        Extraction found = extractor.extract(request.answer(), request.question());
        return SourceMemory.holding(request.passages(), () -> judge.judge(found.claims(), request, priority, budget))
                .with(found);
    }

    public Check summarize(JudgedAnswer judged) {
        return summarize(
                judged.checked(),
                judged.ignored().stream()
                        .map(span -> Ignored.of(judged.answer(), span))
                        .toList(),
                judged.judge());
    }

    public Check summarize(List<CheckedClaim> claims, List<Ignored> ignored, String judgeName) {
        return Check.of(claims, ignored, judgeName, settings.passAt());
    }
}
