package dev.plumbline.documents.connectors;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Routes;
import dev.plumbline.documents.IngestQueue;
import dev.plumbline.documents.Sync;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.sources.Sources;
import java.util.List;
import org.springframework.stereotype.Component;

/** Brings the documents up to date once, for a command that answers questions without a server. */
@Component
public class SingleSync {
    private final Sources sources;
    private final SourceSync sync;
    private final SourceStates states;
    private final Sync folder;
    private final IngestQueue queue;
    private final Routes routes;

    SingleSync(Sources sources, SourceSync sync, SourceStates states, Sync folder, IngestQueue queue, Routes routes) {
        this.sources = sources;
        this.sync = sync;
        this.states = states;
        this.folder = folder;
        this.queue = queue;
        this.routes = routes;
    }

    /** Returns when all is indexed. Figures on a part of the documents would mislead, so a source that fails ends the command. */
    public void syncAll() {
        for (boolean isLeft = true; isLeft; ) {
            List<SyncRun> runs = sync.due();
            runs.forEach(run -> routes.call("direct:sync-source", run, SyncRun.class));
            isLeft = runs.stream().anyMatch(run -> run.hasPostponed() && run.error() == null);
        }
        finishIndexing();
        for (SourceStates.State source : states.all()) {
            if (source.error() != null) {
                throw Problem.setup("The source " + source.name() + " failed: " + source.error());
            }
        }
    }

    /** Removes what an earlier command took from the sources. */
    public void leaveOutAll() {
        sources.all().keySet().forEach(sync::removeDocuments);
        finishIndexing();
    }

    /** The command works on the files that are there now, whatever an earlier one found. */
    private void finishIndexing() {
        folder.deleteMissing("/");
        queue.drain();
    }
}
