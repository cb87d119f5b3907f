package dev.plumbline.index;

import dev.plumbline.access.Scope;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Finds chunk ids by words and by meaning. It holds no text: {@link ChunkStore} does, and decides what is current. */
public interface SearchIndex extends AutoCloseable {

    /** Connects, and creates what is missing. Called before any other use, and again after a failure. */
    default void open(CamelContext camel) {}

    /** Throws if the index has lost its storage, which its searches might not show. It must be quick. */
    default void requireIntact() {}

    /** Adds chunks, or overwrites those with the same ids. They are searchable on return. */
    void add(List<Chunk> chunks);

    /** Deletes the chunks that have this {@link Chunk#stamp}. */
    void delete(String stamp);

    /** Returns ids within the scope, best first, fused from both searches. With no vector it searches by the {@link IndexTerms} alone. */
    List<String> search(List<String> query, float @Nullable [] vector, Scope scope, int limit);

    /** The number of chunks held for each stamp. */
    Map<String, Integer> stamps();

    /** Called when the index matches the records: makes it durable, and drops any index that it replaces. */
    void settle();

    @Override
    void close();
}
