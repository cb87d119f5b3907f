package dev.plumbline.documents.connectors;

import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Proxies;
import dev.plumbline.db.DataSettings;
import dev.plumbline.documents.SourceDocuments;
import dev.plumbline.documents.connectors.confluence.ConfluenceSource;
import dev.plumbline.documents.connectors.drives.DriveSource;
import dev.plumbline.documents.connectors.drives.FeedConnector;
import dev.plumbline.documents.connectors.drives.SharePointSource;
import dev.plumbline.documents.connectors.run.Connector;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.connectors.tree.TreeStore;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.Source;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hc.client5.http.SystemDefaultDnsResolver;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.stereotype.Component;

/** The connector of each type of source. */
@Component
public final class ConnectorFactory {
    private final CorpusSettings corpus;
    private final GitSource git;
    private final PageFetcher fetcher;
    private final OutsideHttp http;
    private final Function<String, Optional<SourceDocuments.Copy>> copies;

    /** Null where nothing is synced. */
    private final @Nullable TreeStore trees;

    @Autowired
    ConnectorFactory(
            CorpusSettings corpus,
            GitSource git,
            PageFetcher fetcher,
            OutsideHttp http,
            SourceDocuments documents,
            TreeStore trees) {
        this(corpus, git, fetcher, http, documents::copyOf, trees);
    }

    private ConnectorFactory(
            CorpusSettings corpus,
            GitSource git,
            PageFetcher fetcher,
            OutsideHttp http,
            Function<String, Optional<SourceDocuments.Copy>> copies,
            @Nullable TreeStore trees) {
        this.corpus = corpus;
        this.git = git;
        this.fetcher = fetcher;
        this.http = http;
        this.copies = copies;
        this.trees = trees;
    }

    Connector of(SyncRun run) {
        return switch (run.source().type()) {
            case GIT -> git;
            case S3 -> new S3Source(corpus);
            case SITE -> new SiteSource(fetcher, copies);
            case CONFLUENCE -> new ConfluenceSource(fetcher);
            case SHAREPOINT -> new FeedConnector(new SharePointSource(run, fetcher, http), trees);
            case DRIVE -> new FeedConnector(new DriveSource(run, fetcher, http), trees);
        };
    }

    /** Tries a source without a server, for {@code doctor}. Returns the rights that it has proved, or throws what is lacking. */
    public static List<String> prove(
            String name, Source source, CorpusSettings corpus, DataSettings data, Proxies proxies) {
        try (SyncRun run = new SyncRun(name, source, corpus, () -> false);
                OutsideHttp http = new OutsideHttp(proxies, SystemDefaultDnsResolver.INSTANCE)) {
            List<String> proved = new ConnectorFactory(
                            corpus,
                            new GitSource(data, proxies),
                            new PageFetcher(corpus, proxies),
                            http,
                            path -> Optional.empty(),
                            null)
                    .of(run)
                    .prove(run);
            if (source.hasOwnRights() && !run.remarks().isEmpty()) {
                throw SyncRun.problem(String.join(" ", run.remarks()));
            }
            return proved;
        } catch (IOException | RuntimeException e) {
            throw Problem.setup(name + ": " + source.withoutSecrets(SyncRun.explain(e)));
        }
    }
}
