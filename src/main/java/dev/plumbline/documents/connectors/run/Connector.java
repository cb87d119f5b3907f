package dev.plumbline.documents.connectors.run;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Lists the documents of one type of source. */
public interface Connector {
    /** Lists as the stream is read. It throws if the listing cannot be completed. */
    Stream<Item> items(SyncRun run) throws IOException;

    /** Throws why the source cannot be reached. It stores nothing. */
    void probe(SyncRun run) throws IOException;

    /** Tries each right that a sync needs, and names them. One that is lacking is thrown, or left as a remark. */
    default List<String> prove(SyncRun run) throws IOException {
        probe(run);
        return List.of();
    }
}
