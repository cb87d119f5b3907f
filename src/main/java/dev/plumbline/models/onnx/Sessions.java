package dev.plumbline.models.onnx;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.plumbline.base.Hashes;
import dev.plumbline.models.Cores;
import dev.plumbline.models.Manifest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One model's sessions in ONNX Runtime, which fixes a session's threads when it opens. One session with many threads would
 * lose a seventh of the throughput under load.
 *
 * @param onAllCores null if the model runs on one core only
 */
record Sessions(OrtSession onOneCore, @Nullable OrtSession onAllCores) {

    static final OrtEnvironment RUNTIME = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);

    static Sessions of(byte[] graph) throws OrtException {
        try (OrtSession.SessionOptions options = options(1)) {
            return new Sessions(RUNTIME.createSession(graph, options), null);
        }
    }

    /** With more than one core, the graph is opened a second time, and takes the memory of its matrices again. */
    static Sessions of(Path graph, int cores) throws OrtException {
        return new Sessions(open(graph, 1), cores > 1 ? open(graph, cores) : null);
    }

    /** Builds a graph over the model's safetensors, unless it is already kept under {@code builds}. */
    static Sessions build(Manifest manifest, Path safetensors, boolean quantized, Path builds, int cores)
            throws IOException, OrtException {
        return BuiltGraph.alone(builds, () -> findOrBuild(manifest, safetensors, quantized, builds, cores));
    }

    private static Sessions findOrBuild(Manifest manifest, Path safetensors, boolean quantized, Path builds, int cores)
            throws IOException, OrtException {
        Optional<Path> kept;
        try (Safetensors weights = new Safetensors(safetensors, RUNTIME);
                OrtSession.SessionOptions keeping = options(1);
                OrtSession.SessionOptions plain = options(1)) {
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
                return new Sessions(builder.with(plain), null);
            }
        }
        return of(kept.get(), cores);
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

    private static OrtSession open(Path graph, int threads) throws OrtException {
        try (OrtSession.SessionOptions options = options(threads)) {
            return RUNTIME.createSession(graph.toString(), options);
        }
    }

    private static OrtSession.SessionOptions options(int threads) throws OrtException {
        RUNTIME.setTelemetry(false);
        OrtSession.SessionOptions options = new OrtSession.SessionOptions();
        options.setIntraOpNumThreads(threads);
        options.addConfigEntry("session.intra_op.allow_spinning", "0"); // a waiting thread leaves its core to others
        // The next level ties a kept graph to one processor.
        options.setOptimizationLevel(OrtSession.SessionOptions.OptLevel.EXTENDED_OPT);
        options.setMemoryPatternOptimization(false); // it would keep a plan for every input length
        return options;
    }

    OrtSession on(Cores cores) {
        return cores == Cores.ALL && onAllCores != null ? onAllCores : onOneCore;
    }

    void close() throws OrtException {
        onOneCore.close();
        if (onAllCores != null) {
            onAllCores.close();
        }
    }
}
