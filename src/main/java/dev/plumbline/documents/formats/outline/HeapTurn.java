package dev.plumbline.documents.formats.outline;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** A binary document takes much of the heap while it is open, so such documents are read in turn. */
public final class HeapTurn {
    private static final ThreadLocal<Lock> HELD = new ThreadLocal<>();

    private final Lock lock = new ReentrantLock(true);

    /** A file within a file is read in its container's turn. */
    public <T> T take(Callable<T> work) throws Exception {
        if (HELD.get() != null) {
            return work.call();
        }
        lock.lock();
        HELD.set(lock);
        try {
            return work.call();
        } finally {
            HELD.remove();
            lock.unlock();
        }
    }

    /** Waits for another program, and lets other documents be read meanwhile. True if the program has ended. */
    public static boolean waitFor(Process program, Duration time) throws InterruptedException {
        Lock held = HELD.get();
        if (held == null) {
            return program.waitFor(time.toSeconds(), TimeUnit.SECONDS);
        }
        held.unlock();
        try {
            return program.waitFor(time.toSeconds(), TimeUnit.SECONDS);
        } finally {
            held.lock();
        }
    }
}
