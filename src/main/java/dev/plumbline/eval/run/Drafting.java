package dev.plumbline.eval.run;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.plumbline.access.Scope;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Progress;
import dev.plumbline.eval.Example;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Prompts;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Has an LLM propose a starter data set from the corpus. */
@Component
public class Drafting {
    private static final int LEAST_WORDS = 25;
    private static final JsonObjectSchema SHAPE = JsonObjectSchema.builder()
            .addStringProperty("question")
            .addStringProperty("reference")
            .addStringProperty("keyWords")
            .required("question", "reference", "keyWords")
            .build();
    private static final List<Map.Entry<String, String>> KINDS = List.of(
            Map.entry("factual", "Ask for one fact that the passage states, in other words than its own."),
            Map.entry(
                    "procedural",
                    "Ask how to do something that the passage explains; if it explains nothing, ask for one of its facts."),
            Map.entry(
                    "vague",
                    "Ask for one fact that the passage states, as someone in a hurry would type it: a few words, no grammar."),
            Map.entry(
                    "unanswerable",
                    "Ask for a specific fact on the passage's subject that it does not state, and that the rest of its document is unlikely to. Leave reference and keyWords empty."));

    private final LlmScores llm;

    Drafting(LlmScores llm) {
        this.llm = llm;
    }

    /** Hands over each row as it is written, and returns how many there were. A row that the passage does not bear out is dropped. */
    public int draft(
            ChunkStore chunks, Scope scope, int count, Consumer<Map<String, Object>> out, Consumer<String> log) {
        Progress progress = new Progress("Drafting", count, "questions", log);
        List<Passage> passages = spread(chunks, scope);
        Set<List<String>> asked = new HashSet<>();
        int written = 0;
        for (int turn = 0; written < count && turn < Math.min(2 * count, KINDS.size() * passages.size()); turn++) {
            Passage passage = passages.get(turn % passages.size());
            Map.Entry<String, String> kind =
                    KINDS.get((turn % passages.size() + turn / passages.size()) % KINDS.size());
            Optional<Map<String, Object>> row = row(passage, kind, written + 1, log)
                    .filter(each -> asked.add(Words.of(String.valueOf(each.get("question")))));
            if (row.isPresent()) {
                out.accept(row.get());
                written++;
                progress.advance(1);
            }
        }
        return written;
    }

    private Optional<Map<String, Object>> row(
            Passage passage, Map.Entry<String, String> kind, int number, Consumer<String> log) {
        JsonNode reply;
        try {
            reply = llm.ask(
                    "eval-draft",
                    Map.of("task", kind.getValue(), "passages", Prompts.passages(List.of(passage))),
                    SHAPE,
                    json -> !Words.isBlank(json.path("question").asText("")),
                    Budget.of(RateLimitRetry.ROW_TIMEOUT));
        } catch (Problem failure) {
            if (failure.isOutage()) {
                throw failure;
            }
            log.accept("Skipped a passage of " + passage.source() + ": " + failure.detail());
            return Optional.empty();
        }
        boolean answerable = !kind.getKey().equals("unanswerable");
        String words = reply.path("keyWords").asText("").strip();
        if (answerable
                && (words.isEmpty() || !Example.holds(Example.normal(passage.titled()), Example.normal(words)))) {
            log.accept("Skipped a question whose answer is not in " + passage.source());
            return Optional.empty();
        }
        return Optional.of(Json.object(
                "id",
                "draft-" + number,
                "type",
                kind.getKey(),
                "question",
                reply.get("question").asText(),
                "answerable",
                answerable,
                "reference",
                answerable ? reply.path("reference").asText(words) : null,
                "must_contain",
                answerable ? List.of(List.of(words)) : List.of(),
                "sources",
                answerable ? List.of(passage.source()) : List.of(),
                "labels",
                "model-labelled"));
    }

    /** Every document gives a passage before any gives a second, and scraps come last. */
    private static List<Passage> spread(ChunkStore chunks, Scope scope) {
        Random random = new Random(1);
        NavigableMap<Integer, List<Passage>> rounds = new TreeMap<>();
        for (String version : chunks.stamps().stream()
                .map(ChunkStore.Stamped::version)
                .sorted()
                .toList()) {
            List<Passage> own = new ArrayList<>(chunks.ofVersion(version).stream()
                    .filter(chunk -> scope.admits(chunk.visibility()))
                    .map(Chunk::passage)
                    .toList());
            Collections.shuffle(own, random);
            for (int i = 0; i < own.size(); i++) {
                rounds.computeIfAbsent(
                                Words.count(own.get(i).text()) < LEAST_WORDS ? Integer.MAX_VALUE : i,
                                round -> new ArrayList<>())
                        .add(own.get(i));
            }
        }
        return rounds.values().stream().flatMap(List::stream).toList();
    }
}
