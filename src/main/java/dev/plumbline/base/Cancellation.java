package dev.plumbline.base;

import java.time.Instant;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Stops the work on this thread once its deadline has passed or its caller has gone. Long work checks between its pieces. */
public final class Cancellation {
    private static final long CHECK_EVERY_MILLIS = 100;

    /** Throws the reason to stop, if there is one. */
    private static final ThreadLocal<Runnable> CHECK = ThreadLocal.withInitial(() -> () -> {});

    private Cancellation() {}

    /** Code that carries on after other problems must let this one through. */
    public static final class Stopped extends Problem {
        private static final long serialVersionUID = 1L;

        Stopped(Kind kind, String detail) {
            super(kind, detail);
        }
    }

    /** Ends the condition that returned it. */
    public interface Watch extends AutoCloseable {
        @Override
        void close();
    }

    public static void check() {
        CHECK.get().run();
    }

    public static Watch whenGone(BooleanSupplier gone) {
        return when(gone, Problem.Kind.GONE, "The caller has gone, so the work was stopped.");
    }

    public static <T> T until(Instant deadline, String detail, Supplier<T> work) {
        Watch watch = when(() -> Instant.now().isAfter(deadline), Problem.Kind.TIMEOUT, detail);
        try (watch) {
            return work.get();
        }
    }

    private static Watch when(BooleanSupplier due, Problem.Kind kind, String detail) {
        Runnable outer = CHECK.get();
        return set(() -> {
            outer.run();
            if (due.getAsBoolean()) {
                throw new Stopped(kind, detail);
            }
        });
    }

    private static Watch set(Runnable check) {
        Runnable before = CHECK.get();
        CHECK.set(check);
        return () -> CHECK.set(before);
    }

    /** The work, for another thread, under this thread's conditions. */
    public static Runnable carried(Runnable work) {
        Runnable check = CHECK.get();
        return () -> {
            Watch watch = set(check);
            try (watch) {
                work.run();
            }
        };
    }

    public static <T> T await(Future<T> future) throws ExecutionException, InterruptedException {
        while (true) {
            try {
                return future.get(CHECK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException notYet) {
                check();
            }
        }
    }
}
