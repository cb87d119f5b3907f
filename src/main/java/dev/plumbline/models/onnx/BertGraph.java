package dev.plumbline.models.onnx;

import dev.plumbline.models.ModelRole;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** BERT (Devlin et al. 2019), and RoBERTa and MPNet, which differ from it in their positions and their weights' names. */
final class BertGraph {
    private final Graph graph;
    private final boolean isMpnet;
    private final String prefix;

    /** RoBERTa and MPNet keep the first two positions for padding. */
    private final int firstPosition;

    BertGraph(Graph graph, String type) {
        this.graph = graph;
        this.isMpnet = type.equals("mpnet");
        this.firstPosition = type.equals("bert") ? 0 : 2;
        this.prefix = graph.has("embeddings.word_embeddings.weight") ? "" : type.replace("xlm-", "") + ".";
    }

    /** An embedder's vector for each token; else a classifier's logits. */
    String build(ModelRole role) {
        boolean classifier = role != ModelRole.EMBEDDER;
        String ids = graph.input("input_ids");
        String x = embed(ids);
        String bias = isMpnet
                ? T5Graph.positionBias(graph, prefix + "encoder.relative_attention_bias.weight", ids, true)
                : null;
        int layers = graph.layers(prefix + "encoder.layer.%d.output.dense.weight");
        for (int layer = 0; layer < layers; layer++) {
            // A classifier reads only the first token, so its last layer computes no other.
            x = layer(x, prefix + "encoder.layer." + layer, bias, classifier && layer == layers - 1);
        }
        if (!classifier) {
            return x;
        }
        boolean pooler = !graph.has("classifier.dense.weight");
        String pooled = graph.op("Tanh", graph.linear(x, pooler ? prefix + "pooler.dense" : "classifier.dense"));
        return graph.linearInFloats(pooled, pooler ? "classifier" : "classifier.out_proj");
    }

    private String embed(String ids) {
        String x = graph.lookUp(prefix + "embeddings.word_embeddings.weight", ids);
        if (!isMpnet) {
            x = graph.op(
                    "Add",
                    x,
                    graph.lookUp(prefix + "embeddings.token_type_embeddings.weight", graph.input("token_type_ids")));
        }
        String end = graph.op("Add", graph.op("Shape", ids), graph.vector(firstPosition));
        String positions = graph.slice(
                graph.weight(prefix + "embeddings.position_embeddings.weight"), graph.vector(firstPosition), end, 0);
        return graph.norm(graph.op("Add", x, positions), prefix + "embeddings.LayerNorm");
    }

    private String layer(String all, String name, @Nullable String bias, boolean firstTokenOnly) {
        List<String> parts = (isMpnet
                        ? Stream.of("attn.q", "attn.k", "attn.v", "attn.o", "LayerNorm")
                        : Stream.of("self.query", "self.key", "self.value", "output.dense", "output.LayerNorm"))
                .map(part -> name + ".attention." + part)
                .toList();
        String x = firstTokenOnly ? graph.first(all, 0) : all;
        String scores = graph.op("MatMul", graph.splitHeads(x, parts.get(0)), graph.splitKeys(all, parts.get(1)));
        scores = graph.times(scores, Math.sqrt((double) graph.heads() / graph.shape(parts.get(0) + ".weight")[0]));
        if (bias != null) {
            scores = graph.op("Add", scores, firstTokenOnly ? graph.first(bias, 1) : bias);
        }
        String attended = graph.joinHeads(graph.attend(scores, graph.splitHeads(all, parts.get(2))));
        return feedForward(
                graph,
                graph.norm(graph.op("Add", x, graph.linear(attended, parts.get(3))), parts.get(4)),
                name,
                graph::linear);
    }

    /** {@code narrowing} is the kind of linear layer that goes back to the model's width. */
    static String feedForward(Graph graph, String x, String layer, BinaryOperator<String> narrowing) {
        String wide = graph.op("Gelu", graph.linear(x, layer + ".intermediate.dense"));
        return graph.norm(
                graph.op("Add", x, narrowing.apply(wide, layer + ".output.dense")), layer + ".output.LayerNorm");
    }
}
