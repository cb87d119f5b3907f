package dev.plumbline.desk.verified;

import dev.plumbline.access.Scope;
import dev.plumbline.documents.ScopeStamps;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The passage that a verified answer shows of each source. Its text is kept only while the document has it. */
@Component("citedPassages")
public class CitedPassages {
    /** The stamp alone would not do: it is the same again after a document has come and gone. */
    private record Swept(String stamp, List<VerifiedAnswer> answers) {}

    private final VerifiedAnswers store;
    private final ChunkStore chunks;
    private final ScopeStamps stamps;
    private Swept latest = new Swept("", List.of());

    CitedPassages(VerifiedAnswers store, ChunkStore chunks, ScopeStamps stamps) {
        this.store = store;
        this.chunks = chunks;
        this.stamps = stamps;
    }

    /** Empty if nothing of the document is in force. */
    Optional<Passage> nearest(String path, String text) {
        Set<String> terms = Words.termSet(text);
        return chunks.inForce(path).stream()
                .max(Comparator.comparingLong(passage -> Words.termSet(passage.titled()).stream()
                        .filter(terms::contains)
                        .count()));
    }

    /** Where a document has come back as it was, its passage is found again. */
    List<Passage> of(VerifiedAnswer verified) {
        return verified.sources().stream()
                .map(VerifiedAnswer.Cited::passage)
                .map(kept -> kept.text().isEmpty()
                        ? nearest(kept.source(), verified.question() + " " + verified.answer())
                                .orElse(kept)
                        : kept)
                .toList();
    }

    /** Drops the text of those whose documents were deleted or replaced. */
    public synchronized void sweep() {
        List<VerifiedAnswer> all = store.all();
        Optional<String> stamp = all.isEmpty() ? Optional.empty() : stamps.of(Scope.EVERYTHING);
        if (stamp.isEmpty() || latest.equals(new Swept(stamp.get(), all))) {
            return;
        }
        for (VerifiedAnswer verified : all) {
            List<VerifiedAnswer.Cited> kept = verified.sources().stream()
                    .map(cited -> store.isCurrent(cited) ? cited : cited.withoutText())
                    .toList();
            if (!kept.equals(verified.sources())) {
                store.replaceSources(verified, kept);
            }
        }
        latest = new Swept(stamp.get(), all);
    }
}
