package dev.plumbline.answer;

import dev.plumbline.check.Check;
import dev.plumbline.text.Passage;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An answer, with what the judge needs to know about how it came about.
 *
 * @param evidence the cited passages in the order of their numbers, then the others that a writer saw
 * @param draft the first draft, whose claims in {@code draftCheck} are numbered by {@code evidence}
 */
public record Transcript(
        Answer answer,
        Instant time,
        Mode mode,
        List<String> queries,
        List<Passage> evidence,
        @Nullable String draft,
        @Nullable Check draftCheck,

        Map<String, String> models) {}
