package dev.plumbline.models.onnx;

import org.jspecify.annotations.Nullable;

/** FLAN-T5 (Raffel et al. 2020; Chung et al. 2022): the logits for each token of a forced reply. */
final class T5Graph {
    private static final int BUCKETS = 32;
    private static final double FARTHEST = 128;

    private final Graph graph;

    T5Graph(Graph graph) {
        this.graph = graph;
    }

    String build() {
        String encoded = stack("encoder", graph.input("input_ids"), null);
        return graph.linear(stack("decoder", graph.input("decoder_input_ids"), encoded), "lm_head");
    }

    /** [heads, tokens, tokens]: what the distance between two tokens adds to their attention score. */
    static String positionBias(Graph graph, String table, String ids, boolean bothWays) {
        return graph.transpose(
                graph.lookUp(table, graph.byDistance(ids, distance -> bucket(distance, bothWays))), 2, 0, 1);
    }

    /** Exact for the nearest half of the buckets, and logarithmic beyond. */
    private static int bucket(int distance, boolean bothWays) {
        int size = bothWays ? BUCKETS / 2 : BUCKETS;
        int reach = bothWays ? Math.abs(distance) : Math.max(distance, 0);
        int exact = size / 2;
        // The small term keeps a distance that starts a bucket, such as 64, from being rounded into the one before.
        int bucket = reach < exact
                ? reach
                : exact + (int) (Math.log((double) reach / exact) / Math.log(FARTHEST / exact) * exact + 1e-9);
        return Math.min(bucket, size - 1) + (bothWays && distance < 0 ? size : 0);
    }

    /** The encoder or, given what that encoded, the decoder. */
    private String stack(String side, String ids, @Nullable String encoded) {
        String bias = positionBias(
                graph, side + ".block.0.layer.0.SelfAttention.relative_attention_bias.weight", ids, encoded == null);
        if (encoded != null) { // a token of the reply sees no later one
            bias = graph.op(
                    "Add", bias, graph.floats(graph.byDistance(ids, distance -> distance < 0 ? -1_000_000_000 : 0)));
        }
        String x = graph.lookUp("shared.weight", ids);
        int layers = graph.layers(side + ".block.%d.layer.0.layer_norm.weight");
        for (int layer = 0; layer < layers; layer++) {
            String name = side + ".block." + layer + ".layer.";
            x = selfAttention(x, name + "0", bias);
            x = encoded == null
                    ? feedForward(x, name + "1")
                    : feedForward(crossAttention(x, name + "1", encoded), name + "2");
        }
        return graph.norm(x, side + ".final_layer_norm");
    }

    private String selfAttention(String x, String layer, String bias) {
        String normed = graph.norm(x, layer + ".layer_norm");
        String name = layer + ".SelfAttention.";
        String scores = graph.op("MatMul", graph.splitHeads(normed, name + "q"), graph.splitKeys(normed, name + "k"));
        String attended = graph.attend(graph.op("Add", scores, bias), graph.splitHeads(normed, name + "v"));
        return graph.op("Add", x, graph.linear(graph.joinHeads(attended), name + "o"));
    }

    /** Multiplies the few tokens of the reply by the key and value weights, not the many encoded ones. */
    private String crossAttention(String x, String layer, String encoded) {
        String name = layer + ".EncDecAttention.";
        long width = graph.shape(name + "k.weight")[1];
        String keys = graph.reshape(graph.weight(name + "k.weight"), graph.heads(), -1, width);
        String values = graph.reshape(graph.weight(name + "v.weight"), graph.heads(), -1, width);
        String queries = graph.op("MatMul", graph.splitHeads(graph.norm(x, layer + ".layer_norm"), name + "q"), keys);
        String attended = graph.attend(graph.op("MatMul", queries, graph.transpose(encoded, 1, 0)), encoded);
        attended = graph.op("MatMul", attended, graph.transpose(values, 0, 2, 1));
        return graph.op("Add", x, graph.linear(graph.joinHeads(attended), name + "o"));
    }

    private String feedForward(String x, String layer) {
        String normed = graph.norm(x, layer + ".layer_norm");
        String name = layer + ".DenseReluDense.";
        String gated = graph.op(
                "Mul", graph.op("FastGelu", graph.linear(normed, name + "wi_0")), graph.linear(normed, name + "wi_1"));
        // A few of these activations are thousands of times the rest.
        return graph.op("Add", x, graph.linearByToken(gated, name + "wo"));
    }
}
