package dev.plumbline.documents.connectors;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Routes;
import dev.plumbline.documents.IngestQueue;
import dev.plumbline.documents.sources.Sources;
import org.springframework.stereotype.Component;

/** Syncs every source once, for a command that answers questions without a server. */
@Component
public class SingleSync {
    private final Sources sources;
    private final SourceSync sync;
    private final IngestQueue queue;
    private final Routes routes;

    SingleSync(Sources sources, SourceSync sync, IngestQueue queue, Routes routes) {
        this.sources = sources;
        this.sync = sync;
        this.queue = queue;
        this.routes = routes;
    }

    /** Returns when all is indexed. Figures on a part of the documents would mislead, so a source that fails ends the command. */
    public void syncAll() {
        sync.removeAbandoned();
        sync.due().forEach(run -> {
            routes.call("direct:sync-source", run, SyncRun.class);
            if (run.error() != null) {
                throw Problem.setup("The source " + run.name() + " failed: " + run.error());
            }
        });
        queue.drain();
    }

    /** Removes what an earlier command took from the sources. */
    public void leaveOutAll() {
        sync.removeAbandoned();
        sources.all().keySet().forEach(sync::removeDocuments);
    }
}
