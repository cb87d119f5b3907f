package dev.plumbline.app;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.steps.Admission;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Json;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Routes;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.local.AnswerRelevance;
import dev.plumbline.check.local.SecondLook;
import dev.plumbline.eval.fit.DiskOutputs;
import dev.plumbline.eval.fit.Fit;
import dev.plumbline.eval.fit.LabelledData;
import dev.plumbline.eval.fit.Trials;
import dev.plumbline.llm.Role;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.InferenceScheduler;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Manifest;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.onnx.OnnxModels;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ApplicationContext;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.Environment;

/** Wires a fit: one copy of the models, shared by a context for each corpus of the data, with no LLM. */
public final class FitApp {
    /** The manifests that were written, by role, and the report in Markdown. */
    public record Fitted(Map<ModelRole, Path> manifests, String report) {}

    private FitApp() {}

    /** The indexes and the models' outputs stay in the work folder, for the next fit. */
    public static Fitted run(
            LabelledData data, Map<String, String> given, Path out, Path work, Path manifests, Consumer<String> log) {

        Environment environment = Launch.environment(given);
        ModelSettings settings = Binder.get(environment).bindOrCreate("plumbline.models", ModelSettings.class);
        Map<String, ConfigurableApplicationContext> contexts = new TreeMap<>();
        try (InferenceScheduler scheduler = new InferenceScheduler(settings);
                OutsideHttp http = new OutsideHttp(environment);
                OnnxModels models = new OnnxModels(
                        settings, scheduler, new DiskOutputs(work.resolve("outputs")), environment, http)) {
            Trials trials = new Trials(models);
            Map<Class<?>, Object> parts = Map.of(
                    LocalModels.class,
                    trials.models(),
                    Calibration.class,
                    trials.calibration(),
                    Embedder.class,
                    models.embedder());
            models.shortfall().ifPresent(why -> {
                throw Problem.setup("A fit needs every model of its profile, but this machine is " + why + ".");
            });
            data.corpora()
                    .forEach((name, folder) -> contexts.put(
                            name,
                            AnsweringApp.start(
                                    isolated(given),
                                    folder.toString(),
                                    work.resolve("indexes").resolve(name),
                                    parts)));
            if (contexts.isEmpty()) {
                contexts.put("", CheckerApp.start(isolated(given), parts));
            }
            ApplicationContext any = contexts.values().iterator().next();
            Fit.Product product = new Fit.Product(
                    any.getBean(ClaimChecker.class),
                    any.getBean(AnswerRelevance.class),
                    any.getBean(SecondLook.class),
                    trials.calibration(),
                    models.embedder(),
                    settings.profile(),
                    (corpus, request) -> ask(requireNonNull(contexts.get(corpus)), request));
            try (Fit fit = new Fit(data, product, trials, scheduler.threads() + 1, out, log)) {
                Map<ModelRole, Path> written = new EnumMap<>(ModelRole.class);
                fit.learn().forEach(manifest -> written.put(manifest.kind(), write(manifest, manifests)));
                return new Fitted(
                        written,
                        "# Fit for " + String.join(", ", models.loaded().values()) + "\n\n" + fit.measure());
            }
        } finally {
            contexts.values().forEach(ConfigurableApplicationContext::close);
        }
    }

    /** Whatever the user's settings say: no LLM, no web, no pages from elsewhere, and the fit's own thresholds. */
    private static Map<String, String> isolated(Map<String, String> given) {
        Map<String, String> settings = new HashMap<>(given);
        Arrays.stream(Role.values())
                .forEach(role -> settings.put("plumbline.llm.roles." + role.label() + ".provider", "none"));
        Map.of(
                        "web.provider",
                        "none",
                        "corpus.urls",
                        "",
                        "corpus.watch",
                        "24h",
                        "answer.domain",
                        "",
                        "answer.mode",
                        "gate",
                        "answer.deadline",
                        "1h",
                        "answer.min-confidence",
                        "0",
                        "answer.min-relevance",
                        "0.5",
                        "check.max-risk",
                        "0.5",
                        "check.second-opinion",
                        "false")
                .forEach((name, value) -> settings.put("plumbline." + name, value));

        return settings;
    }

    /** As direct:ask does, but nothing is recorded. */
    private static Inquiry ask(ApplicationContext context, AskRequest request) {
        return context.getBean(Routes.class)
                .call("direct:correct", context.getBean(Admission.class).admit(request), Inquiry.class);
    }

    private static Path write(Manifest manifest, Path folder) {
        Path file = folder.resolve(manifest.shortName() + ".json");
        Disk.write(file, Json.MAPPER.valueToTree(manifest).toPrettyString() + "\n");
        return file;
    }
}
