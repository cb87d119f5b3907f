package dev.plumbline.documents.connectors;

import java.io.IOException;
import java.util.Iterator;
import java.util.stream.Stream;

/** Lists the documents of one type of source. */
public interface Connector {
    /** Lists as the stream is read. It throws if the listing cannot be completed. */
    Stream<Item> items(SyncRun run) throws IOException;

    /** The step of the source's route. */
    default Iterator<Item> list(SyncRun run) throws IOException {
        return run.listing(items(run), () -> probe(run));
    }

    /** Throws why the source cannot be reached. It stores nothing. */
    void probe(SyncRun run) throws IOException;
}
