package dev.plumbline.documents.rights;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A right to read for one of the {@link dev.plumbline.access.Identities}, which may end at a time. */
public record Grant(
        String to,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Instant until) {
    public static Grant of(String identity) {
        return new Grant(identity, null);
    }

    boolean admits(Set<String> identities, Instant now) {
        return identities.contains(to) && (until == null || until.isAfter(now));
    }
}
