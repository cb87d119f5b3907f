package dev.plumbline.index.milvus;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import dev.plumbline.access.Scope;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.CollectionName;
import dev.plumbline.index.Fusion;
import dev.plumbline.index.IndexSettings;
import dev.plumbline.index.IndexTerms;
import dev.plumbline.index.RemoteStore;
import dev.plumbline.index.SearchIndex;
import io.milvus.common.clientenum.FunctionType;
import io.milvus.v2.client.ConnectConfig;
import io.milvus.v2.client.MilvusClientV2;
import io.milvus.v2.client.RetryConfig;
import io.milvus.v2.common.ConsistencyLevel;
import io.milvus.v2.common.DataType;
import io.milvus.v2.common.IndexParam;
import io.milvus.v2.service.collection.request.AddFieldReq;
import io.milvus.v2.service.collection.request.CreateCollectionReq;
import io.milvus.v2.service.collection.request.DropCollectionReq;
import io.milvus.v2.service.collection.request.HasCollectionReq;
import io.milvus.v2.service.collection.request.LoadCollectionReq;
import io.milvus.v2.service.vector.request.DeleteReq;
import io.milvus.v2.service.vector.request.QueryReq;
import io.milvus.v2.service.vector.request.SearchReq;
import io.milvus.v2.service.vector.request.UpsertReq;
import io.milvus.v2.service.vector.request.data.BaseVector;
import io.milvus.v2.service.vector.request.data.EmbeddedText;
import io.milvus.v2.service.vector.request.data.FloatVec;
import io.milvus.v2.service.vector.response.QueryResp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;

/** Dense vectors and the server's BM25 in Milvus, through its SDK. */
public final class MilvusIndex implements SearchIndex {
    private static final int QUERY_LIMIT = 16_000;
    private static final Gson GSON = new Gson();

    private final RemoteStore store;
    private final CollectionName name;
    private final int dimensions;
    private final ConnectConfig config;
    private @Nullable MilvusClientV2 connection;

    public MilvusIndex(IndexSettings settings, CollectionName name, int dimensions) {
        this.dimensions = dimensions;
        this.store = new RemoteStore("Milvus", settings.address(19530));
        this.name = name;
        this.config = ConnectConfig.builder()
                .uri(store.address().toString())
                .token(settings.key().orElse(null))
                .dbName(settings.database().orElse(null))
                .connectTimeoutMs(5000)
                .rpcDeadlineMs(RemoteStore.TIMEOUT.toMillis())
                .build();
    }

    /** The SDK connects as it is made, so it is made when first needed. */
    private synchronized MilvusClientV2 client() {
        if (connection == null) {
            connection = connect();
            connection.retryConfig(RetryConfig.builder().maxRetryTimes(1).build());
        }
        return connection;
    }

    /** The SDK's constructor leaves its channel open when connecting fails, so its two steps are called apart. */
    private MilvusClientV2 connect() {
        MilvusClientV2 client = new MilvusClientV2(null);
        try {
            MethodUtils.invokeMethod(client, true, "connect", config);
            MethodUtils.invokeMethod(
                    client, true, "initServices", new Object[] {config.getDbName()}, new Class<?>[] {String.class});
            return client;
        } catch (ReflectiveOperationException e) {
            client.close();
            throw new IllegalStateException(e);
        }
    }

    private void run(Consumer<MilvusClientV2> work) {
        store.call(() -> {
            work.accept(client());
            return true;
        });
    }

    @Override
    public void open(CamelContext camel) {
        run(client -> {
            if (!client.hasCollection(
                    HasCollectionReq.builder().collectionName(name.value()).build())) {
                client.createCollection(CreateCollectionReq.builder()
                        .collectionName(name.value())
                        .collectionSchema(schema())
                        .consistencyLevel(ConsistencyLevel.STRONG)
                        .indexParams(List.of(
                                IndexParam.builder()
                                        .fieldName("dense")
                                        .indexType(IndexParam.IndexType.AUTOINDEX)
                                        .metricType(IndexParam.MetricType.IP)
                                        .build(),
                                IndexParam.builder()
                                        .fieldName("sparse")
                                        .indexType(IndexParam.IndexType.SPARSE_INVERTED_INDEX)
                                        .metricType(IndexParam.MetricType.BM25)
                                        .build()))
                        .build());
            }
            client.loadCollection(
                    LoadCollectionReq.builder().collectionName(name.value()).build());
        });
    }

    private CreateCollectionReq.CollectionSchema schema() {
        return MilvusClientV2.CreateSchema()
                .addField(AddFieldReq.builder()
                        .fieldName("id")
                        .dataType(DataType.VarChar)
                        .maxLength(36)
                        .isPrimaryKey(true)
                        .build())
                .addField(AddFieldReq.builder()
                        .fieldName("version")
                        .dataType(DataType.VarChar)
                        .maxLength(64)
                        .build())
                .addField(AddFieldReq.builder()
                        .fieldName("tags")
                        .dataType(DataType.Array)
                        .elementType(DataType.VarChar)
                        .maxCapacity(4096)
                        .maxLength(64)
                        .build())
                .addField(AddFieldReq.builder()
                        .fieldName("terms")
                        .dataType(DataType.VarChar)
                        .maxLength(65_535)
                        .enableAnalyzer(true)
                        .build())
                .addField(AddFieldReq.builder()
                        .fieldName("dense")
                        .dataType(DataType.FloatVector)
                        .dimension(dimensions)
                        .build())
                .addField(AddFieldReq.builder()
                        .fieldName("sparse")
                        .dataType(DataType.SparseFloatVector)
                        .build())
                .addFunction(CreateCollectionReq.Function.builder()
                        .name("bm25")
                        .functionType(FunctionType.BM25)
                        .inputFieldNames(List.of("terms"))
                        .outputFieldNames(List.of("sparse"))
                        .build());
    }

    @Override
    public void add(List<Chunk> chunks) {
        for (List<Chunk> batch : RemoteStore.batches(chunks)) {
            List<JsonObject> rows = batch.stream()
                    .map(chunk -> GSON.toJsonTree(Map.of(
                                    "id",
                                    chunk.id(),
                                    "version",
                                    chunk.stamp(),
                                    "tags",
                                    hashed(chunk.visibility().terms()),
                                    "terms",
                                    String.join(" ", IndexTerms.of(chunk.passage())),
                                    "dense",
                                    chunk.vector()))
                            .getAsJsonObject())
                    .toList();
            run(client -> client.upsert(
                    UpsertReq.builder().collectionName(name.value()).data(rows).build()));
        }
    }

    /** A filter is an expression, so a caller's tag must never stand in one as text. */
    private static List<String> hashed(List<String> tags) {
        return tags.stream().map(Hashes::ofParts).toList();
    }

    @Override
    public void delete(String stamp) {
        run(client -> client.delete(DeleteReq.builder()
                .collectionName(name.value())
                .filter("version == " + Json.write(stamp))
                .build()));
    }

    @Override
    public List<String> search(List<String> query, float @Nullable [] vector, Scope scope, int limit) {
        String filter = scope.filter().stream()
                .map(any -> "array_contains_any(tags, " + Json.write(hashed(any)) + ")")
                .collect(joining(" and "));
        String terms = query.stream().distinct().collect(joining(" "));
        int depth = Math.max(limit, Fusion.DEPTH);
        return Fusion.fuse(
                List.of(
                        vector == null ? List.of() : nearest("dense", new FloatVec(vector), filter, depth),
                        terms.isEmpty() ? List.of() : nearest("sparse", new EmbeddedText(terms), filter, depth)),
                limit);
    }

    private List<String> nearest(String field, BaseVector query, String filter, int limit) {
        return store
                .call(() -> client().search(SearchReq.builder()
                        .collectionName(name.value())
                        .annsField(field)
                        .data(List.of(query))
                        .filter(filter)
                        .limit(limit)
                        .build()))
                .getSearchResults()
                .stream()
                .flatMap(List::stream)
                .map(hit -> hit.getId().toString())
                .toList();
    }

    @Override
    public Map<String, Integer> stamps() {
        Map<String, Integer> counts = new HashMap<>();
        count("", counts);
        return counts;
    }

    /** A query returns only so many rows, so a large collection is read by the first digits of its stamps. */
    private void count(String prefix, Map<String, Integer> counts) {
        List<QueryResp.QueryResult> rows = store.call(() -> client().query(QueryReq.builder()
                        .collectionName(name.value())
                        .filter("version like \"" + prefix + "%\"")
                        .outputFields(List.of("version"))
                        .limit(QUERY_LIMIT)
                        .build()))
                .getQueryResults();
        Set<Object> found =
                rows.stream().map(row -> row.getEntity().get("version")).collect(toSet());
        if (rows.size() < QUERY_LIMIT || (found.size() == 1 && prefix.length() >= 6)) {
            rows.forEach(row -> counts.merge(String.valueOf(row.getEntity().get("version")), 1, Integer::sum));
        } else {
            IntStream.range(0, 16).forEach(digit -> count(prefix + Integer.toHexString(digit), counts));
        }
    }

    public List<String> collections() {
        return store.call(() -> client().listCollections().getCollectionNames());
    }

    @Override
    public void settle() {
        run(client -> collections().stream()
                .filter(name::replaces)
                .forEach(old -> client.dropCollection(
                        DropCollectionReq.builder().collectionName(old).build())));
    }

    @Override
    public synchronized void close() {
        if (connection != null) {
            connection.close();
        }
    }
}
