package dev.plumbline.documents.connectors;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Proxies;
import dev.plumbline.db.DataSettings;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.Source;
import java.io.IOException;
import java.util.Optional;

/** Tries a source without a server, for {@code doctor}. */
public final class SourceProbe {
    private SourceProbe() {}

    /** Throws why the source cannot be read. */
    public static void require(String name, Source source, CorpusSettings corpus, DataSettings data, Proxies proxies) {
        PageFetcher fetcher = new PageFetcher(corpus, proxies);
        Connector connector = switch (source.type()) {
            case GIT -> new GitSource(data, proxies);
            case S3 -> new S3Source(corpus);
            case SITE -> new SiteSource(fetcher, path -> Optional.empty());
            case CONFLUENCE -> new ConfluenceSource(fetcher);
        };
        try (SyncRun run = new SyncRun(name, source, corpus, () -> false)) {
            connector.probe(run);
        } catch (IOException | RuntimeException e) {
            throw Problem.setup(name + ": " + source.withoutSecrets(SyncRun.explain(e)));
        }
    }
}
