package dev.plumbline.knowledge;

import dev.plumbline.base.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keeps web pages fresh, and in step with the list in the settings. */
@Component("webPages")
public class WebPages {
    private static final Duration RETRY = Duration.ofMinutes(5);

    private final List<String> listed;
    private final Duration refresh;
    private final PageFetcher fetcher;
    private final Uploads uploads;
    private final Documents documents;
    private final Library library;

    WebPages(CorpusSettings settings, PageFetcher fetcher, Uploads uploads, Documents documents, Library library) {
        try {
            this.listed = settings.urls().stream()
                    .map(PageFetcher::normalize)
                    .distinct()
                    .toList();
        } catch (Problem wrong) {
            throw Problem.setup("plumbline.corpus.urls has a wrong entry. " + wrong.detail());
        }
        this.refresh = settings.refresh();
        this.fetcher = fetcher;
        this.uploads = uploads;
        this.documents = documents;
        this.library = library;
    }

    boolean isListed(String url) {
        return listed.contains(url);
    }

    /** Stores the pages that are new or due. The next comparison indexes those that changed. */
    public void refresh() {
        for (Uploads.Upload upload : uploads.all()) {
            Wanted page = upload.wanted();
            Duration wait = upload.failed() ? Collections.min(List.of(RETRY, refresh)) : refresh;
            if (page.origin() == Origin.SETTINGS && !isListed(page.path())) {
                library.remove(page.path());
            } else if (page.origin() != Origin.UPLOAD
                    && upload.fetchedAt().plus(wait).isBefore(Instant.now())) {
                fetch(page.path(), page.origin(), page.tags(), upload);
            }
        }
        listed.stream()
                .filter(url -> uploads.find(url).isEmpty())
                .forEach(url -> fetch(url, Origin.SETTINGS, List.of(), null));
    }

    /** A page that is gone stops answering. One whose server merely fails keeps its last copy. */
    private void fetch(String url, Origin origin, List<String> tags, Uploads.@Nullable Upload before) {
        PageFetcher.Page page = new PageFetcher.Page(0, "", new byte[0]);
        String failure;
        try {
            page = fetcher.fetch(url);
            failure = page.status() == 200 ? null : "the server answered HTTP " + page.status();
        } catch (Problem problem) {
            failure = problem.detail();
        }
        PageFetcher.Page fetched = page;
        String why = failure;
        library.exclusively(() -> store(url, origin, tags, before, fetched, why));
    }

    private void store(
            String url,
            Origin origin,
            List<String> tags,
            Uploads.@Nullable Upload before,
            PageFetcher.Page page,
            @Nullable String failure) {
        if (before != null
                && uploads.find(url)
                        .filter(now -> now.wanted().upload() == before.wanted().upload())
                        .isEmpty()) {
            return; // deleted or replaced while it was being fetched
        }
        if (failure != null && before != null && !before.failed() && page.status() != 404 && page.status() != 410) {
            uploads.touch(url);
            documents.note(url, "the last copy is kept, because refreshing failed: " + failure);
        } else {
            uploads.keepOnly(uploads.add(
                    url, origin, tags, page.contentType(), failure == null ? page.bytes() : new byte[0], failure));
            documents.note(url, null);
        }
    }
}
