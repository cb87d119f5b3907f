package dev.plumbline.knowledge;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;

import dev.plumbline.base.Routes;
import dev.plumbline.base.Threads;
import dev.plumbline.index.Fingerprint;
import dev.plumbline.index.IndexState;
import dev.plumbline.index.Vocabulary;
import dev.plumbline.models.LocalModels;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** At start, loads the models while the index catches up with the corpus folder. The service is ready after both. */
@Component
@Order(0)
class FirstSync implements ApplicationRunner {
    private static final Logger LOG = LoggerFactory.getLogger(FirstSync.class);

    private final Routes routes;
    private final LocalModels models;
    private final Vocabulary vocabulary;
    private final IndexState state;
    private final Documents documents;
    private final Embedder embedder;

    FirstSync(Routes routes, LocalModels models, Vocabulary vocabulary, IndexState state, Documents documents, Embedder embedder) {
        this.embedder = embedder;
        this.routes = routes;
        this.models = models;
        this.vocabulary = vocabulary;
        this.state = state;
        this.documents = documents;
    }

    @Bean
    static Fingerprint fingerprint(CorpusSettings settings) {
        return Fingerprint.of(Chunker.REVISION + "/" + settings.chunkTokens());
    }

    @Override
    public void run(ApplicationArguments arguments) {
        CompletableFuture<List<String>> loading = CompletableFuture.supplyAsync(
                models::missing,
                task -> Threads.daemons("models").newThread(task).start());
        embedder.embed(List.of("warm up"), Priority.INDEX); // or the first question would wait for it to load
        vocabulary.load();
        routes.call("direct:sync-folder", "start", Object.class);
        state.waitFor(() -> "downloading and loading the models");
        List<String> missing = loading.join();
        if (!missing.isEmpty()) {
            LOG.warn(
                    "Running without the local models {}: grading and checking are weaker unless an LLM takes their roles.",
                    missing);
        }
        if (documents.all().stream().noneMatch(document -> document.chunks() > 0)) {
            LOG.warn("The corpus holds no readable document, so every question will be declined.");
        }
        state.markReady();
    }
}
