package dev.plumbline.documents;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Retries;
import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.FolderFiles;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.IndexState;
import dev.plumbline.models.LocalModels;
import java.time.Duration;
import org.apache.camel.CamelContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * At start, the index catches up with the documents while the models load. The service is ready after both. Only a corpus
 * folder's first import is waited for whole: after that, what is indexed answers while the backlog is worked off.
 */
@Component
@Order(0)
class FirstSync implements ApplicationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(FirstSync.class);

    private static final Duration WAIT_FOR_SMALL_CHANGES = Duration.ofSeconds(5);

    private final CorpusFolder folder;
    private final FolderFiles files;
    private final CamelContext camel;
    private final LocalModels models;
    private final ChunkStore chunks;
    private final IndexState state;
    private final IndexUpkeep upkeep;
    private final Sync sync;
    private final WebPages pages;
    private final IngestQueue queue;

    FirstSync(
            CamelContext camel,
            LocalModels models,
            ChunkStore chunks,
            IndexState state,
            IndexUpkeep upkeep,
            Sync sync,
            WebPages pages,
            IngestQueue queue,
            CorpusFolder folder,
            FolderFiles files) {
        this.folder = folder;
        this.files = files;
        this.camel = camel;
        this.models = models;
        this.chunks = chunks;

        this.state = state;
        this.upkeep = upkeep;
        this.sync = sync;
        this.pages = pages;
        this.queue = queue;
    }

    @Override
    public void run(ApplicationArguments arguments) throws Exception {

        state.waitFor(() -> "bringing the vectors up to date with the embedder");
        chunks.renewVectors();

        Retries.endless(Duration.ofSeconds(2)).repeat(caughtUp -> !caughtUp, this::catchUp);
        state.waitFor(() -> "downloading and loading the models");
        models.shortfall().ifPresent(shortfall -> LOG.warn("Searching and checking are weaker: {}.", shortfall));
        sync.compare(); // what changed during a long first import

        camel.getRouteController().startRoute("watch");
        camel.getRouteController().startRoute("refresh-pages");
        state.markReady();
    }

    /** False while the store is down, which is waited out. */
    private boolean catchUp() {
        try {
            upkeep.reconcile(camel);
            pages.refresh();
            state.waitFor(() -> queue.progress().orElse("reading the corpus folder"));
            if (files.isImported(folder.root())) {
                sync.compare();
                queue.drainSmall(WAIT_FOR_SMALL_CHANGES);
            } else {
                sync.compareWithAnotherFolder();
                queue.drain();
            }
            files.markImported(folder.root());
            return true;
        } catch (RuntimeException failure) {
            Problem problem = Problem.of(failure);
            if (!problem.isOutage() || !camel.isStarted() || !state.isSuspect()) {
                throw problem;
            }
            state.waitFor(problem::detail);
            sync.report(problem);
            return false;
        }
    }
}
