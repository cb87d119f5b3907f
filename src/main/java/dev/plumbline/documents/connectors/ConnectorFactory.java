package dev.plumbline.documents.connectors;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Proxies;
import dev.plumbline.db.DataSettings;
import dev.plumbline.documents.SourceDocuments;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.Source;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/** The connector of each type of source. */
@Component
public final class ConnectorFactory {
    private final CorpusSettings corpus;
    private final GitSource git;
    private final PageFetcher fetcher;
    private final Function<String, Optional<SourceDocuments.Copy>> copies;

    @Autowired
    ConnectorFactory(CorpusSettings corpus, GitSource git, PageFetcher fetcher, SourceDocuments documents) {
        this(corpus, git, fetcher, documents::copyOf);
    }

    private ConnectorFactory(
            CorpusSettings corpus,
            GitSource git,
            PageFetcher fetcher,
            Function<String, Optional<SourceDocuments.Copy>> copies) {
        this.corpus = corpus;
        this.git = git;
        this.fetcher = fetcher;
        this.copies = copies;
    }

    Connector of(Source source) {
        return switch (source.type()) {
            case GIT -> git;
            case S3 -> new S3Source(corpus);
            case SITE -> new SiteSource(fetcher, copies);
            case CONFLUENCE -> new ConfluenceSource(fetcher);
        };
    }

    /** Tries a source without a server, for {@code doctor}. Throws why it cannot be read. */
    public static void probe(String name, Source source, CorpusSettings corpus, DataSettings data, Proxies proxies) {
        Connector connector = new ConnectorFactory(
                        corpus,
                        new GitSource(data, proxies),
                        new PageFetcher(corpus, proxies),
                        path -> Optional.empty())
                .of(source);
        try (SyncRun run = new SyncRun(name, source, corpus, () -> false)) {
            connector.probe(run);
        } catch (IOException | RuntimeException e) {
            throw Problem.setup(name + ": " + source.withoutSecrets(SyncRun.explain(e)));
        }
    }
}
