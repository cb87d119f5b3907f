package dev.plumbline.documents.connectors;

import dev.plumbline.documents.Missing;
import dev.plumbline.documents.SourceDocuments;
import dev.plumbline.documents.connectors.tree.TreeStore;
import dev.plumbline.documents.rights.RightsStore;
import dev.plumbline.documents.sources.SourceItems;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.stereotype.Component;

/** A source that is no longer in the settings may be gone by mistake. Its documents stop answering at once, and are deleted only later. */
@Component("abandonedSources")
public class AbandonedSources implements SmartInitializingSingleton {
    private static final Logger LOG = LoggerFactory.getLogger(AbandonedSources.class);

    /** As long as their vectors are, so that a source which comes back is neither downloaded nor embedded again. */
    private static final Duration KEPT = Duration.ofDays(7);

    private final SourceStates states;
    private final SourceItems items;
    private final SourceDocuments documents;
    private final GitSource git;
    private final RightsStore rights;
    private final TreeStore trees;

    AbandonedSources(
            SourceStates states,
            SourceItems items,
            SourceDocuments documents,
            GitSource git,
            RightsStore rights,
            TreeStore trees) {
        this.trees = trees;
        this.rights = rights;
        this.states = states;
        this.items = items;
        this.documents = documents;
        this.git = git;
    }

    /** Before any endpoint opens. */
    @Override
    public void afterSingletonsInstantiated() {
        review();
    }

    public synchronized void review() {
        for (String name : states.newlyAbandoned()) {
            items.stamps(name).keySet().forEach(documents::withdraw);
            states.abandon(name);
            LOG.warn(
                    "The source {} is not in the settings. Its documents no longer answer, and are deleted in {} days, or by \"plumbline ingest --prune\".",
                    name,
                    KEPT.toDays());
        }
        states.abandoned().forEach((name, since) -> {
            if (since.plus(KEPT).isBefore(Instant.now())) {
                forget(name);
            }
        });
    }

    public List<Missing> missing() {
        return states.abandoned().entrySet().stream()
                .map(each -> new Missing(
                        each.getKey(),
                        items.count(each.getKey()),
                        "the source is not in the settings, so its documents do not answer; they are deleted at "
                                + each.getValue().plus(KEPT).truncatedTo(ChronoUnit.MINUTES)))
                .toList();
    }

    /** Deletes the documents of the abandoned source with this name, or for "/" of all, and returns how many there were. */
    public synchronized int delete(String within) {
        List<Missing> chosen =
                missing().stream().filter(each -> each.isWithin(within)).toList();
        chosen.forEach(each -> forget(each.path()));
        return chosen.stream().mapToInt(Missing::documents).sum();
    }

    private void forget(String name) {
        items.stamps(name).keySet().forEach(documents::remove);
        git.deleteCopy(name);
        rights.forget(name);
        trees.keepOnly(name, Set.of());
        states.forget(name);
        LOG.info("The documents of the source {} are deleted", name);
    }
}
