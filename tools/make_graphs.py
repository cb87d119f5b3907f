"""Write the ONNX graphs under src/main/resources/graphs.

A graph holds a model's arithmetic and none of its weights. Each weight is declared under its
name in the publisher's safetensors file, and the JVM binds it when the model loads. A graph
takes one unpadded input at a time, so it needs no attention mask and a result never depends on
what else was being computed.

Usage: python tools/make_graphs.py   (needs the onnx and numpy packages)
"""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt
import onnx
from onnx import TensorProto, helper, numpy_helper

WINDOW = 512
HEADS = 12


@dataclass(frozen=True)
class Shape:
    """The dimensions of one model."""

    vocabulary: int
    width: int
    layers: int
    epsilon: float
    stored_as: int = TensorProto.FLOAT
    biased: bool = True
    quantized: bool = False


class Graph:
    """Collects nodes. Hidden states have the shape [tokens, width]."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[onnx.TensorProto] = []

    def op(self, kind: str, *inputs: str, **attributes: object) -> str:
        name = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [name], **attributes))  # type: ignore[arg-type]
        return name

    def constant(self, values: npt.ArrayLike, kind: npt.DTypeLike = np.int64) -> str:
        name = f"c{len(self.tensors)}"
        self.tensors.append(numpy_helper.from_array(np.asarray(values, dtype=kind), name))
        return name

    def stored(self, name: str, *dims: int, kind: int | None = None) -> str:
        tensor = TensorProto(name=name, dims=dims, data_type=kind or self.shape.stored_as)
        tensor.data_location = TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value="model.safetensors")
        if all(known.name != name for known in self.tensors):
            self.tensors.append(tensor)
        return name

    def weight(self, name: str, *dims: int) -> str:
        return self.op("Cast", self.stored(name, *dims), to=TensorProto.FLOAT)

    def project(self, x: str, name: str, inputs: int, outputs: int, exact: bool = False) -> str:
        """A matrix product. A quantized one names two tensors that the JVM derives from the weight as it loads."""
        if exact or not self.shape.quantized:
            return self.op("MatMul", x, self.op("Transpose", self.weight(f"{name}.weight", outputs, inputs)))
        rounded = self.stored(f"{name}.weight.int8", inputs, outputs, kind=TensorProto.INT8)
        scale = self.stored(f"{name}.weight.scale", outputs)
        return self.op("DynamicQuantizeMatMul", x, rounded, scale, domain="com.microsoft")

    def linear(self, x: str, name: str, inputs: int, outputs: int) -> str:
        product = self.project(x, name, inputs, outputs, exact=outputs == 1)
        return self.op("Add", product, self.weight(f"{name}.bias", outputs))

    def norm(self, x: str, name: str) -> str:
        gain, bias = (self.weight(f"{name}.{part}", self.shape.width) for part in ("weight", "bias"))
        return self.op("LayerNormalization", x, gain, bias, epsilon=self.shape.epsilon)

    def gelu(self, x: str) -> str:
        return self.op("Gelu", x, domain="com.microsoft")

    def heads(self, x: str, name: str, order: list[int]) -> str:
        """Project, then split into attention heads: [tokens, heads, size] in the given order."""
        width = self.shape.width
        x = (self.linear if self.shape.biased else self.project)(x, name, width, width)
        return self.op("Transpose", self.op("Reshape", x, self.constant([-1, HEADS, width // HEADS])), perm=order)

    def join_heads(self, x: str) -> str:
        return self.op("Reshape", self.op("Transpose", x, perm=[1, 0, 2]), self.constant([-1, self.shape.width]))

    def by_distance(self, ids: str, table: npt.NDArray[np.int64]) -> str:
        """For each query and key token, the table's entry for the query's position less the key's."""
        tokens = self.op("Squeeze", self.op("Shape", self.flat(ids)))
        position = self.op("Range", self.constant(0), tokens, self.constant(1))
        distance = self.op("Sub", self.op("Unsqueeze", position, self.constant([1])), position)
        return self.op("Gather", self.constant(table), self.op("Add", distance, self.constant(WINDOW - 1)))

    def span(self, x: str, start: str, end: str, axis: int) -> str:
        return self.op("Slice", x, start, end, self.constant([axis]))

    def first_token(self, x: str) -> str:
        return self.span(x, self.constant([0]), self.constant([1]), 0)

    def finish_layer(self, x: str, scores: str, values: str, name: str, terms: int) -> str:
        """Softmax over the attention scores, then the feed-forward half of the layer."""
        width = self.shape.width
        scale = self.constant(1 / math.sqrt(terms * width // HEADS), np.float32)
        mixed = self.op("MatMul", self.op("Softmax", self.op("Mul", scores, scale), axis=-1), values)
        x = self.op("Add", x, self.linear(self.join_heads(mixed), f"{name}.attention.output.dense", width, width))
        x = self.norm(x, f"{name}.attention.output.LayerNorm")
        wide = self.gelu(self.linear(x, f"{name}.intermediate.dense", width, 4 * width))
        x = self.op("Add", x, self.linear(wide, f"{name}.output.dense", 4 * width, width))
        return self.norm(x, f"{name}.output.LayerNorm")

    def words(self, table: str, ids: str = "input_ids") -> str:
        rows = self.op("Gather", self.stored(table, self.shape.vocabulary, self.shape.width), self.flat(ids))
        return self.op("Cast", rows, to=TensorProto.FLOAT)

    def flat(self, name: str) -> str:
        return self.op("Reshape", name, self.constant([-1]))

    def save(self, name: str, inputs: list[str], logits: str) -> None:
        self.nodes.append(helper.make_node("Identity", [logits], ["logits"]))
        graph = helper.make_graph(
            self.nodes,
            name,
            [helper.make_tensor_value_info(each, TensorProto.INT64, [1, f"{each}_count"]) for each in inputs],
            [helper.make_tensor_value_info("logits", TensorProto.FLOAT, None)],
            self.tensors,
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        folder = Path(__file__).resolve().parent.parent / "src/main/resources/graphs"
        model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
        (folder / f"{name}.onnx").write_bytes(model.SerializeToString())


def bert_encoder(g: Graph) -> str:
    """BERT as a classifier: only the first token is read, so the last layer computes no other."""
    width = g.shape.width
    positions = g.weight("bert.embeddings.position_embeddings.weight", WINDOW, width)
    positions = g.span(positions, g.constant([0]), g.op("Shape", g.flat("input_ids")), 0)
    segments = g.weight("bert.embeddings.token_type_embeddings.weight", 2, width)
    x = g.op("Gather", segments, g.flat("token_type_ids"))
    x = g.op("Add", g.op("Add", g.words("bert.embeddings.word_embeddings.weight"), x), positions)
    x = g.norm(x, "bert.embeddings.LayerNorm")
    for layer in range(g.shape.layers):
        name = f"bert.encoder.layer.{layer}"
        keys = g.heads(x, f"{name}.attention.self.key", [1, 2, 0])
        values = g.heads(x, f"{name}.attention.self.value", [1, 0, 2])
        if layer == g.shape.layers - 1:
            x = g.first_token(x)
        scores = g.op("MatMul", g.heads(x, f"{name}.attention.self.query", [1, 0, 2]), keys)
        x = g.finish_layer(x, scores, values, name, 1)
    return x


def deberta_buckets() -> npt.NDArray[np.int64]:
    """DeBERTa's row for each distance from -511 to 511: exact up to 128, logarithmic beyond."""
    distance = np.arange(1 - WINDOW, WINDOW)
    far = np.ceil(np.log(np.maximum(np.abs(distance), 1) / 128) / np.log((WINDOW - 1) / 128) * 127) + 128
    bucket = np.where(np.abs(distance) <= 128, distance, far * np.sign(distance))
    rows: npt.NDArray[np.int64] = np.clip(bucket + 256, 0, WINDOW - 1).astype(np.int64)
    return rows


def deberta_encoder(g: Graph) -> str:
    """DeBERTa v3 (He et al. 2021), scoring only the distances that the input's length can hold."""
    width = g.shape.width
    x = g.norm(g.words("deberta.embeddings.word_embeddings.weight"), "deberta.embeddings.LayerNorm")
    relative = g.norm(g.weight("deberta.encoder.rel_embeddings.weight", WINDOW, width), "deberta.encoder.LayerNorm")
    rows = g.by_distance("input_ids", deberta_buckets())
    low = g.op("ReduceMin", g.flat(rows))
    high = g.op("Add", g.op("ReduceMax", g.flat(rows)), g.constant(1))
    by_query = g.op("Expand", g.op("Sub", rows, low), g.constant([HEADS, 1, 1]))
    by_key = g.op("Transpose", by_query, perm=[0, 2, 1])
    for layer in range(g.shape.layers):
        name = f"deberta.encoder.layer.{layer}"
        query, key = f"{name}.attention.self.query_proj", f"{name}.attention.self.key_proj"
        keys = g.heads(x, key, [1, 0, 2])
        values = g.heads(x, f"{name}.attention.self.value_proj", [1, 0, 2])
        if layer == g.shape.layers - 1:
            x = g.first_token(x)
            by_query = g.span(by_query, g.constant([0]), g.constant([1]), 1)
            by_key = g.span(by_key, g.constant([0]), g.constant([1]), 2)
        queries = g.heads(x, query, [1, 0, 2])
        to_position = g.op("MatMul", queries, g.span(g.heads(relative, key, [1, 2, 0]), low, high, 2))
        from_position = g.op("MatMul", keys, g.span(g.heads(relative, query, [1, 2, 0]), low, high, 2))
        scores = g.op("MatMul", queries, g.op("Transpose", keys, perm=[0, 2, 1]))
        scores = g.op("Add", scores, g.op("GatherElements", to_position, by_query, axis=2))
        from_position = g.op("Transpose", g.op("GatherElements", from_position, by_key, axis=2), perm=[0, 2, 1])
        x = g.finish_layer(x, g.op("Add", scores, from_position), values, name, 3)
    return x


def t5_buckets(both_ways: bool) -> npt.NDArray[np.int64]:
    """T5's row for each distance: exact for the nearest half of the rows, logarithmic up to 128."""
    distance = np.arange(1 - WINDOW, WINDOW)
    size = 16 if both_ways else 32
    reach = np.abs(distance) if both_ways else np.maximum(distance, 0)
    near = size // 2
    far = near + np.floor(np.log2(np.maximum(reach, 1) / near) / np.log2(128 / near) * near)
    bucket = np.where(reach < near, reach, np.minimum(far, size - 1)) + size * (both_ways & (distance < 0))
    rows: npt.NDArray[np.int64] = bucket.astype(np.int64)
    return rows


def t5_norm(g: Graph, x: str, name: str) -> str:
    gain = g.weight(f"{name}.weight", g.shape.width)
    return g.op("SimplifiedLayerNormalization", x, gain, epsilon=g.shape.epsilon, axis=-1)


def t5_self_attention(g: Graph, x: str, name: str, bias: str) -> str:
    width, normed = g.shape.width, t5_norm(g, x, f"{name}.layer_norm")
    name += ".SelfAttention"
    scores = g.op("MatMul", g.heads(normed, f"{name}.q", [1, 0, 2]), g.heads(normed, f"{name}.k", [1, 2, 0]))
    shares = g.op("Softmax", g.op("Add", scores, bias), axis=-1)
    mixed = g.op("MatMul", shares, g.heads(normed, f"{name}.v", [1, 0, 2]))
    return g.op("Add", x, g.project(g.join_heads(mixed), f"{name}.o", width, width))


def t5_cross_attention(g: Graph, x: str, name: str, encoded: str) -> str:
    """Multiplies the few decoder tokens by the key and value weights, not the many encoded ones."""
    width, normed = g.shape.width, t5_norm(g, x, f"{name}.layer_norm")
    name += ".EncDecAttention"
    per_head = g.constant([HEADS, width // HEADS, width])
    keys, values = (g.op("Reshape", g.weight(f"{name}.{part}.weight", width, width), per_head) for part in "kv")
    queries = g.op("MatMul", g.heads(normed, f"{name}.q", [1, 0, 2]), keys)
    shares = g.op("Softmax", g.op("MatMul", queries, g.op("Transpose", encoded)), axis=-1)
    mixed = g.op("MatMul", g.op("MatMul", shares, encoded), g.op("Transpose", values, perm=[0, 2, 1]))
    return g.op("Add", x, g.project(g.join_heads(mixed), f"{name}.o", width, width))


def t5_feed_forward(g: Graph, x: str, name: str) -> str:
    width, wide, normed = g.shape.width, 2048, t5_norm(g, x, f"{name}.layer_norm")
    name += ".DenseReluDense"
    gate = g.op("FastGelu", g.project(normed, f"{name}.wi_0", width, wide), domain="com.microsoft")
    gated = g.op("Mul", gate, g.project(normed, f"{name}.wi_1", width, wide))
    # A few of these activations are thousands of times the rest, which eight bits would wipe out.
    return g.op("Add", x, g.project(gated, f"{name}.wo", wide, width, exact=True))


def t5_stack(g: Graph, side: str, ids: str, encoded: str | None) -> str:
    """T5's encoder (Raffel et al. 2020) or, given what that encoded, its decoder over a forced reply."""
    table = g.weight(f"{side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight", 32, HEADS)
    bias = g.op("Transpose", g.op("Gather", table, g.by_distance(ids, t5_buckets(encoded is None))), perm=[2, 0, 1])
    if encoded:
        hidden = g.by_distance(ids, np.where(np.arange(1 - WINDOW, WINDOW) < 0, -(10**9), 0))
        bias = g.op("Add", bias, g.op("Cast", hidden, to=TensorProto.FLOAT))
    x = g.words("shared.weight", ids)
    for layer in range(g.shape.layers):
        name = f"{side}.block.{layer}.layer"
        x = t5_self_attention(g, x, f"{name}.0", bias)
        if encoded:
            x = t5_cross_attention(g, x, f"{name}.1", encoded)
        x = t5_feed_forward(g, x, f"{name}.{2 if encoded else 1}")
    return t5_norm(g, x, f"{side}.final_layer_norm")


def main() -> None:
    for quantized, suffix in ((False, ""), (True, "-int8")):
        g = Graph(Shape(30522, 384, 6, 1e-12, quantized=quantized))
        pooled = g.op("Tanh", g.linear(bert_encoder(g), "bert.pooler.dense", 384, 384))
        g.save(f"reranker{suffix}", ["input_ids", "token_type_ids"], g.linear(pooled, "classifier", 384, 1))

        g = Graph(Shape(32128, 768, 12, 1e-6, biased=False, quantized=quantized))
        decoded = t5_stack(g, "decoder", "decoder_input_ids", t5_stack(g, "encoder", "input_ids", None))
        g.save(f"reader{suffix}", ["input_ids", "decoder_input_ids"], g.project(decoded, "lm_head", 768, 32128))

    g = Graph(Shape(128100, 768, 12, 1e-7, TensorProto.FLOAT16))
    pooled = g.gelu(g.linear(deberta_encoder(g), "pooler.dense", 768, 768))
    g.save("entailment", ["input_ids"], g.linear(pooled, "classifier", 768, 3))


if __name__ == "__main__":
    main()
