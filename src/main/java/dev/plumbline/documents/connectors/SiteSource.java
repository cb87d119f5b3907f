package dev.plumbline.documents.connectors;

import dev.plumbline.documents.SourceDocuments;
import dev.plumbline.documents.connectors.run.Connector;
import dev.plumbline.documents.connectors.run.Item;
import dev.plumbline.documents.connectors.run.SourceHttp;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.sources.PageFetcher;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lists the pages of a site, from its sitemap or by following its links. */
final class SiteSource implements Connector {
    private final PageFetcher fetcher;
    private final Function<String, Optional<SourceDocuments.Copy>> copies;

    SiteSource(PageFetcher fetcher, Function<String, Optional<SourceDocuments.Copy>> copies) {
        this.fetcher = fetcher;
        this.copies = copies;
    }

    @Override
    public void probe(SyncRun run) throws IOException {
        if (items(run).findFirst().isEmpty()) {
            throw SyncRun.problem("It has no page that may be read.");
        }
    }

    @Override
    public Stream<Item> items(SyncRun run) throws IOException {
        Site site = new Site(new SourceHttp(fetcher.proxied(), run), run);
        Crawl crawl = new Crawl(site, run, copies);
        return Stream.generate(crawl::next).takeWhile(Optional::isPresent).map(Optional::orElseThrow);
    }
}
