package dev.plumbline.endpoints.http.load;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.base.Problem;
import dev.plumbline.endpoints.http.HttpSettings;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import dev.plumbline.models.InferenceScheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/**
 * The requests in hand. It refuses work that would only queue, keeps one caller from taking all the room, and lets the
 * work in hand finish before the server stops.
 */
@Component
public class Concurrency {
    /** So few requests are never an overload, however slow they are. */
    private static final int FEW = 8;

    /** Checking a text takes some twenty times its size in memory. */
    private static final long MOST_BYTES = 20 << 20;

    /** Each kind is counted apart, so that slow checks never shut out questions. */
    public enum Work {
        QUESTION,
        CHECK,
        SEARCH,
        OBSERVATION
    }

    private record Share(String caller, Work work) {}

    /** One request's place, to be closed when its reply is sent. */
    public final class Ticket implements AutoCloseable {
        private final Share share;
        private final Instant since = Instant.now();
        private boolean running;
        private long bytes;

        private Ticket(Share share) {
            this.share = share;
        }

        /** Claims memory for a large body, or throws that there is none to spare. */
        public void hold(long size) {
            claim(this, size);
        }

        @Override
        public void close() {
            leave(this);
        }
    }

    private final Set<Ticket> inHand = new LinkedHashSet<>();
    private final int places;
    private final Duration deadline;

    /** Without an LLM a question is all computation. Many at once would all finish late, so they take turns. */
    private final int turns;

    private boolean stopping;

    @Autowired
    Concurrency(HttpSettings http, AnswerSettings answers, Llm llm, InferenceScheduler scheduler) {
        this(http.threads(), llm.has(Role.WRITER) ? Integer.MAX_VALUE : 2 * scheduler.threads(), answers.deadline());
    }

    Concurrency(int places, int turns, Duration deadline) {
        this.places = places;
        this.turns = turns;
        this.deadline = deadline;
    }

    /** The most requests in hand: the places, and as many again for callers who hold little. */
    int capacity() {
        return 2 * places;
    }

    /** Returns when the work may begin, or throws why it may not. */
    public synchronized Ticket enter(String caller, Work work) {
        Ticket ticket = new Ticket(new Share(caller, work));
        if (stopping) {
            throw refusal("The server is stopping. Try again.").forEveryone();
        }
        if (isFull(work) && !holdsLittle(ticket.share)) {
            throw refusal("The server is busy with " + inHand.size() + " requests. Try again shortly.");
        }
        inHand.add(ticket);
        if (work == Work.QUESTION && turns < capacity()) {
            awaitTurn(ticket);
        }
        ticket.running = true;
        notifyAll();
        return ticket;
    }

    private synchronized void claim(Ticket ticket, long size) {
        if (inHand.stream().mapToLong(each -> each.bytes).sum() + size > MOST_BYTES) {
            throw refusal("The server is busy with other large requests. Try again shortly, or send less at once.");
        }
        ticket.bytes += size;
    }

    private boolean isFull(Work work) {
        Instant late = Instant.now().minus(deadline.dividedBy(4));
        return inHand.size() >= places
                || (work == Work.OBSERVATION && 2 * tickets(work).count() >= places)
                || tickets(work).takeWhile(each -> each.since.isBefore(late)).count() >= FEW;
    }

    /** True when, with one more, the share would be at most half of the largest. */
    private boolean holdsLittle(Share share) {
        Map<Share, Long> held = inHand.stream().collect(groupingBy(each -> each.share, counting()));
        return inHand.size() < capacity() && 2 * (held.getOrDefault(share, 0L) + 1) <= Collections.max(held.values());
    }

    private void awaitTurn(Ticket ticket) {
        Instant latest = ticket.since.plus(deadline.dividedBy(2));
        try {
            while (!isNext(ticket)) {
                if (Instant.now().isAfter(latest)) {
                    throw refusal("The server is busy, and this question's turn did not come. Try again shortly.");
                }
                wait(500);
            }
        } catch (InterruptedException | Problem e) {
            leave(ticket);
            throw Problem.of(e);
        }
    }

    /** A free turn goes to the caller with the fewest questions running, and among those to the earliest. */
    private boolean isNext(Ticket ticket) {
        List<Share> running = tickets(Work.QUESTION)
                .filter(each -> each.running)
                .map(each -> each.share)
                .toList();
        return running.size() < turns
                && tickets(Work.QUESTION)
                        .filter(each -> !each.running)
                        .min(Comparator.comparing(each -> Collections.frequency(running, each.share)))
                        .orElseThrow()
                        .equals(ticket);
    }

    private Stream<Ticket> tickets(Work work) {
        return inHand.stream().filter(each -> each.share.work() == work);
    }

    private static Problem refusal(String detail) {
        return new Problem(Problem.Kind.UNAVAILABLE, detail)
                .advising("Plumbline is busy. Try again in a moment.")
                .retryAfter(Duration.ofSeconds(2));
    }

    private synchronized void leave(Ticket ticket) {
        inHand.remove(ticket);
        notifyAll();
    }

    /** Before Camel stops the routes. */
    @EventListener(ContextClosedEvent.class)
    @Order(Ordered.HIGHEST_PRECEDENCE)
    synchronized void drain() throws InterruptedException {
        stopping = true;
        Instant end = Instant.now().plus(deadline);
        while (!inHand.isEmpty() && Instant.now().isBefore(end)) {
            wait(100);
        }
    }
}
