package dev.plumbline.documents.connectors;

import dev.plumbline.base.Problem;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.PageFetcher.Page;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Makes a source's requests. It sends the credentials to the source's own server alone, and waits when it is told to. */
final class SourceHttp {
    private static final int TRIES = 4;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    private final PageFetcher fetcher;
    private final SyncRun run;

    SourceHttp(PageFetcher fetcher, SyncRun run) {
        this.fetcher = fetcher;
        this.run = run;
    }

    /** One request, whose redirect is not followed. */
    Page get(String url, Map<String, String> headers) {
        Map<String, String> all = new HashMap<>(headers);
        if (isOwn(url) && !run.source().authorization().isEmpty()) {
            all.put("Authorization", run.source().authorization());
        }
        for (int tries = 1; ; tries++) {
            Page page = fetcher.request(url, all);
            if (page.status() != 429 && page.status() != 503) {
                return page;
            }
            Optional<Duration> asked = retryAfter(page);
            Duration wait = asked.orElse(Duration.ofSeconds(1L << (tries - 1)));
            if ((page.status() == 503 && asked.isEmpty()) || tries == TRIES || wait.compareTo(LONGEST_WAIT) > 0) {
                return page;
            }
            run.pause(wait);
        }
    }

    Page follow(String url, Map<String, String> headers) {
        return PageFetcher.following(url, each -> get(each, headers));
    }

    /** True for the scheme, host and port of the source's URL. */
    boolean isOwn(String url) {
        return origin(url).equals(origin(run.source().url()));
    }

    static String origin(String url) {
        return url.strip()
                .replaceFirst("(?s)^(\\w+://[^/?#]*).*", "$1")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^(http:.*):80$|^(https:.*):443$", "$1$2");
    }

    static Problem refusal(Page page) {
        return SyncRun.problem("The server answered HTTP " + page.status()
                + (page.status() == 401 || page.status() == 403
                        ? ". Check the source's .user and .token or .password."
                        : "."));
    }

    private static Optional<Duration> retryAfter(Page page) {
        String value = page.header("retry-after").strip();
        try {
            return Optional.of(
                    value.matches("\\d{1,9}")
                            ? Duration.ofSeconds(Long.parseLong(value))
                            : Duration.between(
                                    Instant.now(), ZonedDateTime.parse(value, DateTimeFormatter.RFC_1123_DATE_TIME)));
        } catch (DateTimeParseException absent) {
            return Optional.empty();
        }
    }
}
