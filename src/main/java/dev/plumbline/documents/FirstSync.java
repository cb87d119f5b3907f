package dev.plumbline.documents;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import dev.plumbline.documents.sources.VisibilityRules;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.IndexState;
import dev.plumbline.models.LocalModels;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.CamelContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** At start, loads the models while the index catches up with the documents. The service is ready after both. */
@Component
@Order(0)
class FirstSync implements ApplicationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(FirstSync.class);

    private final DocumentStore documents;
    private final VisibilityRules rules;
    private final CamelContext camel;
    private final LocalModels models;
    private final ChunkStore chunks;

    private final IndexState state;
    private final DocumentIndexer indexer;
    private final Sync sync;
    private final WebPages pages;
    private final IngestQueue queue;

    FirstSync(
            CamelContext camel,
            LocalModels models,
            ChunkStore chunks,
            IndexState state,
            DocumentIndexer indexer,
            Sync sync,
            WebPages pages,
            IngestQueue queue,
            VisibilityRules rules,
            DocumentStore documents) {
        this.documents = documents;
        this.rules = rules;
        this.camel = camel;
        this.models = models;
        this.chunks = chunks;

        this.state = state;
        this.indexer = indexer;
        this.sync = sync;
        this.pages = pages;
        this.queue = queue;
    }

    @Override
    public void run(ApplicationArguments arguments) throws Exception {
        CompletableFuture<Optional<String>> loading = CompletableFuture.supplyAsync(
                models::shortfall,
                task -> Threads.daemons("models").newThread(task).start());
        state.waitFor(() -> "bringing the vectors up to date with the embedder");
        chunks.renewVectors();

        while (!catchUp()) {
            Threads.pause(Duration.ofSeconds(2));
        }
        state.waitFor(() -> "downloading and loading the models");
        loading.join()
                .ifPresent(shortfall ->
                        LOG.warn("Grading and checking are weaker unless an LLM takes their roles: {}.", shortfall));
        sync.compare(); // what changed during a long first import
        rules.unused(documents.all().stream().map(DocumentRecord::path).toList())
                .forEach(folder -> LOG.warn(
                        "plumbline.corpus.folders gives groups to \"{}\", where there is no document. Is its path right?",
                        folder));
        camel.getRouteController().startRoute("watch");
        camel.getRouteController().startRoute("refresh-pages");
        state.markReady();
    }

    /** False while the store is down, which is waited out. */
    private boolean catchUp() {
        try {
            indexer.reconcile(camel);
            pages.refresh();
            state.waitFor(() -> queue.progress().orElse("reading the corpus folder"));
            sync.compare();
            queue.drain();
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
