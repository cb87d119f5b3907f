package dev.plumbline.models;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.base.Threads;
import dev.plumbline.testing.Samples;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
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
}
