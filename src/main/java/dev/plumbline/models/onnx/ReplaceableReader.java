package dev.plumbline.models.onnx;

import dev.plumbline.models.Entailment;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reader;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;

/** The reader, whose model is replaced while it serves when the profile's own arrives late. Callers may keep it meanwhile. */
final class ReplaceableReader implements Reader {
    /** A loaded model. A call holds its read lock. */
    private record Loaded(Reader reader, ReadWriteLock inUse) {}

    private volatile Loaded current;

    ReplaceableReader(Reader first) {
        current = new Loaded(first, new ReentrantReadWriteLock());
    }

    /** Closes the earlier model once no call uses it. */
    void replaceWith(Reader next, Runnable closeEarlier) {
        Lock earlier = current.inUse().writeLock();
        current = new Loaded(next, new ReentrantReadWriteLock());
        earlier.lock();
        try {
            closeEarlier.run();
        } finally {
            earlier.unlock();
        }
    }

    private <T> T call(Function<Reader, T> work) {
        while (true) {
            Loaded loaded = current;
            if (loaded.inUse().readLock().tryLock()) {
                try {
                    if (loaded.equals(current)) {
                        return work.apply(loaded.reader());
                    }
                } finally {
                    loaded.inUse().readLock().unlock();
                }
            }
        }
    }

    @Override
    public List<Double> answerability(String question, List<String> texts, Priority priority) {
        return call(reader -> reader.answerability(question, texts, priority));
    }

    @Override
    public List<Optional<Double>> agreement(List<Entailment.Pair> pairs, Priority priority) {
        return call(reader -> reader.agreement(pairs, priority));
    }

    @Override
    public List<Optional<Double>> yesOrNo(String question, List<String> texts, Priority priority) {
        return call(reader -> reader.yesOrNo(question, texts, priority));
    }

    @Override
    public Optional<Double> answers(String question, String text, Priority priority) {
        return call(reader -> reader.answers(question, text, priority));
    }
}
