package dev.plumbline.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Threads;
import dev.plumbline.testing.Samples;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class InferenceSchedulerTest {
    private final InferenceScheduler scheduler = new InferenceScheduler(Samples.modelSettings("threads=1"));

    @AfterEach
    void stop() {
        scheduler.close();
    }

    @Test
    void answersGoFirstButIndexingIsNotStarved() {
        List<Priority> order = new CopyOnWriteArrayList<>();
        ExecutorService callers = Executors.newCachedThreadPool();
        List<CompletableFuture<List<Boolean>>> work = Stream.of(Priority.INDEX, Priority.ANSWER)
                .map(priority -> CompletableFuture.supplyAsync(
                        () -> scheduler.map(priority, Collections.nCopies(100, priority), each -> {
                            Threads.pause(Duration.ofMillis(3));
                            return order.add(each);
                        }),
                        callers))
                .toList();
        work.forEach(CompletableFuture::join);
        callers.shutdown();

        List<Priority> contested = order.subList(order.indexOf(Priority.ANSWER), order.lastIndexOf(Priority.ANSWER));
        assertThat(Collections.frequency(contested, Priority.INDEX)).isBetween(1, 50);
    }

    @Test
    void cancelledWorkLeavesItsOtherInputsUncomputed() {
        AtomicInteger computed = new AtomicInteger();
        Cancellation.Watch watch = Cancellation.whenGone(() -> computed.get() >= 3);
        try (watch) {
            assertThatThrownBy(() -> scheduler.map(
                            Priority.CHECK, Collections.nCopies(1000, 1), input -> computed.incrementAndGet()))
                    .hasMessageContaining("has gone");
        }

        assertThat(scheduler
                        .map(Priority.CHECK, List.of(1), input -> computed.get())
                        .get(0))
                .isLessThan(20);
    }
}
