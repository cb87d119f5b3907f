package dev.plumbline.index.qdrant;

import dev.plumbline.access.Scope;
import dev.plumbline.base.Routes;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.CollectionName;
import dev.plumbline.index.Fusion;
import dev.plumbline.index.IndexSettings;
import dev.plumbline.index.IndexTerms;
import dev.plumbline.index.RemoteStore;
import dev.plumbline.index.SearchIndex;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.qdrant.client.ConditionFactory;
import io.qdrant.client.PointIdFactory;
import io.qdrant.client.QdrantClient;
import io.qdrant.client.QdrantGrpcClient;
import io.qdrant.client.QueryFactory;
import io.qdrant.client.ValueFactory;
import io.qdrant.client.VectorFactory;
import io.qdrant.client.VectorsFactory;
import io.qdrant.client.WithPayloadSelectorFactory;
import io.qdrant.client.grpc.Collections.CreateCollection;
import io.qdrant.client.grpc.Collections.Distance;
import io.qdrant.client.grpc.Collections.Modifier;
import io.qdrant.client.grpc.Collections.PayloadSchemaType;
import io.qdrant.client.grpc.Collections.SparseVectorConfig;
import io.qdrant.client.grpc.Collections.SparseVectorParams;
import io.qdrant.client.grpc.Collections.VectorParams;
import io.qdrant.client.grpc.Collections.VectorParamsMap;
import io.qdrant.client.grpc.Collections.VectorsConfig;
import io.qdrant.client.grpc.Common.Filter;
import io.qdrant.client.grpc.Points;
import java.io.IOException;
import java.net.URI;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.apache.camel.CamelContext;
import org.apache.camel.component.qdrant.QdrantComponent;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.StringHelper;
import org.jspecify.annotations.Nullable;

/**
 * Dense and sparse vectors in Qdrant, fused on the server. Points are written and deleted through camel-qdrant, on the
 * route {@code direct:qdrant}; the client does only what that component cannot.
 */
public final class QdrantIndex implements SearchIndex {
    private static final int GRPC_PORT = 6334;
    private static final int REST_PORT = 6333;

    // BM25's usual constants, and the usual number of terms in a chunk. The server supplies the IDF.
    private static final float K1 = 1.2f;
    private static final float B = 0.75f;
    private static final float USUAL_TERMS = 70;

    /** The body of the route: a component action and what it acts on. */
    public record Write(String collection, String action, Object payload) {}

    private final RemoteStore store;
    private final CollectionName name;
    private final int dimensions;
    private final Routes routes;
    private final ManagedChannel channel;
    private final QdrantClient client;

    public QdrantIndex(IndexSettings settings, CollectionName name, int dimensions, Routes routes) {
        this.dimensions = dimensions;
        URI given = settings.address(GRPC_PORT);
        // Qdrant's own pages give the REST address.
        URI address = given.getPort() == REST_PORT
                ? URI.create(given.getScheme() + "://" + given.getHost() + ":" + GRPC_PORT)
                : given;
        ManagedChannelBuilder<?> builder = ManagedChannelBuilder.forAddress(address.getHost(), address.getPort());
        this.channel =
                (address.getScheme().equals("https") ? builder.useTransportSecurity() : builder.usePlaintext()).build();
        QdrantGrpcClient.Builder grpc =
                QdrantGrpcClient.newBuilder(channel, true, false).withTimeout(RemoteStore.TIMEOUT);
        settings.key().ifPresent(grpc::withApiKey);
        this.client = new QdrantClient(grpc.build());
        this.store = new RemoteStore("Qdrant", address);
        this.name = name;
        this.routes = routes;
    }

    @Override
    public void open(CamelContext camel) {
        camel.getComponent("qdrant", QdrantComponent.class).getConfiguration().setClient(client);
        call(() -> {
            if (!client.collectionExistsAsync(name.value()).get()) {
                client.createCollectionAsync(CreateCollection.newBuilder()
                                .setCollectionName(name.value())
                                .setVectorsConfig(VectorsConfig.newBuilder()
                                        .setParamsMap(VectorParamsMap.newBuilder()
                                                .putMap(
                                                        "dense",
                                                        VectorParams.newBuilder()
                                                                .setSize(dimensions)
                                                                .setDistance(Distance.Dot)
                                                                .build())))
                                .setSparseVectorsConfig(SparseVectorConfig.newBuilder()
                                        .putMap(
                                                "sparse",
                                                SparseVectorParams.newBuilder()
                                                        .setModifier(Modifier.Idf)
                                                        .build()))
                                .build())
                        .get();
            }
            for (String field : List.of("version", "tags")) {
                client.createPayloadIndexAsync(name.value(), field, PayloadSchemaType.Keyword, null, true, null, null)
                        .get();
            }
            return true;
        });
    }

    @Override
    public void add(List<Chunk> chunks) {
        RemoteStore.batches(chunks)
                .forEach(batch ->
                        write("UPSERT", batch.stream().map(QdrantIndex::point).toList()));
    }

    @Override
    public void delete(String stamp) {
        write(
                "DELETE",
                Points.PointsSelector.newBuilder()
                        .setFilter(Filter.newBuilder().addMust(ConditionFactory.matchKeyword("version", stamp)))
                        .build());
    }

    private void write(String action, Object payload) {
        call(() -> {
            String status = routes.send("direct:qdrant", new Write(name.value(), action, payload))
                    .getBody(String.class);
            if (!"Completed".equals(status)) {
                throw new IOException("the write ended as " + status);
            }
            return status;
        });
    }

    private static Points.PointStruct point(Chunk chunk) {
        List<String> terms = IndexTerms.of(chunk.passage());
        Map<Integer, Float> weights = counts(terms);
        weights.replaceAll((term, count) -> count * (K1 + 1) / (count + K1 * (1 - B + B * terms.size() / USUAL_TERMS)));
        return Points.PointStruct.newBuilder()
                .setId(PointIdFactory.id(UUID.fromString(chunk.id())))
                .setVectors(VectorsFactory.namedVectors(Map.of(
                        "dense",
                        VectorFactory.vector(chunk.vector()),
                        "sparse",
                        VectorFactory.vector(List.copyOf(weights.values()), List.copyOf(weights.keySet())))))
                .putPayload("version", ValueFactory.value(chunk.stamp()))
                .putPayload(
                        "tags",
                        ValueFactory.list(chunk.visibility().terms().stream()
                                .map(ValueFactory::value)
                                .toList()))
                .build();
    }

    private static Map<Integer, Float> counts(List<String> terms) {
        Map<Integer, Float> counts = new TreeMap<>();
        terms.forEach(
                term -> counts.merge(StringHelper.murmurhash3_x86_32(new BytesRef(term), 0) >>> 1, 1f, Float::sum));
        return counts;
    }

    @Override
    public List<String> search(List<String> query, float @Nullable [] vector, Scope scope, int limit) {
        Points.PrefetchQuery.Builder prefetch =
                Points.PrefetchQuery.newBuilder().setLimit(Math.max(limit, Fusion.DEPTH));
        if (!scope.isEverything()) {
            prefetch.setFilter(Filter.newBuilder()
                    .addAllMust(scope.filter().stream()
                            .map(terms -> ConditionFactory.matchKeywords("tags", terms))
                            .toList()));
        }
        Points.QueryPoints.Builder request = Points.QueryPoints.newBuilder()
                .setCollectionName(name.value())
                .setLimit(limit)
                .setQuery(
                        QueryFactory.rrf(Points.Rrf.newBuilder().setK(Fusion.K).build()));
        if (vector != null) {
            request.addPrefetch(prefetch.clone().setUsing("dense").setQuery(QueryFactory.nearest(vector)));
        }
        List<Integer> terms = List.copyOf(counts(query).keySet());
        if (!terms.isEmpty()) {
            request.addPrefetch(prefetch.setUsing("sparse")
                    .setQuery(QueryFactory.nearest(Collections.nCopies(terms.size(), 1f), terms)));
        }
        if (request.getPrefetchCount() == 0) {
            return List.of();
        }
        // Ties are common after fusion, and the server leaves their order open.
        return call(() -> client.queryAsync(request.build()).get()).stream()
                .sorted(Comparator.comparingDouble(Points.ScoredPoint::getScore)
                        .reversed()
                        .thenComparing(point -> point.getId().getUuid()))
                .map(point -> point.getId().getUuid())
                .toList();
    }

    @Override
    public Map<String, Integer> stamps() {
        Map<String, Integer> counts = new HashMap<>();
        Points.ScrollPoints.Builder request = Points.ScrollPoints.newBuilder()
                .setCollectionName(name.value())
                .setLimit(4096)
                .setWithPayload(WithPayloadSelectorFactory.include(List.of("version")));
        Points.ScrollResponse page;
        do {
            page = call(() -> client.scrollAsync(request.build()).get());
            page.getResultList()
                    .forEach(point ->
                            counts.merge(point.getPayloadOrThrow("version").getStringValue(), 1, Integer::sum));
            request.setOffset(page.getNextPageOffset());
        } while (page.hasNextPageOffset());
        return counts;
    }

    public List<String> collections() {
        return call(() -> client.listCollectionsAsync().get());
    }

    @Override
    public void settle() {
        collections().stream()
                .filter(name::replaces)
                .forEach(old -> call(() -> client.deleteCollectionAsync(old).get()));
    }

    /** After a failure gRPC would wait ever longer before it connects again. */
    private <T> T call(Callable<T> work) {
        channel.resetConnectBackoff();
        return store.call(work);
    }

    @Override
    public void close() {
        client.close();
    }
}
