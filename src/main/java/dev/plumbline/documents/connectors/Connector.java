package dev.plumbline.documents.connectors;

import java.io.IOException;
import java.util.stream.Stream;

/** Lists the documents of one type of source. */
interface Connector {
    /** Lists as the stream is read. It throws if the listing cannot be completed. */
    Stream<Item> items(SyncRun run) throws IOException;

    /** Throws why the source cannot be reached. It stores nothing. */
    void probe(SyncRun run) throws IOException;
}
