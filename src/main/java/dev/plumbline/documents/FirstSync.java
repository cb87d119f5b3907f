package dev.plumbline.documents;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import dev.plumbline.index.IndexState;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import java.time.Duration;
import java.util.List;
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

    private final CamelContext camel;
    private final LocalModels models;
    private final Embedder embedder;

    private final IndexState state;
    private final DocumentIndexer indexer;
    private final Sync sync;
    private final WebPages pages;
    private final IngestQueue queue;

    FirstSync(
            CamelContext camel,
            LocalModels models,
            Embedder embedder,
            IndexState state,
            DocumentIndexer indexer,
            Sync sync,
            WebPages pages,
            IngestQueue queue) {
        this.camel = camel;
        this.models = models;
        this.embedder = embedder;

        this.state = state;
        this.indexer = indexer;
        this.sync = sync;
        this.pages = pages;
        this.queue = queue;
    }

    @Override
    public void run(ApplicationArguments arguments) throws Exception {
        CompletableFuture<List<String>> loading = CompletableFuture.supplyAsync(
                models::missing,
                task -> Threads.daemons("models").newThread(task).start());
        embedder.embed(List.of("warm up"), Priority.INDEX); // or the first question would wait for it to load

        while (!catchUp()) {
            Threads.pause(Duration.ofSeconds(2));
        }
        state.waitFor(() -> "downloading and loading the models");
        List<String> missing = loading.join();
        if (!missing.isEmpty()) {
            LOG.warn(
                    "Running without the local models {}: grading and checking are weaker unless an LLM takes their roles.",
                    missing);
        }
        sync.compare(); // what changed during a long first import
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
