package dev.plumbline.eval.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.base.Progress;
import dev.plumbline.base.Threads;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** The rows that a run has finished, kept as they come so that the same command can go on after an interruption. */
public final class Journal<T> {
    private final Path file;
    private final String run;
    private final Class<T> type;
    private final Map<String, JsonNode> done = new HashMap<>();

    /** A result is used again only for the same input and the same {@code settings}. */
    public Journal(Path file, Object settings, Class<T> type) {
        this.file = file;
        this.run = Json.write(settings);
        this.type = type;
        if (Files.exists(file)) {
            // A crash may have cut a line short; that row is done again.
            new String(Disk.read(file), UTF_8)
                    .lines()
                    .map(line -> line.split("\t", -1))
                    .filter(parts -> parts.length == 3)
                    .forEach(parts -> done.put(parts[0], Fields.tree(parts[1])));
        }
    }

    /** Returns a result for each input, in order. Those that are not {@code sound} are not kept, so the next run tries them again. */
    public <I> List<T> run(List<I> inputs, int atOnce, Function<I, T> work, Predicate<T> sound, Consumer<String> log) {
        long left =
                inputs.stream().filter(input -> !done.containsKey(key(input))).count();
        if (left < inputs.size()) {
            log.accept("Resuming: " + (inputs.size() - left) + " of " + inputs.size() + " rows are done.");
        }
        Progress progress = new Progress("Scoring", left, "rows", log);
        ExecutorService threads = Executors.newFixedThreadPool(atOnce, Threads.daemons("eval"));
        try {
            return inputs.stream()
                    .map(input -> CompletableFuture.supplyAsync(
                            () -> {
                                JsonNode earlier = done.get(key(input));
                                if (earlier != null) {
                                    return Json.MAPPER.convertValue(earlier, type);
                                }
                                T result = work.apply(input);
                                if (sound.test(result)) {
                                    keep(key(input), result);
                                }
                                progress.advance(1);
                                return result;
                            },
                            threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            threads.shutdownNow();
        }
    }

    private String key(Object input) {
        return Hashes.ofParts(run, Json.write(input));
    }

    private synchronized void keep(String key, T result) {
        Disk.append(file, "\n" + key + "\t" + Json.write(result) + "\t");
    }

    /** For a run with nothing left to do: the next one starts afresh. */
    public void discard() {
        Disk.delete(file);
    }
}
