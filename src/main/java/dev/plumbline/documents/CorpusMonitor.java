package dev.plumbline.documents;

import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.VisibilityRules;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.stereotype.Component;

/** What is wrong with the corpus folder, for the log, health and the metrics. The service stays up, since its documents still answer. */
@Component("corpus")
public class CorpusMonitor implements HealthIndicator, MeterBinder {
    private static final Logger LOG = LoggerFactory.getLogger(CorpusMonitor.class);

    private final VisibilityRules rules;
    private volatile List<Missing> missing = List.of();
    private volatile List<String> foldersWithoutDocuments = List.of();
    private volatile boolean isAllUnreadable;

    CorpusMonitor(VisibilityRules rules) {
        this.rules = rules;
    }

    /** Takes what a comparison found, and logs what is new in it. */
    void note(Collection<Missing> kept, Collection<DocumentRecord> files, Set<String> wanted) {
        kept.stream()
                .filter(each -> !missing.contains(each))
                .forEach(each -> LOG.warn(
                        "{} is out of reach: {}. Its documents ({}) are kept. If they are gone for good, run \"plumbline ingest --prune\".",
                        each.path().equals("/") ? "The corpus folder" : each.path(),
                        each.reason(),
                        each.documents()));
        if (kept.isEmpty() && !missing.isEmpty()) {
            LOG.info("No file of the corpus folder is out of reach any more");
        }
        missing = List.copyOf(kept);

        List<String> unused = rules.unused(wanted);
        unused.stream()
                .filter(folder -> !foldersWithoutDocuments.contains(folder))
                .forEach(folder -> LOG.warn(
                        "plumbline.corpus.folders gives groups to \"{}\", where there is no document. Was it renamed, or is its path wrong?",
                        folder));
        foldersWithoutDocuments = unused;

        isAllUnreadable = !files.isEmpty() && files.stream().allMatch(document -> document.failure() != null);
    }

    public List<Missing> missing() {
        return missing;
    }

    @Override
    public Health health() {
        return Health.up()
                .withDetail("degraded", !missing.isEmpty() || !foldersWithoutDocuments.isEmpty() || isAllUnreadable)
                .withDetail(
                        "missing",
                        missing.stream().map(this::forReviewers).distinct().toList())
                .withDetail("foldersWithoutDocuments", foldersWithoutDocuments)
                .withDetail("allUnreadable", isAllUnreadable)
                .build();
    }

    /** Reviewers read health, so it names nothing that lies within a restricted folder. */
    private Missing forReviewers(Missing each) {
        String shown = CorpusFolder.foldersAround(each.path()).stream()
                .filter(folder ->
                        !folder.isEmpty() && rules.restrictionOf(folder).isPresent())
                .findFirst()
                .orElse(each.path());
        return new Missing(shown, each.documents(), each.reason());
    }

    @Override
    public void bindTo(MeterRegistry registry) {
        Gauge.builder(
                        "plumbline.documents.missing",
                        () -> missing.stream().mapToInt(Missing::documents).sum())
                .description("Documents of the corpus folder that are kept while their files are out of reach")
                .register(registry);
    }
}
