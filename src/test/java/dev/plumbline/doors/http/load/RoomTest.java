package dev.plumbline.doors.http.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.plumbline.base.Threads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RoomTest {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private static List<Room.Ticket> fill(Room room, String caller, Room.Work work, int count) {
        return Stream.generate(() -> room.enter(caller, work)).limit(count).toList();
    }

    @Test
    void aCallerWhoHoldsEveryPlaceShutsOutNobodyElse() {
        Room room = new Room(8, Integer.MAX_VALUE, MINUTE);
        fill(room, "ann", Room.Work.CHECK, 8);

        assertThatThrownBy(() -> room.enter("ann", Room.Work.CHECK)).hasMessageContaining("busy with 8");
        fill(room, "ann", Room.Work.QUESTION, 4);
        fill(room, "bob", Room.Work.CHECK, 4);
        assertThatThrownBy(() -> room.enter("cat", Room.Work.SEARCH)).hasMessageContaining("busy with 16");
    }

    @Test
    void lateChecksStopOnlyMoreChecksFromTheirCaller() {
        Room room = new Room(64, Integer.MAX_VALUE, Duration.ofMillis(4));
        fill(room, "ann", Room.Work.CHECK, 8);
        Threads.pause(Duration.ofMillis(5));

        assertThatThrownBy(() -> room.enter("ann", Room.Work.CHECK)).hasMessageContaining("busy");
        assertThat(List.of(room.enter("ann", Room.Work.QUESTION), room.enter("bob", Room.Work.CHECK)))
                .hasSize(2);
    }

    @Test
    void aFreeTurnGoesToTheCallerWithFewestRunning() {
        Room room = new Room(8, 2, MINUTE);
        List<Room.Ticket> running = fill(room, "ann", Room.Work.QUESTION, 2);
        List<String> begun = new CopyOnWriteArrayList<>();
        for (String caller : List.of("ann", "bob")) {
            Thread waiting = new Thread(() -> {
                Room.Ticket ticket = room.enter(caller, Room.Work.QUESTION);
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
        Room room = new Room(8, Integer.MAX_VALUE, MINUTE);
        List<Room.Ticket> checks = fill(room, "ann", Room.Work.CHECK, 2);
        checks.get(0).hold(16 << 20);

        assertThatThrownBy(() -> checks.get(1).hold(16 << 20)).hasMessageContaining("other large requests");
        checks.get(0).close();
        checks.get(1).hold(16 << 20);
    }
}
