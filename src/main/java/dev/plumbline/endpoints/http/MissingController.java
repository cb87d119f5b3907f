package dev.plumbline.endpoints.http;

import dev.plumbline.documents.CorpusMonitor;
import dev.plumbline.documents.Sync;
import dev.plumbline.documents.connectors.AbandonedSources;
import dev.plumbline.index.IndexState;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The documents that are kept although their files or their source cannot be found, and deleting them on purpose. */
@RestController
@RequestMapping("/api/v1/missing")
class MissingController {
    private final CorpusMonitor corpus;
    private final Sync sync;
    private final AbandonedSources sources;
    private final IndexState index;

    MissingController(CorpusMonitor corpus, Sync sync, AbandonedSources sources, IndexState index) {
        this.corpus = corpus;
        this.sync = sync;
        this.sources = sources;
        this.index = index;
    }

    @GetMapping
    Object list() {
        return Map.of(
                "missing",
                Stream.concat(corpus.missing().stream(), sources.missing().stream())
                        .toList());
    }

    @DeleteMapping
    Object delete(@RequestParam(defaultValue = "/") String path) {
        index.requireReady();
        return Map.of("deleted", sync.deleteMissing(path) + sources.delete(path));
    }
}
