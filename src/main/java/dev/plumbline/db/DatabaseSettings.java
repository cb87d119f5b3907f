package dev.plumbline.db;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Problem;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * Where the records are kept.
 *
 * @param url PostgreSQL, as {@code postgresql://HOST:5432/NAME}. Needed for [more than one
 *     instance](operations.md#scaling-out). Default: SQLite in the data folder.
 * @param user The PostgreSQL user.
 * @param password That user's password.
 */
@ConfigurationProperties(prefix = "plumbline.database", ignoreUnknownFields = false)
public record DatabaseSettings(
        @Nullable String url,
        @Nullable String user,
        @Nullable String password) {
    /** True when other instances may use the same records. */
    public boolean isShared() {
        return url != null && !url.isBlank();
    }

    String jdbcUrl() {
        String address =
                requireNonNullElse(url, "").strip().replaceFirst("^(?:jdbc:)?postgres(?:ql)?:", "jdbc:postgresql:");
        if (!address.matches("jdbc:postgresql://[^/@]+/.*")) {
            throw Problem.setup(
                    "plumbline.database.url must be like postgresql://127.0.0.1:5432/plumbline. The user and the password are settings of their own.");
        }
        return address;
    }

    /** Without the parameters, which may hold a password. */
    @Override
    public String toString() {
        return isShared() ? "PostgreSQL at " + jdbcUrl().replaceAll("^jdbc:postgresql://|\\?.*", "") : "SQLite";
    }
}
