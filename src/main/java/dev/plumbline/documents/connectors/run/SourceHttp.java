package dev.plumbline.documents.connectors.run;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Retries;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.PageFetcher.Page;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Makes a source's requests. It sends the credentials to the source's own server alone, and waits when it is told to. */
public final class SourceHttp {
    private static final int TRIES = 4;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    private final PageFetcher fetcher;
    private final SyncRun run;

    public SourceHttp(PageFetcher fetcher, SyncRun run) {
        this.fetcher = fetcher;
        this.run = run;
    }

    /** One request, whose redirect is not followed. */
    public Page get(String url, Map<String, String> headers) {
        Map<String, String> all = new HashMap<>(headers);
        if (isOwn(url) && !run.source().authorization().isEmpty()) {
            all.put("Authorization", run.source().authorization());
        }
        return new Retries(TRIES, LONGEST_WAIT, run::pause)
                .repeat(
                        page -> page.status() == 429
                                || (page.status() == 503 && retryAfter(page).isPresent()),
                        SourceHttp::retryAfter,
                        () -> fetcher.request(url, all));
    }

    public Page follow(String url, Map<String, String> headers) {
        return PageFetcher.following(url, each -> get(each, headers));
    }

    /** True for the scheme, host and port of the source's URL. */
    public boolean isOwn(String url) {
        return origin(url).equals(origin(run.source().url()));
    }

    public static String origin(String url) {
        return url.strip()
                .replaceFirst("(?s)^(\\w+://[^/?#]*).*", "$1")
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^(http:.*):80$|^(https:.*):443$", "$1$2");
    }

    public static Problem refusal(Page page) {
        return SyncRun.problem("The server answered HTTP " + page.status()
                + (page.status() == 401 || page.status() == 403
                        ? ". Check the source's .user and .token or .password."
                        : "."));
    }

    private static Optional<Duration> retryAfter(Page page) {
        return Retries.retryAfter(page.header("retry-after"));
    }
}
