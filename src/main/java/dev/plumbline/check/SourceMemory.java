package dev.plumbline.check;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import dev.plumbline.text.Passage;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Bounds the heap that checks take for their sources, which grows with the sentences, words and figures and not with the bytes. */
final class SourceMemory {
    /** Half of the default heap, which holds 16 MB of prose. */
    private static final int MOST_MEGABYTES = 512;

    /** A check that takes no more than this never waits. */
    private static final int SMALL_MEGABYTES = 2;

    // Bytes of heap, as measured on the checker's index of lines.
    private static final int A_SENTENCE = 600;
    private static final int A_WORD = 130;
    private static final int MORE_FOR_A_NEW_WORD = 170;
    private static final int MORE_FOR_A_FIGURE = 380;

    private static final Pattern SENTENCE_END =
            Pattern.compile("(?:[.!?…][\\p{Pe}\\p{Pf}\"'*_]*+\\s|[。！？\\n\\r])\\s*+(?!$)");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]++");

    /** Not fair, so that checks which fit need not wait behind one that does not. */
    private static final Semaphore FREE = new Semaphore(MOST_MEGABYTES);

    private SourceMemory() {}

    static void requireFit(List<Passage> sources) {
        if (megabytes(sources) > MOST_MEGABYTES) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE,
                    "The contexts are too long to check against at once. The limit is 16 MB of prose, or about 400,000 short sentences or 750,000 figures. Send those that bear on the answer.");
        }
    }

    /** Does the work once the other checks in hand leave room for these sources. */
    static <T> T holding(List<Passage> sources, Supplier<T> work) {
        int needed = Math.min(MOST_MEGABYTES, megabytes(sources));
        if (needed <= SMALL_MEGABYTES) {
            return work.get();
        }
        while (!FREE.tryAcquire(needed)) {
            Threads.pause(Duration.ofMillis(150));
        }
        try {
            return work.get();
        } finally {
            FREE.release(needed);
        }
    }

    /** It stops counting once it is beyond the limit. */
    private static int megabytes(List<Passage> sources) {
        Set<Integer> known = new HashSet<>();
        long bytes = 0;
        for (Passage source : sources) {
            bytes += A_SENTENCE
                    * (1 + SENTENCE_END.matcher(source.text()).results().count());
            Matcher word = WORD.matcher(source.text());
            while (bytes >> 20 <= MOST_MEGABYTES && word.find()) {
                bytes += A_WORD
                        + (known.add(word.group().hashCode()) ? MORE_FOR_A_NEW_WORD : 0)
                        + (Character.isDigit(source.text().charAt(word.start())) ? MORE_FOR_A_FIGURE : 0);
            }
        }
        return (int) (bytes >> 20);
    }
}
