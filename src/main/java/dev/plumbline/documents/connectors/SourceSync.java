package dev.plumbline.documents.connectors;

import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.DocumentPaths;
import dev.plumbline.documents.SourceDocuments;
import dev.plumbline.documents.SourceDocuments.Copy;
import dev.plumbline.documents.connectors.run.Item;
import dev.plumbline.documents.connectors.run.RightsSync;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.rights.RightsStore;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.SourceItems;
import dev.plumbline.documents.sources.Sources;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** The steps that the syncs of all types of source share. */
@Component("sourceSync")
public class SourceSync {
    private static final Logger LOG = LoggerFactory.getLogger(SourceSync.class);

    private final Sources sources;
    private final SourceStates states;
    private final SourceItems items;
    private final SourceDocuments documents;
    private final ConnectorFactory connectors;
    private final CorpusSettings corpus;
    private final RightsStore rights;
    private final Map<String, FailureLog> failures = new ConcurrentHashMap<>();
    private final Set<SyncRun> running = ConcurrentHashMap.newKeySet();
    private volatile boolean isStopping;

    SourceSync(
            Sources sources,
            SourceStates states,
            SourceItems items,
            SourceDocuments documents,
            ConnectorFactory connectors,
            CorpusSettings corpus,
            RightsStore rights) {
        this.rights = rights;
        this.sources = sources;
        this.states = states;
        this.items = items;
        this.documents = documents;
        this.connectors = connectors;
        this.corpus = corpus;
    }

    /** Claims the sources that are due. A failure is thrown only if none was claimed, since each claim must be released. */
    public List<SyncRun> due() {
        List<SyncRun> claimed = new ArrayList<>();
        try {
            sources.all().forEach((name, source) -> {
                if (!isStopping && states.claim(name)) {
                    claimed.add(new SyncRun(name, source, corpus, () -> isStopping));
                }
            });
        } catch (RuntimeException failure) {
            if (claimed.isEmpty()) {
                throw failure;
            }
        }
        return claimed;
    }

    public void begin(SyncRun run) {
        running.add(run);
        run.begin(
                items.stamps(run.name()),
                documents::restrict,
                new RightsSync(run, rights, documents, items, () -> states.requireClaim(run.name())),
                connectors.of(run));
    }

    /** The source's documents, which are listed as they are read. */
    public Iterator<Item> list(SyncRun run) throws IOException {
        return run.listing(run.connector().items(run));
    }

    /** Notes that the document is there. False if the settings leave it out, or it was listed before. */
    public boolean isWanted(Item item) {
        SyncRun run = item.run();
        if (!run.source().takes(item.path())) {
            return false;
        }
        try {
            DocumentPaths.ofFile(run.wholePath(item.path()));
        } catch (Problem unusable) {
            run.remark(item.path() + " was left out. " + unusable.detail());
            return false;
        }
        return run.see(item.path());
    }

    public void applyRights(Item item) {
        try {
            item.run().rights().apply(item, !needsFetching(item));
        } catch (RuntimeException failure) {
            item.run().abort(failure);
        }
    }

    /** True if it is new or changed. */
    public boolean needsFetching(Item item) {
        SyncRun run = item.run();
        return item.stamp().isEmpty()
                || !run.stampOf(item.path()).equals(Optional.of(item.stamp()))
                || !run.rights().isSame(item);
    }

    /** A document that cannot be fetched keeps its last copy, and stops no other. */
    public void fetch(Item item) {
        SyncRun run = item.run();
        if (run.isAborted() || run.isOutOfTime()) {
            run.postpone(item);
            return;
        }
        Optional<Copy> copy;
        try {
            copy = item.size() > corpus.mostBytes()
                    ? Optional.of(Copy.failed("the file is " + corpus.sizeLimit()))
                    : item.download().get();
        } catch (CancellationException stopped) {
            run.abort(stopped);
            return;
        } catch (IOException | RuntimeException e) {
            run.keep(item);
            run.failDownload(item.path(), e);
            return;
        }
        try {
            store(item, copy);
        } catch (RuntimeException failure) {
            run.abort(failure);
        }
    }

    private void store(Item item, Optional<Copy> copy) {
        SyncRun run = item.run();
        states.requireClaim(run.name());
        if (copy.isEmpty()) {
            run.unsee(item.path());
        } else if (documents.put(
                run.name(),
                run.wholePath(item.path()),
                new SourceDocuments.Labels(
                        item.id(),
                        run.wholeStamp(item.stamp()),
                        item.url(),
                        run.rights().idOf(item.rule())),
                copy.get())) {
            run.countFetched();
        } else {
            run.remark(item.path() + " was left out, because an upload has its path.");
        }
    }

    /** Removes nothing after a listing that was cut short. */
    public void removeMissing(SyncRun run) {
        for (String path : run.missing()) {
            run.pause(Duration.ZERO);
            states.requireClaim(run.name());
            if (run.source().hasOwnRights() && !run.rights().isRenamed(path)) {
                documents.restrict(path); // nobody can open it at the source any more
            } else {
                documents.remove(path);
            }
            run.countRemoved();
        }
    }

    public void fail(SyncRun run, Exception failure) {
        run.abort(failure);
    }

    public void finish(SyncRun run) {
        try (run) {
            if (run.fetched() > 0 && !isStopping) {
                documents.index();
            }
        } finally {
            running.remove(run);
            states.release(run);
        }
        FailureLog log = failures.computeIfAbsent(
                run.name(), name -> new FailureLog(SourceSync.class, "The source " + name + " failed"));
        Optional.ofNullable(run.error()).ifPresentOrElse(log::report, log::clear);
        if (run.fetched() + run.removed() > 0) {
            LOG.info("The source {}: {} fetched, {} removed", run.name(), run.fetched(), run.removed());
        }
    }

    void removeDocuments(String source) {
        items.stamps(source).keySet().forEach(documents::remove);
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        isStopping = true;
        running.forEach(SyncRun::close); // which ends a transfer that hangs
    }
}
