package dev.plumbline.models.onnx;

import dev.plumbline.base.Json;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.InferenceScheduler;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.ModelNeeds;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Profile;
import dev.plumbline.models.RecentOutputs;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.springframework.core.env.StandardEnvironment;

/** The JVM's side of bench/inference.py: prints the seconds that each model takes over a file of pairs. */
public final class InferenceTimer {
    private InferenceTimer() {}

    /** The arguments are the file, with a tab in each line, and whether to quantize. */
    public static void main(String[] arguments) throws IOException {

        List<Entailment.Pair> pairs = Files.readAllLines(Path.of(arguments[0])).stream()
                .map(line -> line.split("\t", 2))
                .map(cells -> new Entailment.Pair(cells[1], cells[0]))
                .toList();
        ModelSettings settings = new ModelSettings(
                true,
                null,
                0,
                Boolean.parseBoolean(arguments[1]),
                Profile.LIGHT,
                null,
                null,
                null,
                null,
                new ModelSettings.Remote(null, null));
        try (InferenceScheduler scheduler = new InferenceScheduler(settings)) {
            LocalModels models = new OnnxModels(
                    settings,
                    scheduler,
                    new ModelNeeds(true),
                    new RecentOutputs(),
                    new StandardEnvironment(),
                    Samples.HTTP);
            String query = pairs.get(0).statement();
            Map<String, Consumer<List<Entailment.Pair>>> work = Map.of(
                    "reranker",
                    some -> models.reranker()
                            .orElseThrow()
                            .score(
                                    query,
                                    some.stream().map(Entailment.Pair::premise).toList(),
                                    Priority.ANSWER),
                    "reader",
                    some -> models.reader().orElseThrow().agreement(some, Priority.ANSWER),
                    "entailment",
                    some -> models.entailment().orElseThrow().judge(some, Priority.ANSWER));
            Map<String, Double> seconds = new TreeMap<>();
            work.forEach((name, model) -> {
                model.accept(pairs.subList(0, 2)); // loads and warms up
                long started = System.nanoTime();
                model.accept(pairs.subList(2, pairs.size()));
                seconds.put(name, (System.nanoTime() - started) / 1e9);
            });
            System.out.println(Json.write(seconds));
        }
    }
}
