package dev.plumbline.index;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.access.Scope;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Code;
import dev.plumbline.text.Language;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The chunks that the index finds for a query, less those that the records do not put within the scope, copies, or about another code. */
@Component
class Candidates {
    private static final int TRIES = 3;

    /** A query with no more key words than this beside its code is about that code alone. */
    private static final int BESIDE_A_CODE = 2;

    private final SearchIndex index;
    private final ChunkStore chunks;
    private final IndexState state;

    Candidates(SearchIndex index, ChunkStore chunks, IndexState state) {
        this.index = index;
        this.chunks = chunks;
        this.state = state;
    }

    /** While a document is being replaced the index holds ids that are not on record. Then, as after copies, it looks again, further. */
    List<Chunk> of(String query, Language language, float @Nullable [] vector, Scope scope, int wanted) {
        if (vector != null) {
            chunks.requireSizeOf(vector);
        }
        Set<String> terms = Words.termSet(query);
        for (int tries = 1; ; tries++) {
            int limit = wanted * tries * tries;
            List<String> ids = ids(IndexTerms.of(query, language), vector, scope, limit);
            state.requireComplete();
            List<Chunk> distinct = withoutCopies(chunks.find(ids, scope), terms);
            if (distinct.size() >= wanted || ids.size() < limit || tries == TRIES) {
                return distinct.stream().limit(wanted).toList();
            }
        }
    }

    /** Of copies the first is kept, or else those whose files the query names. */
    private static List<Chunk> withoutCopies(List<Chunk> found, Set<String> queryTerms) {
        return found.stream()
                .collect(groupingBy(chunk -> copyKey(chunk.passage(), Set.of()), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .flatMap(copies -> {
                    if (copies.size() == 1) {
                        return copies.stream();
                    }
                    Map<Integer, List<Chunk>> byNaming = copies.stream()
                            .collect(groupingBy(
                                    chunk -> naming(chunk.passage(), queryTerms).size()));
                    Set<Set<String>> seen = new HashSet<>();
                    return requireNonNull(byNaming.get(Collections.max(byNaming.keySet()))).stream()
                            .filter(chunk -> seen.add(naming(chunk.passage(), queryTerms)));
                })
                .toList();
    }

    private static Set<String> naming(Passage passage, Set<String> queryTerms) {
        return Words.terms(passage.name() + " " + passage.title()).stream()
                .filter(queryTerms::contains)
                .collect(toSet());
    }

    /** Equal for copies: the same text under the same headings. A file's name tells them apart only where the query has it. */
    static List<Object> copyKey(Passage passage, Set<String> queryTerms) {
        List<String> name = Words.terms(passage.name());
        return List.of(
                Markup.oneLine(passage.text()),
                Stream.concat(Words.terms(passage.title()).stream(), name.stream())
                        .filter(term -> queryTerms.contains(term)
                                || !(name.contains(term) || Character.isDigit(term.charAt(0))))
                        .collect(toSet()));
    }

    /** Passes the chunks that may be about the codes in the query. */
    static Predicate<Chunk> withCodesOf(String query) {
        List<Code> codes = Code.in(query);
        boolean isAboutCodesAlone =
                !codes.isEmpty() && Words.terms(Code.without(query)).size() <= BESIDE_A_CODE;
        return chunk -> {
            if (codes.isEmpty()) {
                return true;
            }
            String text = chunk.passage().source() + "\n" + chunk.passage().titled();
            return isAboutCodesAlone
                    ? codes.stream().anyMatch(code -> code.isIn(text))
                    : !Code.isAboutAnother(codes, text);
        };
    }

    /** An index that has lost its chunks must not pass for documents that are silent. */
    private List<String> ids(List<String> query, float @Nullable [] vector, Scope scope, int limit) {
        try {
            boolean expected = vector != null && !chunks.isEmpty();
            List<String> ids = index.search(query, vector, scope, limit);
            if (ids.isEmpty()
                    && expected
                    && index.search(query, vector, Scope.EVERYTHING, 1).isEmpty()
                    && !chunks.isEmpty()) {
                throw new Problem(
                        Problem.Kind.UNAVAILABLE,
                        "The index has lost its contents, and is being rebuilt from the records. Try again shortly.");
            }
            return ids;
        } catch (Problem failure) {
            state.noteFailure(failure);
            throw failure;
        }
    }
}
