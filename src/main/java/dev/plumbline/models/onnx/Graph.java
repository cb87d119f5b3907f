package dev.plumbline.models.onnx;

import ai.onnx.proto.OnnxMl.AttributeProto;
import ai.onnx.proto.OnnxMl.GraphProto;
import ai.onnx.proto.OnnxMl.ModelProto;
import ai.onnx.proto.OnnxMl.NodeProto;
import ai.onnx.proto.OnnxMl.OperatorSetIdProto;
import ai.onnx.proto.OnnxMl.StringStringEntryProto;
import ai.onnx.proto.OnnxMl.TensorProto;
import ai.onnx.proto.OnnxMl.TensorShapeProto;
import ai.onnx.proto.OnnxMl.TypeProto;
import ai.onnx.proto.OnnxMl.ValueInfoProto;
import dev.plumbline.models.Manifest;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Builds an ONNX graph over the weights of a safetensors file. A value is the name of a node's output. The graph takes
 * one unpadded input at a time, so it needs no attention mask, and a result never depends on the rest of a batch.
 */
final class Graph {
    /** The most tokens for which the tables of distances are made. */
    static final int LONGEST = 512;

    private static final String MICROSOFT = "com.microsoft";
    private static final Set<String> MICROSOFT_OPS = Set.of("Gelu", "FastGelu", "DynamicQuantizeMatMul");

    private final GraphProto.Builder graph = GraphProto.newBuilder().setName("model");
    private final Set<String> declared = new HashSet<>();
    private final Safetensors weights;
    private final Manifest.Architecture architecture;
    private final boolean quantized;

    Graph(Safetensors weights, Manifest.Architecture architecture, boolean quantized) {
        this.weights = weights;
        this.architecture = architecture;
        this.quantized = quantized;
    }

    boolean has(String weight) {
        return weights.has(weight);
    }

    long[] shape(String weight) {
        return weights.shape(weight);
    }

    int heads() {
        return architecture.heads();
    }

    /** How many layers have a weight of this name, in which %d stands for the layer's number. */
    int layers(String weight) {
        return (int) IntStream.iterate(0, layer -> has(weight.formatted(layer)), layer -> layer + 1)
                .count();
    }

    /** An input of token ids, as [tokens]. */
    String input(String name) {
        TensorShapeProto.Builder shape = TensorShapeProto.newBuilder()
                .addDim(TensorShapeProto.Dimension.newBuilder().setDimValue(1))
                .addDim(TensorShapeProto.Dimension.newBuilder().setDimParam(name + "_count"));
        graph.addInput(value(
                name,
                TypeProto.Tensor.newBuilder()
                        .setElemType(TensorProto.DataType.INT64_VALUE)
                        .setShape(shape)));
        return reshape(name, -1);
    }

    String op(String type, String... inputs) {
        return op(type, List.of(), inputs);
    }

    String op(String type, List<AttributeProto> attributes, String... inputs) {
        String output = "n" + graph.getNodeCount();
        graph.addNode(NodeProto.newBuilder()
                .setOpType(type)
                .setDomain(MICROSOFT_OPS.contains(type) ? MICROSOFT : "")
                .addAllInput(List.of(inputs))
                .addOutput(output)
                .addAllAttribute(attributes));
        return output;
    }

    static AttributeProto attribute(String name, long value) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INT)
                .setI(value)
                .build();
    }

    private static AttributeProto attribute(String name, List<Long> values) {
        return AttributeProto.newBuilder()
                .setName(name)
                .setType(AttributeProto.AttributeType.INTS)
                .addAllInts(values)
                .build();
    }

    String vector(long... values) {
        return constant(TensorProto.newBuilder()
                .setDataType(TensorProto.DataType.INT64_VALUE)
                .addDims(values.length)
                .addAllInt64Data(Arrays.stream(values).boxed().toList()));
    }

    String scalar(long value) {
        return constant(TensorProto.newBuilder()
                .setDataType(TensorProto.DataType.INT64_VALUE)
                .addInt64Data(value));
    }

    String times(String x, double factor) {
        return op(
                "Mul",
                x,
                constant(TensorProto.newBuilder()
                        .setDataType(TensorProto.DataType.FLOAT_VALUE)
                        .addFloatData((float) factor)));
    }

    String floats(String x) {
        return op("Cast", List.of(attribute("to", TensorProto.DataType.FLOAT_VALUE)), x);
    }

    String reshape(String x, long... shape) {
        return op("Reshape", x, vector(shape));
    }

    String transpose(String x, long... order) {
        return op(
                "Transpose",
                List.of(attribute("perm", Arrays.stream(order).boxed().toList())),
                x);
    }

    String slice(String x, String start, String end, int axis) {
        return op("Slice", x, start, end, vector(axis));
    }

    /** Only the first token, along the axis that holds the tokens. */
    String first(String x, int axis) {
        return slice(x, vector(0), vector(1), axis);
    }

    String weight(String name) {
        return floats(stored(name));
    }

    /** The rows of an embedding table. */
    String lookUp(String table, String rows) {
        return floats(op("Gather", stored(table), rows));
    }

    /** A linear layer, with its bias if it has one; on integers if the graph is quantized. */
    String linear(String x, String name) {
        return linear(x, name, quantized);
    }

    String linearInFloats(String x, String name) {
        return linear(x, name, false);
    }
    /** As {@link #linear}, but each token is scaled alone, so that one token's outliers do not wipe out the others. */
    String linearByToken(String x, String name) {
        if (!quantized) {
            return linearInFloats(x, name);
        }
        String largest = op("ReduceMax", List.of(attribute("axes", List.of(-1L))), op("Abs", x));
        return op("Mul", linear(op("Div", x, largest), name), largest);
    }

    /** A LayerNormalization, or T5's form of it, which has no bias. */
    String norm(String x, String name) {
        List<AttributeProto> attributes = List.of(
                attribute("axis", -1),
                AttributeProto.newBuilder()
                        .setName("epsilon")
                        .setType(AttributeProto.AttributeType.FLOAT)
                        .setF((float) architecture.epsilon())
                        .build());
        return has(name + ".bias")
                ? op("LayerNormalization", attributes, x, weight(name + ".weight"), weight(name + ".bias"))
                : op("SimplifiedLayerNormalization", attributes, x, weight(name + ".weight"));
    }

    /** Projects [tokens, width], and splits it into attention heads: [heads, tokens, size]. */
    String splitHeads(String x, String name) {
        return transpose(reshape(linear(x, name), 0, heads(), -1), 1, 0, 2);
    }

    /** The same as [heads, size, tokens], ready to multiply the queries by. */
    String splitKeys(String x, String name) {
        return transpose(reshape(linear(x, name), 0, heads(), -1), 1, 2, 0);
    }

    /** {@link #splitKeys} of a constant. In floats, the runtime computes it once, while it loads the graph. */
    String splitConstantKeys(String constant, String name) {
        return transpose(reshape(linearInFloats(constant, name), 0, heads(), -1), 1, 2, 0);
    }

    String joinHeads(String x) {
        return reshape(transpose(x, 1, 0, 2), 0, -1);
    }

    String attend(String scores, String values) {
        return op("MatMul", op("Softmax", scores), values);
    }

    /** [tokens, tokens]: for each query and key, the function of the query's position less the key's. */
    String byDistance(String ids, IntUnaryOperator function) {
        String position = op("Range", scalar(0), op("Squeeze", op("Shape", ids)), scalar(1));
        String distance = op("Sub", op("Unsqueeze", position, vector(1)), position);
        return op(
                "Gather",
                vector(IntStream.range(1 - LONGEST, LONGEST)
                        .map(function)
                        .asLongStream()
                        .toArray()),
                op("Add", distance, scalar(LONGEST - 1)));
    }

    byte[] serialize(String output) {
        graph.addOutput(value(output, TypeProto.Tensor.newBuilder().setElemType(TensorProto.DataType.FLOAT_VALUE)));
        return ModelProto.newBuilder()
                .setIrVersion(9)
                .addOpsetImport(OperatorSetIdProto.newBuilder().setDomain("").setVersion(17))
                .addOpsetImport(
                        OperatorSetIdProto.newBuilder().setDomain(MICROSOFT).setVersion(1))
                .setGraph(graph)
                .build()
                .toByteArray();
    }

    private String linear(String x, String name, boolean onIntegers) {
        String matrix = name + ".weight";
        String product;
        if (onIntegers) {
            long[] shape = shape(matrix);
            weights.use(matrix, true);
            product = op(
                    "DynamicQuantizeMatMul",
                    x,
                    declare(matrix + ".int8", TensorProto.DataType.INT8_VALUE, shape[1], shape[0]),
                    declare(matrix + ".scale", TensorProto.DataType.FLOAT_VALUE, shape[0]));
        } else {
            product = op("MatMul", x, transpose(weight(matrix), 1, 0));
        }
        return has(name + ".bias") ? op("Add", product, weight(name + ".bias")) : product;
    }

    private String stored(String name) {
        weights.use(name, false);
        int type = switch (weights.type(name)) {
            case FLOAT16 -> TensorProto.DataType.FLOAT16_VALUE;
            case BFLOAT16 -> TensorProto.DataType.BFLOAT16_VALUE;
            default -> TensorProto.DataType.FLOAT_VALUE;
        };
        return declare(name, type, shape(name));
    }

    /** Names a tensor whose data the runtime is given apart from the graph. */
    private String declare(String name, int type, long... shape) {
        if (declared.add(name)) {
            graph.addInitializer(TensorProto.newBuilder()
                    .setName(name)
                    .setDataType(type)
                    .addAllDims(Arrays.stream(shape).boxed().toList())
                    .setDataLocation(TensorProto.DataLocation.EXTERNAL)
                    .addExternalData(StringStringEntryProto.newBuilder()
                            .setKey("location")
                            .setValue("model.safetensors")));
        }
        return name;
    }

    private String constant(TensorProto.Builder tensor) {
        graph.addInitializer(tensor.setName("c" + graph.getInitializerCount()));
        return tensor.getName();
    }

    private static ValueInfoProto value(String name, TypeProto.Tensor.Builder tensor) {
        return ValueInfoProto.newBuilder()
                .setName(name)
                .setType(TypeProto.newBuilder().setTensorType(tensor))
                .build();
    }
}
