package dev.plumbline.documents;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Progress;
import dev.plumbline.base.Routes;
import dev.plumbline.base.Threads;
import dev.plumbline.documents.sources.DocumentVersion;
import dev.plumbline.models.InferenceScheduler;
import jakarta.annotation.PreDestroy;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/**
 * The documents waiting to be indexed, and the threads that take them through the ingest route. A path has at most one
 * wanted version: work on any other is dropped, however far it has come. Documents of each size have threads of their
 * own, so that a small change never waits for large files.
 */
@Component
public class IngestQueue {
    private static final Logger LOG = LoggerFactory.getLogger(IngestQueue.class);

    private static final long SMALL = 128 << 10;

    /** The largest document of each lane, in bytes. */
    private static final List<Long> LANES = List.of(16L << 10, SMALL, 1L << 20, Long.MAX_VALUE);

    private static final Comparator<Job> ORDER =
            Comparator.comparing((Job job) -> !job.urgent()).thenComparingLong(Job::order);

    /** {@code done} gives the reason why the document could not be read, if there is one. */
    private record Job(DocumentVersion wanted, boolean urgent, long order, CompletableFuture<Optional<String>> done) {}

    private final Map<String, Job> jobs = new ConcurrentHashMap<>();
    private final Map<String, Double> partDone = new ConcurrentHashMap<>();
    private final NavigableMap<Long, BlockingQueue<Job>> lanes = new TreeMap<>();
    private final ExecutorService workers = Executors.newCachedThreadPool(Threads.daemons("ingest"));
    private final Routes routes;
    private volatile Progress progress = new Progress("Indexing", 0, "documents", LOG::info);
    private long submitted;

    IngestQueue(Routes routes, InferenceScheduler scheduler) {
        this.routes = routes;
        int threads = Math.min(8, scheduler.threads() + 2);
        for (long largest : LANES) {
            BlockingQueue<Job> lane = new PriorityBlockingQueue<>(16, ORDER);
            lanes.put(largest, lane);
            IntStream.range(0, threads).forEach(i -> workers.execute(() -> work(lane)));
        }
    }

    /** Urgent work, an upload or a replacement, goes ahead of a long import. */
    synchronized CompletableFuture<Optional<String>> submit(DocumentVersion wanted, boolean urgent) {
        Job known = jobs.get(wanted.path());
        if (known != null && known.wanted().version().equals(wanted.version())) {
            return known.done();
        }
        if (jobs.isEmpty()) {
            progress = new Progress("Indexing", 0, "documents", LOG::info);
        }
        progress.expect(1);
        Job job = new Job(wanted, urgent, submitted++, new CompletableFuture<>());
        jobs.put(wanted.path(), job);
        requireNonNull(lanes.ceilingEntry(wanted.size())).getValue().add(job);
        return job.done();
    }

    synchronized void cancel(String path) {
        jobs.remove(path);
    }

    /** Ends the work on a version that is no longer wanted. */
    void requireWanted(DocumentVersion wanted) {
        Job job = jobs.get(wanted.path());
        if (job == null || !job.wanted().equals(wanted) || workers.isShutdown()) {
            throw new CancellationException();
        }
    }

    void advance(DocumentVersion wanted, double share) {
        partDone.merge(wanted.version(), share, Double::sum);
        progress.advance(share);
    }

    Optional<DocumentVersion> waiting(String path) {
        return Optional.ofNullable(jobs.get(path)).map(Job::wanted);
    }

    List<DocumentVersion> waiting() {
        return jobs.values().stream().map(Job::wanted).toList();
    }

    /** How far the import is, and the time left; empty when there is nothing to do. */
    public Optional<String> progress() {
        return jobs.isEmpty() ? Optional.empty() : Optional.of(progress.describe());
    }

    /** Waits for what is in the backlog now, and throws the first outage. */
    public void drain() {
        List.copyOf(jobs.values()).forEach(job -> job.done().join());
    }

    /** Waits for the small documents of the backlog, for the given time at most. The next comparison takes up a failure. */
    void drainSmall(Duration patience) {
        CompletableFuture.allOf(jobs.values().stream()
                        .filter(job -> job.wanted().size() <= SMALL)
                        .map(Job::done)
                        .toArray(CompletableFuture[]::new))
                .handle((done, failure) -> true)
                .completeOnTimeout(false, patience.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }

    private void work(BlockingQueue<Job> lane) {
        try {
            while (!workers.isShutdown()) {
                run(lane.take());
            }
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
        }
    }

    private void run(Job job) {
        DocumentVersion wanted = job.wanted();
        Optional<String> reason = Optional.empty();
        Problem failure = null;
        try {
            requireWanted(wanted);
            reason = Optional.ofNullable(routes.send("direct:ingest", wanted)
                    .getBody(Ingestion.Embedded.class)
                    .document()
                    .failure());
        } catch (Exception | OutOfMemoryError e) {
            failure =
                    Problem.causes(e).stream().anyMatch(CancellationException.class::isInstance) ? null : Problem.of(e);
        }
        progress.advance(1 - requireNonNullElse(partDone.remove(wanted.version()), 0.0));
        jobs.remove(wanted.path(), job);
        if (failure == null) {
            job.done().complete(reason);
        } else {
            job.done().completeExceptionally(failure);
        }
    }

    @EventListener(ContextClosedEvent.class)
    void stop() {
        workers.shutdown();
        lanes.values().stream()
                .flatMap(BlockingQueue::stream)
                .forEach(job -> job.done().completeExceptionally(Problem.of(new RejectedExecutionException())));
    }

    @PreDestroy
    void close() {
        Threads.stop(workers);
    }
}
