package dev.plumbline.eval.fit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Json;
import dev.plumbline.base.Progress;
import dev.plumbline.base.Threads;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.local.AnswerRelevance;
import dev.plumbline.check.local.SecondLook;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Manifest;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Profile;
import dev.plumbline.models.Regression;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Fits every decision on the training half of the data, then measures the product on rows that its regressions did not see.
 * Of held-out rows it gives out only counts.
 */
public final class Fit implements AutoCloseable {
    private final Map<Lesson, List<RowSamples>> samples = new LinkedHashMap<>();
    private final Map<Trials.Key, Regression> fitted = new HashMap<>();
    private final List<String> unfitted = new ArrayList<>();
    private final List<Curriculum<?>> curricula;
    private final List<Lesson> lessons;
    private final ExecutorService threads;
    private final Trials trials;
    private final Path out;
    private final Consumer<String> log;

    /** The product's parts, wired to the trials. The asker puts a request to the documents of one of the data's corpora. */
    public record Product(
            ClaimChecker checker,
            AnswerRelevance relevance,
            SecondLook secondLook,
            Calibration calibration,
            Embedder embedder,
            Profile profile,
            BiFunction<String, AskRequest, Inquiry> asker) {}

    /** The training rows' signals and mistakes are written into {@code out}. */
    public Fit(LabelledData data, Product product, Trials trials, int atOnce, Path out, Consumer<String> log) {
        List<Curriculum<?>> taught = new ArrayList<>();
        if (!data.drafts().isEmpty()) {
            taught.add(new CheckerLessons(data.drafts(), product.checker(), product.profile()));
        }
        if (!data.questions().isEmpty()) {
            taught.add(new AnswerLessons(data.questions(), product));
        }
        this.curricula = List.copyOf(taught);
        this.lessons = Stream.concat(
                        taught.size() < 2
                                ? Stream.empty()
                                : RelevanceLessons.of(data.drafts(), product.relevance()).stream(),
                        curricula.stream().flatMap(each -> each.lessons().stream()))
                .toList();
        Set<String> learnt =
                lessons.stream().map(lesson -> lesson.key().decision().label()).collect(toSet());
        for (ModelRole role : ModelRole.values()) {
            Map<String, Regression> kept =
                    new HashMap<>(Profile.LIGHT.manifest(role).calibration());
            kept.putAll(trials.models().manifest(role).orElseThrow().calibration());
            Arrays.stream(Decision.values())
                    .filter(decision -> !learnt.contains(decision.label()) && kept.containsKey(decision.label()))
                    .forEach(decision -> fitted.put(new Trials.Key(decision, role), kept.get(decision.label())));
        }
        this.threads = Executors.newFixedThreadPool(atOnce, Threads.daemons("fit"));
        this.trials = trials;
        this.out = out;
        this.log = log;
    }

    /** Returns each role's manifest with its new calibration. A decision that no lesson is about keeps its regression. */
    public List<Manifest> learn() {
        lessons.forEach(this::learn);
        return Arrays.stream(ModelRole.values())
                .map(role -> {
                    Manifest manifest = trials.models().manifest(role).orElseThrow();
                    Map<String, Regression> calibration = new HashMap<>();
                    fitted.keySet().stream()
                            .filter(key -> key.role() == role)
                            .forEach(key -> calibration.put(key.decision().label(), fitted.get(key)));
                    return manifest.with(calibration);
                })
                .toList();
    }

    private void learn(Lesson lesson) {
        Lesson.Recorder recorder = new Lesson.Recorder() {
            @Override
            public <R> Trials.Recorded<R> record(Supplier<R> work) {
                Trials.Recorded<R> all = trials.run(lesson.dearest(), fitted, work);
                return new Trials.Recorded<>(
                        all.result(),
                        all.unfitted().stream()
                                .filter(seen -> seen.key().equals(lesson.key()))
                                .toList());
            }
        };
        String name = lesson.key().label();
        List<RowSamples> rows = each("Fitting " + name, lesson.rows(), row -> row.apply(recorder));
        Disk.write(
                out.resolve("signals").resolve(name + ".jsonl"),
                lines(rows.stream()
                        .map(row -> Json.object(
                                "set",
                                row.item().set(),
                                "id",
                                row.item().id(),
                                "fold",
                                row.item().fold(),
                                "wantsYes",
                                row.wantsYes(),
                                "gotYes",
                                row.gotYes(),
                                "samples",
                                row.samples()))));
        samples.put(lesson, rows);
        fitted.put(lesson.key(), lesson.fit(rows).orElseGet(() -> shipped(lesson.key())));
    }

    /** For a decision that the data says nothing about, as when its documents have no tables. */
    private Regression shipped(Trials.Key key) {
        unfitted.add(key.label());
        return requireNonNull(
                Profile.LIGHT
                        .manifest(key.role())
                        .calibration()
                        .get(key.decision().label()),
                key.label());
    }

    /** The report, in Markdown. Call it after {@link #learn}. */
    public String measure() {
        Map<Integer, Map<Trials.Key, Regression>> byFold = IntStream.range(0, Item.FOLDS)
                .boxed()
                .collect(toMap(fold -> fold, fold -> without(item -> item.fold() == fold)));
        Map<String, Map<Trials.Key, Regression>> byFamily = new ConcurrentHashMap<>();
        return (unfitted.isEmpty()
                        ? ""
                        : "Not fitted, for want of examples for both yes and no: " + String.join(", ", unfitted)
                                + ". These keep the shipped regression.\n\n")
                + section("Held-out rows", true, item -> fitted)
                + section(
                        "Held-out rows, with their whole set left out of the fit",
                        true,
                        item -> byFamily.computeIfAbsent(
                                item.family(),
                                family -> without(other -> other.family().equals(family))))
                + section(
                        "Training rows, cross-validated by document or pair",
                        false,
                        item -> requireNonNull(byFold.get(item.fold())));
    }

    /** A decision that cannot be fitted on the rest keeps its regression, and the log says so. */
    private Map<Trials.Key, Regression> without(Predicate<Item<?>> leftOut) {
        Map<Trials.Key, Regression> refitted = new HashMap<>(fitted);
        samples.forEach((lesson, rows) -> {
            List<RowSamples> rest =
                    rows.stream().filter(row -> !leftOut.test(row.item())).toList();
            if (rest.size() < rows.size()) {
                lesson.fit(rest)
                        .ifPresentOrElse(
                                regression -> refitted.put(lesson.key(), regression),
                                () -> log.accept("Too few rows are left to fit "
                                        + lesson.key().label()
                                        + " again, so a figure includes rows that it was fitted on."));
            }
        });
        return refitted;
    }

    private String section(String title, boolean heldOut, Function<Item<?>, Map<Trials.Key, Regression>> regressions) {
        List<Object> mistakes = new ArrayList<>();
        String tables = curricula.stream()
                .map(curriculum -> table(title, curriculum, heldOut, regressions, mistakes))
                .collect(joining("\n"));
        if (!heldOut) {
            Disk.write(out.resolve("mistakes.jsonl"), lines(mistakes.stream()));
        }
        return "## " + title + "\n\n" + tables + "\n";
    }

    private <T> String table(
            String title,
            Curriculum<T> curriculum,
            boolean heldOut,
            Function<Item<?>, Map<Trials.Key, Regression>> regressions,
            List<Object> mistakes) {
        List<Item<T>> items = curriculum.items().stream()
                .filter(item -> item.isHeldOut() == heldOut)
                .toList();
        Iterator<Curriculum.Measured> results = each(
                        title,
                        items,
                        item -> trials.run(ModelRole.READER, regressions.apply(item), () -> curriculum.measure(item))
                                .result())
                .iterator();
        Map<String, List<Curriculum.Measured>> bySet = new TreeMap<>();
        for (Item<T> item : items) {
            Curriculum.Measured measured = results.next();
            bySet.computeIfAbsent(item.set(), set -> new ArrayList<>()).add(measured);
            if (measured.mistake() != null) {
                mistakes.add(Json.object("set", item.set(), "row", item.row(), "got", measured.mistake()));
            }
        }
        return curriculum.table(bySet);
    }

    private <T, R> List<R> each(String what, List<T> rows, Function<T, R> work) {
        Progress progress = new Progress(what, rows.size(), "rows", log);
        List<CompletableFuture<R>> started = rows.stream()
                .map(row -> CompletableFuture.supplyAsync(() -> work.apply(row), threads)
                        .whenComplete((result, failure) -> progress.advance(1)))
                .toList();
        return started.stream().map(CompletableFuture::join).toList();
    }

    private static String lines(Stream<?> values) {
        return values.map(value -> Json.write(value) + "\n").collect(joining());
    }

    @Override
    public void close() {
        Threads.stop(threads);
    }
}
