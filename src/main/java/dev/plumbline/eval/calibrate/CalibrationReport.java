package dev.plumbline.eval.calibrate;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.plumbline.audit.Agreement;
import dev.plumbline.check.CheckedClaim;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the judge compares with people: the content of a calibration's report.json. */
public record CalibrationReport(
        int schemaVersion,
        String dataSet,
        Instant time,
        String judge,
        @JsonUnwrapped Agreement found,
        int total,
        int skipped,
        List<Integer> skippedRows,
        int errors,
        Proposal proposal,
        Map<String, Object> settings,
        List<Disputed> disagreements,
        List<Judged> rows) {

    /** {@code flagged} is the judge's word for hallucinated; null after an error. */
    public record Judged(
            int row,
            @Nullable String id,
            boolean hallucinated,
            @Nullable Boolean flagged,
            @Nullable String error) {}

    public record Disputed(
            int row,
            @Nullable String id,
            boolean hallucinated,
            @Nullable String question,
            String answer,
            List<String> contexts,
            List<CheckedClaim> claims) {}
}
