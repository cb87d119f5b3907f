package dev.plumbline.documents;

import com.google.common.base.Joiner;
import com.google.common.base.Strings;
import dev.plumbline.access.Visibility;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.UploadStore;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keeps web pages fresh, and in step with the list in the settings. */
@Component("webPages")
public class WebPages {
    private static final Duration RETRY = Duration.ofMinutes(5);
    private static final String KEPT = "the last copy is kept, because refreshing failed: ";

    private final List<String> listed;
    private final Duration refresh;
    private final PageFetcher fetcher;
    private final UploadStore uploads;
    private final DocumentStore documents;
    private final DocumentIndexer indexer;

    WebPages(
            CorpusSettings settings,
            PageFetcher fetcher,
            UploadStore uploads,
            DocumentStore documents,
            DocumentIndexer indexer) {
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
        this.indexer = indexer;
    }

    boolean isListed(String url) {
        return listed.contains(url);
    }

    /** Stores the pages that are new or due. The next comparison indexes those that changed. */
    public void refresh() {
        for (UploadStore.Upload upload : uploads.pages()) {
            DocumentVersion page = upload.wanted();
            Duration wait = upload.failed() ? Collections.min(List.of(RETRY, refresh)) : refresh;
            if (page.origin() == Origin.SETTINGS && !isListed(page.path())) {
                indexer.remove(page.path());
            } else if (upload.fetchedAt().plus(wait).isBefore(Instant.now())) {
                fetch(page.path(), page.origin(), upload);
            }
        }
        listed.stream().filter(url -> uploads.find(url).isEmpty()).forEach(url -> fetch(url, Origin.SETTINGS, null));
    }

    /** A page that is gone stops answering. One whose server merely fails keeps its last copy. */
    private void fetch(String url, Origin origin, UploadStore.@Nullable Upload before) {
        PageFetcher.Page page = new PageFetcher.Page(0, Map.of(), new byte[0]);
        String failure;
        try {
            page = (isListed(url) ? fetcher.proxied() : fetcher).fetch(url);
            failure = page.status() == 200 ? null : "the server answered HTTP " + page.status();
        } catch (Problem problem) {
            failure = problem.detail();
        }
        PageFetcher.Page fetched = page;
        String why = failure;
        indexer.exclusively(() -> store(url, origin, before, fetched, why));
    }

    private void store(
            String url,
            Origin origin,
            UploadStore.@Nullable Upload before,
            PageFetcher.Page page,
            @Nullable String failure) {
        Optional<UploadStore.Upload> stored = uploads.find(url);
        if (before != null
                && stored.filter(now -> now.wanted().upload() == before.wanted().upload())
                        .isEmpty()) {
            return; // deleted or replaced while it was being fetched
        }
        if (failure != null && before != null && !before.failed() && page.status() != 404 && page.status() != 410) {
            uploads.touch(url);
            note(url, KEPT + failure);
        } else {
            uploads.keepOnly(uploads.add(
                    url,
                    origin,
                    stored.map(now -> now.wanted().given()).orElse(Visibility.OPEN),
                    page.contentType(),
                    failure == null ? page.bytes() : new byte[0],
                    failure));
            note(url, null);
        }
    }

    /** Replaces what the last refresh noted, and keeps the remarks from reading the page. */
    private void note(String url, @Nullable String ofRefresh) {
        String remarks = documents
                .find(url)
                .map(DocumentRecord::note)
                .map(old -> old.replaceFirst("(?s)(?:^|; )" + KEPT + ".*", ""))
                .orElse("");
        documents.note(
                url, Strings.emptyToNull(Joiner.on("; ").skipNulls().join(Strings.emptyToNull(remarks), ofRefresh)));
    }
}
