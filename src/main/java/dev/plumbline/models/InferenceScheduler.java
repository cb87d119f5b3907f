package dev.plumbline.models;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Runs all inference. Each worker computes one input on one core, which wastes nothing on padding or on
 * threads waiting for each other. Under load, of every fifteen turns answers get eight, callers' checks four,
 * judging two and indexing one.
 */
@Component
public class InferenceScheduler implements AutoCloseable {
    private static final List<Priority> TURNS = Stream.of(
                    Collections.nCopies(8, Priority.ANSWER),
                    Collections.nCopies(4, Priority.CHECK),
                    Collections.nCopies(2, Priority.JUDGE),
                    List.of(Priority.INDEX))
            .flatMap(List::stream)
            .toList();

    private final Map<Priority, BlockingQueue<Runnable>> queues = new EnumMap<>(Priority.class);
    private final Semaphore waiting = new Semaphore(0);
    private final ExecutorService workers;
    private final int threads;

    private int turn;

    public InferenceScheduler(ModelSettings settings) {
        threads = settings.threads() > 0
                ? settings.threads()
                : Runtime.getRuntime().availableProcessors();
        for (Priority priority : Priority.values()) {
            // Short and fair, so that callers take turns and a long batch cannot get ahead of a short one.
            queues.put(priority, new ArrayBlockingQueue<>(4 * threads, true));
        }
        workers = Executors.newFixedThreadPool(threads, Threads.daemons("inference"));
        for (int i = 0; i < threads; i++) {
            workers.execute(this::work);
        }
    }

    public int threads() {
        return threads;
    }

    /** Applies the model to each input, and returns the results in the order of the inputs. */
    public <T, R> List<R> map(Priority priority, List<T> inputs, Function<T, R> model) {
        List<FutureTask<R>> tasks = new ArrayList<>();

        try {
            for (T input : inputs) {
                FutureTask<R> task = new FutureTask<>(() -> model.apply(input));
                do {
                    Cancellation.check();
                } while (!queue(priority).offer(task, 100, TimeUnit.MILLISECONDS));
                tasks.add(task);
                waiting.release();
            }
            List<R> results = new ArrayList<>();
            for (FutureTask<R> task : tasks) {
                Cancellation.check();
                results.add(Cancellation.await(task));
            }
            return results;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.of(e);
        } catch (ExecutionException e) {
            throw Problem.of(e);
        } finally {

            tasks.forEach(task -> task.cancel(false));
        }
    }

    private void work() {
        try {
            while (true) {
                waiting.acquire();
                next().run();
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized Runnable next() {
        turn = (turn + 1) % TURNS.size();
        Runnable task = queue(TURNS.get(turn)).poll();
        for (Priority priority : Priority.values()) {
            task = task != null ? task : queue(priority).poll();
        }
        return requireNonNull(task, "a permit stands for a queued task");
    }

    private BlockingQueue<Runnable> queue(Priority priority) {
        return requireNonNull(queues.get(priority));
    }

    @Override
    public void close() {
        Threads.stop(workers);
    }
}
