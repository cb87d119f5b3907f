package dev.plumbline.models.onnx;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.plumbline.base.Hashes;
import dev.plumbline.models.Manifest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Opens models in ONNX Runtime. A session runs on one thread, and the scheduler gives each core an input of its own. */
final class Sessions {

    static final OrtEnvironment RUNTIME = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);

    private Sessions() {}

    static OrtSession of(byte[] graph) throws OrtException {
        try (OrtSession.SessionOptions options = options()) {
            return RUNTIME.createSession(graph, options);
        }
    }

    static OrtSession of(Path graph) throws OrtException {
        try (OrtSession.SessionOptions options = options()) {
            return RUNTIME.createSession(graph.toString(), options);
        }
    }

    /** Builds a graph over the model's safetensors, unless it is already kept under {@code builds}. */
    static OrtSession build(Manifest manifest, Path safetensors, boolean quantized, Path builds)
            throws IOException, OrtException {
        return BuiltGraph.alone(builds, () -> findOrBuild(manifest, safetensors, quantized, builds));
    }

    private static OrtSession findOrBuild(Manifest manifest, Path safetensors, boolean quantized, Path builds)
            throws IOException, OrtException {
        Optional<Path> kept;
        try (Safetensors weights = new Safetensors(safetensors, RUNTIME);
                OrtSession.SessionOptions keeping = options();
                OrtSession.SessionOptions plain = options()) {
            byte[] plan = plan(manifest, new Graph(weights, manifest.architecture(), quantized));
            BuiltGraph built = new BuiltGraph(builds.resolve(quantized ? "int8" : "float")
                    .resolve(Hashes.ofParts(
                                    Hashes.of(plan),
                                    manifest.identity(),
                                    RUNTIME.getVersion(),
                                    String.valueOf(Quantizer.LARGEST))
                            .substring(0, 16)));
            BuiltGraph.Builder builder = options -> {
                options.addExternalInitializers(weights.bound());
                return RUNTIME.createSession(plan, options);
            };
            kept = built.find().or(() -> built.keep(keeping, builder));
            if (kept.isEmpty()) {
                return builder.with(plain);
            }
        }
        return of(kept.get());
    }

    private static byte[] plan(Manifest manifest, Graph graph) {
        String type = manifest.architecture().type();
        return graph.serialize(
                switch (type) {
                    case "bert", "roberta", "xlm-roberta", "mpnet" -> new BertGraph(graph, type).build(manifest.kind());
                    case "deberta-v2" -> new DebertaGraph(graph).build();
                    case "t5" -> new T5Graph(graph).build();
                    default ->
                        throw new IllegalArgumentException("its architecture (" + type
                                + ") runs only from an ONNX file; export one as model.onnx");
                });
    }

    private static OrtSession.SessionOptions options() throws OrtException {
        RUNTIME.setTelemetry(false);
        OrtSession.SessionOptions options = new OrtSession.SessionOptions();
        options.setIntraOpNumThreads(1);
        options.addConfigEntry("session.intra_op.allow_spinning", "0"); // a waiting thread leaves its core to others
        // The next level ties a kept graph to one processor.
        options.setOptimizationLevel(OrtSession.SessionOptions.OptLevel.EXTENDED_OPT);
        options.setMemoryPatternOptimization(false); // it would keep a plan for every input length
        return options;
    }
}
