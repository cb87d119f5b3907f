package dev.plumbline.access;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** One key's settings. With tags, the key sees only the documents that carry one. Its groups open their documents to it. */
public record ApiKey(
        @Nullable String secret,
        @DefaultValue("ask") Set<Access> roles,
        @Nullable List<String> tags,
        @DefaultValue List<String> groups) {
    public ApiKey {
        groups = Groups.rejoin(groups);
    }

    @Override
    public String toString() {
        return "ApiKey" + roles;
    }
}
