package dev.plumbline.privacy;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.plumbline.access.Caller;
import dev.plumbline.base.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.security.core.Authentication;
import org.springframework.security.core.context.SecurityContextHolder;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.RequestContextHolder;
import org.springframework.web.context.request.ServletRequestAttributes;

/** The table of who signed in, was refused, changed rights, read a restricted file, deleted or exported. It holds no question and no answer. */
@Component("accessLog")
public class AccessLog {
    private static final Caller SERVICE = new Caller("", "service");
    private static final int LONGEST_TEXT = 4000;
    private static final int PAGE = 1000;

    public enum Kind {
        SIGN_IN,
        REFUSAL,
        RIGHTS,
        READ,
        DELETION,
        EXPORT;

        String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** {@code via} is "service" for what no caller did, such as a sync. */
    public record Entry(
            @JsonIgnore String id,
            Instant time,
            String kind,
            String caller,
            String via,
            String address,
            String subject,
            String detail) {
        public String cursor() {
            return time.toEpochMilli() + "_" + id;
        }
    }

    public record Filter(
            @Nullable String kind,
            @Nullable String caller,
            @Nullable Instant from,
            @Nullable Instant to) {
        public Filter {
            List<String> kinds = Stream.of(Kind.values()).map(Kind::label).toList();
            if (kind != null && !kinds.contains(kind)) {
                throw Problem.invalid("\"kind\" must be one of " + String.join(", ", kinds) + ".");
            }
        }
    }

    private final JdbcClient jdbc;
    private final PrivacySettings settings;
    private final Masker masker;
    private Instant nextExpiry = Instant.EPOCH;

    AccessLog(JdbcClient jdbc, PrivacySettings settings, Masker masker) {
        this.jdbc = jdbc;
        this.settings = settings;
        this.masker = masker;
    }

    /** Under the caller of the HTTP request that this thread works on, if any. In a transaction, the entry stands or falls with it. */
    public void add(Kind kind, String subject, String detail) {
        Authentication known = SecurityContextHolder.getContext().getAuthentication();
        add(
                kind,
                known != null && known.getPrincipal() instanceof Caller caller ? caller : SERVICE,
                RequestContextHolder.getRequestAttributes() instanceof ServletRequestAttributes http
                        ? http.getRequest().getRemoteAddr()
                        : "",
                subject,
                detail);
    }

    public void add(Kind kind, Caller caller, String address, String subject, String detail) {
        jdbc.sql(
                        "INSERT INTO access_log (id, created_at, kind, caller, via, address, subject, detail) VALUES (?, ?, ?, ?, ?, ?, ?, ?)")
                .params(
                        UUID.randomUUID().toString(),
                        System.currentTimeMillis(),
                        kind.label(),
                        stored(caller.name()),
                        caller.via(),
                        address,
                        masker.mask(stored(subject)),
                        stored(detail))
                .update();
    }

    private static String stored(String text) {
        return StringUtils.abbreviate(text.replace('\0', ' '), LONGEST_TEXT);
    }

    /** The newest first, from after the entry with this {@link Entry#cursor}. */
    public List<Entry> page(Filter filter, @Nullable String cursor, int most) {
        String[] after = requireNonNullElse(cursor, Long.MAX_VALUE / 10 + "_").split("_", 2);
        if (after.length < 2 || !after[0].matches("\\d{1,18}") || !after[1].matches("[\\w-]*")) {
            throw Problem.invalid("\"before\" must be the \"next\" of an earlier page.");
        }
        return jdbc.sql("""
                SELECT * FROM access_log WHERE (created_at, id) < (?, ?) AND created_at >= ? AND created_at < ?
                    AND kind = coalesce(?, kind) AND caller = coalesce(?, caller) ORDER BY created_at DESC, id DESC LIMIT ?""")
                .params(
                        Long.parseLong(after[0]),
                        after[1],
                        filter.from() == null ? 0 : filter.from().toEpochMilli(),
                        filter.to() == null ? Long.MAX_VALUE : filter.to().toEpochMilli(),
                        filter.kind(),
                        filter.caller(),
                        most)
                .query((row, number) -> new Entry(
                        row.getString("id"),
                        Instant.ofEpochMilli(row.getLong("created_at")),
                        row.getString("kind"),
                        row.getString("caller"),
                        row.getString("via"),
                        row.getString("address"),
                        row.getString("subject"),
                        row.getString("detail")))
                .list();
    }

    public Stream<Entry> all(Filter filter) {
        return Stream.iterate(
                        page(filter, null, PAGE),
                        page -> !page.isEmpty(),
                        page -> page(filter, page.get(page.size() - 1).cursor(), PAGE))
                .flatMap(List::stream);
    }

    /** It does so at most once an hour. */
    public synchronized void expire() {
        if (Instant.now().isAfter(nextExpiry)) {
            jdbc.sql("DELETE FROM access_log WHERE created_at < ?")
                    .param(System.currentTimeMillis()
                            - settings.accessLogRetention().toMillis())
                    .update();
            nextExpiry = Instant.now().plus(Duration.ofHours(1));
        }
    }
}
