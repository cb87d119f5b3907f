package dev.plumbline.check.exact;

import dev.plumbline.check.Evidence;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Span;
import dev.plumbline.text.english.Words;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Finds an LLM's quote in the passages, so that only real text is ever shown as evidence. */
public final class QuoteFinder {
    private final List<Passage> passages;
    private final List<List<Span>> spans;
    private final List<List<String>> words;

    public QuoteFinder(List<Passage> passages) {
        this.passages = passages;
        this.spans =
                passages.stream().map(passage -> Words.spans(passage.text())).toList();
        this.words = passages.stream().map(passage -> Words.of(passage.text())).toList();
    }

    /** Letter case, spacing and punctuation may differ. A quote with an ellipsis gives one piece of evidence a part. */
    public List<Evidence> find(String quote) {
        return Arrays.stream(quote.split("\\.\\.\\.|…|\\n"))
                .flatMap(part -> findWhole(part).stream())
                .toList();
    }

    private Optional<Evidence> findWhole(String quote) {
        List<String> wanted = Words.of(quote);
        for (int i = 0; i < passages.size() && !Words.terms(quote).isEmpty(); i++) {
            int at = Collections.indexOfSubList(words.get(i), wanted);
            if (at >= 0) {
                String text = passages.get(i).text();
                int start = spans.get(i).get(at).start();
                int end = spans.get(i).get(at + wanted.size() - 1).end();
                start -= start > 0 && Character.getType(text.charAt(start - 1)) == Character.CURRENCY_SYMBOL ? 1 : 0;
                end += end < text.length()
                                && (text.charAt(end) == '%' || quote.strip().endsWith(text.substring(end, end + 1)))
                        ? 1
                        : 0;
                return Optional.of(new Evidence(i + 1, text.substring(start, end)));
            }
        }
        return Optional.empty();
    }
}
