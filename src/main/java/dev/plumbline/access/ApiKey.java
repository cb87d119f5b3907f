package dev.plumbline.access;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** One key's settings. With tags, the key sees only the documents that carry one. */
public record ApiKey(
        @Nullable String secret,
        @DefaultValue("ask") Set<Access> roles,
        @Nullable List<String> tags) {
    @Override
    public String toString() {
        return "ApiKey" + roles;
    }
}
