package dev.plumbline.index;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Markup;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;

/** What the stores outside the process share: how a failure is told, and the size of a write. */
public record RemoteStore(String name, URI address) {
    public static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int BATCH = 256;

    public RemoteStore {
        LoggerFactory.getLogger(RemoteStore.class).info("The index is in {} at {}", name, address);
    }

    public <T> T call(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception failure) {
            if (failure instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            String cause =
                    Problem.causes(failure).stream().map(Throwable::toString).collect(joining(" "));
            String fix = cause.matches("(?s).*(UNAUTHENTICATED|PERMISSION_DENIED).*")
                    ? "It refused the key: set plumbline.index.api-key."
                    : "Start it, or correct plumbline.index.url, which must name its gRPC port.";
            String why = Markup.oneLine(Problem.rootMessage(failure)).replaceFirst("(.{160}).+", "$1");
            throw new Problem(
                    Problem.Kind.UNAVAILABLE, name + " at " + address + " cannot be used (" + why + "). " + fix);
        }
    }

    public static List<List<Chunk>> batches(List<Chunk> chunks) {
        return Lists.partition(chunks, BATCH);
    }
}
