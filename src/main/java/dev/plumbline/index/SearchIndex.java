package dev.plumbline.index;

import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;

/** Finds chunk ids by words and by meaning. It holds no text: {@link ChunkStore} does, and decides what is current. */
public interface SearchIndex extends AutoCloseable {

    /** Connects, and creates what is missing. Called before any other use, and again after a failure. */
    default void open(CamelContext camel) {}

    /** Adds chunks, or overwrites those with the same ids. They are searchable on return. */
    void add(List<Chunk> chunks);

    void deleteVersion(String version);

    /** Returns ids, best first, fused from both searches. With tags, only chunks that carry one of them. */
    List<String> search(String query, float[] vector, List<String> tags, int limit);

    /** The number of chunks held for each version. */
    Map<String, Integer> versions();

    /** Called when the index matches the records: makes it durable, and drops any index that it replaces. */
    void settle();

    @Override
    void close();
}
