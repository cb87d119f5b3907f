package dev.plumbline.endpoints.http.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.base.Threads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConcurrencyTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private static List<Concurrency.Ticket> fill(
            Concurrency concurrency, String caller, Concurrency.Work work, int count) {
        return Stream.generate(() -> concurrency.enter(caller, work))
                .limit(count)
                .toList();
    }

    @Test
    void aCallerWhoHoldsEveryPlaceShutsOutNobodyElse() {
        Concurrency concurrency = new Concurrency(8, Integer.MAX_VALUE, MINUTE);
        fill(concurrency, "ann", Concurrency.Work.CHECK, 8);

        assertThatThrownBy(() -> concurrency.enter("ann", Concurrency.Work.CHECK))
                .hasMessageContaining("busy with 8");
        fill(concurrency, "ann", Concurrency.Work.QUESTION, 4);
        fill(concurrency, "bob", Concurrency.Work.CHECK, 4);
        assertThatThrownBy(() -> concurrency.enter("cat", Concurrency.Work.SEARCH))
                .hasMessageContaining("busy with 16");
    }

    @Test
    void lateChecksStopOnlyMoreChecksFromTheirCaller() {
        Concurrency concurrency = new Concurrency(64, Integer.MAX_VALUE, Duration.ofMillis(4));
        fill(concurrency, "ann", Concurrency.Work.CHECK, 8);
        Threads.pause(Duration.ofMillis(5));

        assertThatThrownBy(() -> concurrency.enter("ann", Concurrency.Work.CHECK))
                .hasMessageContaining("busy");
        assertThat(List.of(
                        concurrency.enter("ann", Concurrency.Work.QUESTION),
                        concurrency.enter("bob", Concurrency.Work.CHECK)))
                .hasSize(2);
    }

    @Test
    void aFreeTurnGoesToTheCallerWithFewestRunning() {
        Concurrency concurrency = new Concurrency(8, 2, MINUTE);
        List<Concurrency.Ticket> running = fill(concurrency, "ann", Concurrency.Work.QUESTION, 2);
        List<String> begun = new CopyOnWriteArrayList<>();
        for (String caller : List.of("ann", "bob")) {
            Thread waiting = new Thread(() -> {
                Concurrency.Ticket ticket = concurrency.enter(caller, Concurrency.Work.QUESTION);
                begun.add(caller);
                ticket.close();
            });
            waiting.start();
            await().until(() -> waiting.getState() == Thread.State.TIMED_WAITING);
        }

        running.get(0).close();

        await().untilAsserted(() -> assertThat(begun).containsExactly("bob", "ann"));
    }

    @Test
    void largeBodiesTakeTurnsInMemory() {
        Concurrency concurrency = new Concurrency(8, Integer.MAX_VALUE, MINUTE);
        List<Concurrency.Ticket> checks = fill(concurrency, "ann", Concurrency.Work.CHECK, 2);
        checks.get(0).hold(16 << 20);

        assertThatThrownBy(() -> checks.get(1).hold(16 << 20)).hasMessageContaining("other large requests");
        checks.get(0).close();
        checks.get(1).hold(16 << 20);
    }
}
