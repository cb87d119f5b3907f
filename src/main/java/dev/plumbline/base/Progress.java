package dev.plumbline.base;

import java.time.Duration;
import java.util.function.Consumer;

/** Reports long work every few seconds, with the time left. Short work reports nothing. */
public final class Progress {
    private static final long EVERY_NANOS = Duration.ofSeconds(3).toNanos();

    private final String what;
    private long total;
    private final String unit;
    private final Consumer<String> out;
    private final long started = System.nanoTime();
    private long reported = started;
    private double done;

    public Progress(String what, long total, String unit, Consumer<String> out) {
        this.what = what;
        this.total = total;
        this.unit = unit;
        this.out = out;
    }

    public synchronized void expect(long more) {
        total += more;
    }

    public synchronized void advance(double amount) {
        done += amount;
        if (System.nanoTime() - reported >= EVERY_NANOS) {
            reported = System.nanoTime();
            out.accept(describe());
        }
    }

    public synchronized String describe() {
        String text = what + ": " + (long) (done + 1e-6) + " of " + total + " " + unit;
        if (done <= 0 || done >= total) {
            return text;
        }
        long left = Math.round((System.nanoTime() - started) / 1e9 * (total - done) / done);
        return text + ", about " + (left < 120 ? left + " s" : left / 60 + " min") + " left";
    }
}
