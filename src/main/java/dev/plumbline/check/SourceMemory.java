package dev.plumbline.check;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Threads;
import dev.plumbline.text.Passage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Bounds the heap that checks take for their sources, which grows with the sentences and words and not with the bytes. */
final class SourceMemory {
    private static final int MOST_SENTENCES = 200_000;
    private static final int MOST_WORDS = 2_500_000;

    /** What a check may take without waiting, in thousandths of the most. */
    private static final int SMALL = 5;

    private static final int WHOLE = 1000;
    private static final Pattern SENTENCE_END =
            Pattern.compile("(?:[.!?…][\\p{Pe}\\p{Pf}\"'*_]*+\\s|[。！？\\n\\r])\\s*+");
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}]++");

    /** Not fair, so that checks which fit need not wait behind one that does not. */
    private static final Semaphore FREE = new Semaphore(WHOLE);

    private SourceMemory() {}

    static void requireFit(List<Passage> sources) {
        if (share(sources) > WHOLE) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE,
                    "The contexts are too long to check against at once: the limit is " + MOST_SENTENCES
                            + " sentences or lines, and " + MOST_WORDS + " words. Send those that bear on the answer.");
        }
    }

    /** Does the work once the other checks in hand leave room for these sources. */
    static <T> T holding(List<Passage> sources, Supplier<T> work) {
        int share = (int) Math.min(WHOLE, share(sources));
        if (share <= SMALL) {
            return work.get();
        }
        while (!FREE.tryAcquire(share)) {
            Threads.pause(Duration.ofMillis(150));
        }
        try {
            return work.get();
        } finally {
            FREE.release(share);
        }
    }

    private static long share(List<Passage> sources) {
        long sentences = sources.size() + count(SENTENCE_END, sources, MOST_SENTENCES);
        return Math.max(
                thousandths(sentences, MOST_SENTENCES), thousandths(count(WORD, sources, MOST_WORDS), MOST_WORDS));
    }

    private static long count(Pattern what, List<Passage> sources, int most) {
        return sources.stream()
                .flatMap(source -> what.matcher(source.text().strip()).results())
                .limit(most + 1L)
                .count();
    }

    private static long thousandths(long count, int most) {
        return (count * WHOLE + most - 1) / most;
    }
}
