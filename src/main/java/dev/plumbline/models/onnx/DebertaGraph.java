package dev.plumbline.models.onnx;

import java.util.List;

/** DeBERTa v3 (He et al. 2021) as a classifier, scoring only the distances that the input's length can hold. */
final class DebertaGraph {
    private static final int BUCKETS = 256;

    private final Graph graph;

    DebertaGraph(Graph graph) {
        this.graph = graph;
    }

    String build() {
        String ids = graph.input("input_ids");
        String x = graph.norm(
                graph.lookUp("deberta.embeddings.word_embeddings.weight", ids), "deberta.embeddings.LayerNorm");
        String relative =
                graph.norm(graph.weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder.LayerNorm");
        String rows = graph.byDistance(ids, DebertaGraph::bucket);
        String low = graph.op("ReduceMin", graph.reshape(rows, -1));
        String high = graph.op("Add", graph.op("ReduceMax", graph.reshape(rows, -1)), graph.scalar(1));
        String byQuery = graph.op("Expand", graph.op("Sub", rows, low), graph.vector(graph.heads(), 1, 1));
        String byKey = graph.transpose(byQuery, 0, 2, 1);
        int layers = graph.layers("deberta.encoder.layer.%d.output.dense.weight");
        for (int layer = 0; layer < layers; layer++) {
            String name = "deberta.encoder.layer." + layer;
            String query = name + ".attention.self.query_proj";
            String key = name + ".attention.self.key_proj";
            String keys = graph.splitHeads(x, key);
            String values = graph.splitHeads(x, name + ".attention.self.value_proj");
            if (layer == layers - 1) { // only the first token is read
                x = graph.first(x, 0);
                byQuery = graph.first(byQuery, 1);
                byKey = graph.first(byKey, 2);
            }
            String queries = graph.splitHeads(x, query);
            String toPosition = pick(
                    graph.op("MatMul", queries, graph.slice(graph.splitConstantKeys(relative, key), low, high, 2)),
                    byQuery);
            String fromPosition = pick(
                    graph.op("MatMul", keys, graph.slice(graph.splitConstantKeys(relative, query), low, high, 2)),
                    byKey);
            String scores = graph.op("Add", graph.op("MatMul", queries, graph.transpose(keys, 0, 2, 1)), toPosition);
            scores = graph.op("Add", scores, graph.transpose(fromPosition, 0, 2, 1));
            scores = graph.times(
                    scores, Math.sqrt(graph.heads() / (3.0 * graph.shape(query + ".weight")[0]))); // three terms
            String attended =
                    graph.linear(graph.joinHeads(graph.attend(scores, values)), name + ".attention.output.dense");
            // With the last linear layer on integers too, the model gives every input the same score.
            x = BertGraph.feedForward(
                    graph,
                    graph.norm(graph.op("Add", x, attended), name + ".attention.output.LayerNorm"),
                    name,
                    graph::linearInFloats);
        }
        return graph.linearInFloats(graph.op("Gelu", graph.linear(x, "pooler.dense")), "classifier");
    }

    private String pick(String scores, String rows) {
        return graph.op("GatherElements", List.of(Graph.attribute("axis", 2)), scores, rows);
    }

    /** The row of the relative embeddings for a distance: exact up to 128, logarithmic beyond. */
    private static int bucket(int distance) {
        int exact = BUCKETS / 2;
        int reach = Math.abs(distance);
        int bucket = reach <= exact
                ? reach
                : exact
                        + (int) Math.ceil(Math.log((double) reach / exact)
                                / Math.log((Graph.LONGEST - 1.0) / exact)
                                * (exact - 1));
        return Math.max(0, Math.min(2 * BUCKETS - 1, BUCKETS + Integer.signum(distance) * bucket));
    }
}
