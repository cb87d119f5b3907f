package dev.plumbline.documents.connectors.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.Source;
import dev.plumbline.text.Markup;
import java.io.IOException;
import java.net.UnknownHostException;
import java.text.Normalizer;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One sync of one source: the body of its route. One thread at a time uses it, and any may close it. */
public final class SyncRun implements AutoCloseable {
    private static final int MOST_REMARKS = 50;

    /** After every so many failed downloads, the source is asked whether it is down. */
    private static final int FAILURES_A_PROBE = 5;

    private final String name;
    private final Source source;
    private final String setup;
    private final Map<String, String> stamps = new HashMap<>();
    private final BooleanSupplier isStopping;
    private final Set<String> seen = new HashSet<>();
    private final Set<String> remarks = new LinkedHashSet<>();
    private final Deque<AutoCloseable> open = new ConcurrentLinkedDeque<>();
    private int moreRemarks;
    private @Nullable String error;
    private boolean isCutShort;
    private boolean isAborted;
    private int failedDownloads;
    private @Nullable Connector connector;
    private Consumer<String> restriction = path -> {};
    private @Nullable RightsSync rights;
    private Instant downloadsEnd = Instant.MAX;
    private boolean hasPostponed;
    private int fetched;
    private int removed;

    public SyncRun(String name, Source source, CorpusSettings corpus, BooleanSupplier isStopping) {
        this.name = name;
        this.source = source;
        this.isStopping = isStopping;
        // With another address or a higher limit, what is on record no longer stands for the original.
        this.setup = Hashes.ofParts(
                        source.url(),
                        source.endpoint(),
                        source.link(),
                        source.branch(),
                        corpus.maxFileSize().toString())
                .substring(0, 8);
    }

    /**
     * Readies the run for a sync. One that only tries the source goes without.
     *
     * @param recorded the stamps of the documents on record, by their whole paths
     * @param restrict takes a document that the source has restricted off the record
     */
    public void begin(Map<String, String> recorded, Consumer<String> restrict, RightsSync ofRun, Connector ofSource) {
        rights = ofRun;
        connector = ofSource;
        stamps.putAll(recorded);
        restriction = restrict;
    }

    public RightsSync rights() {
        return requireNonNull(rights);
    }

    /** True once the downloads have held up the next refresh of rights for long enough. The next sync goes on with them. */
    public boolean isOutOfTime() {
        return Instant.now().isAfter(downloadsEnd);
    }

    public Connector connector() {
        return requireNonNull(connector);
    }

    public boolean isAborted() {
        return isAborted;
    }

    public void countFetched() {
        fetched++;
    }

    public void countRemoved() {
        removed++;
    }

    public int fetched() {
        return fetched;
    }

    public int removed() {
        return removed;
    }

    /** Leaves the download to the next sync. */
    public void postpone(Item item) {
        hasPostponed = true;
        keep(item);
    }

    public boolean hasPostponed() {
        return hasPostponed;
    }

    /** A document that was not fetched keeps its last copy, under whichever path. */
    public void keep(Item item) {
        seen.addAll(rights().pathsOf(item));
    }

    /** The stamps on record, under whichever settings they were made, by the whole paths. */
    public Map<String, String> recordedStamps() {
        return stamps.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, each -> each.getValue().substring(setup.length())));
    }

    /** Removes at once a document that the source has restricted, however the sync ends. */
    public void restrict(String wholePath) {
        if (stamps.remove(wholePath) != null) {
            restriction.accept(wholePath);
            removed++;
        }
    }

    public String name() {
        return name;
    }

    public Source source() {
        return source;
    }

    public String wholePath(String path) {
        return Normalizer.normalize(name + "/" + path, Normalizer.Form.NFC);
    }

    public String wholeStamp(String stamp) {
        return setup + stamp;
    }

    /** The stamp that the document had when it was last fetched. */
    public Optional<String> stampOf(String path) {
        return Optional.ofNullable(stamps.get(wholePath(path)))
                .filter(stamp -> stamp.startsWith(setup))
                .map(stamp -> stamp.substring(setup.length()));
    }

    public boolean isOnRecord(String path) {
        return stamps.containsKey(wholePath(path));
    }

    /** False if it was listed before. */
    public boolean see(String path) {
        return seen.add(wholePath(path));
    }

    public void unsee(String path) {
        seen.remove(wholePath(path));
    }

    /** The documents on record that the listing did not have; none if it was cut short. */
    public List<String> missing() {
        return isCutShort
                ? List.of()
                : stamps.keySet().stream().filter(path -> !seen.contains(path)).toList();
    }

    public void remark(String remark) {
        if (remarks.size() < MOST_REMARKS || remarks.contains(remark)) {
            remarks.add(source.withoutSecrets(Markup.oneLine(remark)));
        } else {
            moreRemarks++;
        }
    }

    public List<String> remarks() {
        return Stream.concat(
                        remarks.stream(),
                        Stream.of("and " + moreRemarks + " more").limit(moreRemarks))
                .toList();
    }

    /** The sync goes on, and ends as failed. The first error is the one shown, and the others are remarks. */
    public void fail(String why) {
        if (error == null) {
            error = source.withoutSecrets(Markup.oneLine(why));
        } else {
            remark(why);
        }
    }

    /** Some files always fail, so only a source that is down ends the sync. */
    public void failDownload(String path, Exception failure) {
        fail(path + " could not be fetched: " + explain(failure));
        if (++failedDownloads % FAILURES_A_PROBE == 0) {
            try {
                connector().probe(this);
            } catch (IOException | RuntimeException down) {
                abort(down);
            }
        }
    }

    public void cutShort(String why) {
        isCutShort = true;
        fail(why + " Nothing was deleted.");
    }

    /** Ends the listing where it is. */
    public void abort(Throwable failure) {
        if (!isAborted) {
            isAborted = true;
            cutShort(isStopping() ? "The server was stopped." : explain(failure));
        }
    }

    /** The items until the sync is aborted. Camel's splitter reads on to the end after a failure, so none may be thrown at it. */
    public Iterator<Item> listing(Stream<Item> items) {
        if (source.hasOwnRights()) {
            downloadsEnd = Instant.now().plus(Collections.max(List.of(source.refresh(), Duration.ofMinutes(1))));
        }
        Iterator<Item> all = items.iterator();
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                try {
                    pause(Duration.ZERO);
                    return !isAborted && all.hasNext();
                } catch (RuntimeException failure) {
                    abort(failure);
                    return false;
                }
            }

            @Override
            public Item next() {
                return all.next();
            }
        };
    }

    @Nullable
    public String error() {
        return error;
    }

    /** Throws when the server is stopping. */
    public void pause(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0 && !isStopping.getAsBoolean(); left = end - System.nanoTime()) {
            Threads.pause(Duration.ofNanos(Math.min(left, Duration.ofMillis(200).toNanos())));
        }
        if (isStopping.getAsBoolean()) {
            throw new CancellationException("The server was stopped.");
        }
    }

    public boolean isStopping() {
        return isStopping.getAsBoolean();
    }

    public <T extends AutoCloseable> T closing(T resource) {
        open.push(resource);
        return resource;
    }

    @Override
    public void close() {
        for (AutoCloseable resource = open.poll(); resource != null; resource = open.poll()) {
            try {
                resource.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(SyncRun.class).debug("A connection to {} did not close", name);
            }
        }
    }

    /** For a fault of the source, which is no fault of Plumbline's. */
    public static Problem problem(String detail) {
        return new Problem(Problem.Kind.UNAVAILABLE, detail);
    }

    public static String explain(Throwable failure) {
        String message = Problem.behind(failure)
                .map(Throwable::getMessage)
                .orElseGet(() -> (Problem.causes(failure).stream().anyMatch(UnknownHostException.class::isInstance)
                                ? "Unknown host "
                                : "")
                        + Problem.rootMessage(failure));
        return message.endsWith(".") ? message : message + ".";
    }
}
