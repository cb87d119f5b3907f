package dev.plumbline.desk.verified;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Passage;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * An owner's answer to one question.
 *
 * @param groups an asker must be in one of them; with none, only the sources decide who gets it
 * @param until a day, to whose end in UTC it holds, or a time
 */
public record VerifiedAnswer(
        String id,
        String question,
        String answer,
        List<Cited> sources,
        List<String> groups,
        @Nullable String until,
        String by,
        Instant updatedAt) {
    /** The passage that bears most on the answer, and the content that its document had then. */
    public record Cited(Passage passage, String contentHash) {
        Cited withoutText() {
            return new Cited(new Passage(passage.source(), "", null, ""), contentHash);
        }
    }

    public enum State {
        ACTIVE,
        SUSPENDED,
        EXPIRED;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public List<String> paths() {
        return sources.stream().map(each -> each.passage().source()).toList();
    }

    Visibility visibility() {
        return new Visibility(List.of(), groups);
    }

    State state(List<String> changedSources) {
        return until != null && !endOf(until).isAfter(Instant.now())
                ? State.EXPIRED
                : changedSources.isEmpty() ? State.ACTIVE : State.SUSPENDED;
    }

    static Instant endOf(String until) {
        try {
            return until.contains("T")
                    ? OffsetDateTime.parse(until).toInstant()
                    : LocalDate.parse(until)
                            .plusDays(1)
                            .atStartOfDay(ZoneOffset.UTC)
                            .toInstant();
        } catch (DateTimeException e) {
            throw Problem.invalid(
                    "\"until\" must be a day, such as 2027-12-31, or a time with its zone, such as 2027-12-31T17:00:00Z.");
        }
    }
}
