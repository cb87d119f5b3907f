package dev.plumbline.findings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Role;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Says which statements of like passages conflict. With no LLM, only those that code can be sure of do. */
@Component
class ConflictJudge {
    /** Of passages, so that a call fits the context that Ollama is given by default. */
    private static final int BYTES_A_CALL = 10_000;

    private static final Duration TIMEOUT = Duration.ofMinutes(4);
    private static final JsonSchema SCHEMA = JsonSchema.builder()
            .name("conflicts")
            .rootElement(JsonObjectSchema.builder()
                    .addProperty(
                            "conflicts",
                            JsonArraySchema.builder()
                                    .items(JsonObjectSchema.builder()
                                            .addStringProperty("a")
                                            .addStringProperty("b")
                                            .required("a", "b")
                                            .build())
                                    .build())
                    .required("conflicts")
                    .build())
            .build();

    private final Llm llm;
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final String name;

    ConflictJudge(Llm llm, Prompts prompts, JdbcClient jdbc, TransactionTemplate transaction) {
        this.llm = llm;
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.name = llm.has(Role.JUDGE)
                ? llm.name(Role.JUDGE) + " " + prompts.versions().get("conflict")
                : "code";
    }

    /** It changes with the model and the prompt. */
    String name() {
        return name;
    }

    /** A verdict is stored, and never bought twice. {@code beforeCall} runs before each call to the LLM. */
    List<Pair> conflicts(List<Comparison> comparisons, Runnable beforeCall) {
        if (!llm.has(Role.JUDGE)) {
            return comparisons.stream()
                    .flatMap(Comparison::pairs)
                    .filter(pair -> pair.first().differsInOneFigureFrom(pair.second()))
                    .toList();
        }
        List<Comparison> batch = new ArrayList<>();
        List<Pair> conflicts = new ArrayList<>();
        for (Comparison each : comparisons) {
            Optional<List<String>> known = jdbc.sql("SELECT conflicts FROM compared WHERE id = ?")
                    .param(key(each))
                    .query(String.class)
                    .optional()
                    .map(ids -> List.of(Json.read(ids, String[].class)));
            if (known.isPresent()) {
                conflicts.addAll(
                        known.get().isEmpty()
                                ? List.of()
                                : each.pairs()
                                        .filter(pair -> known.get().contains(pair.id()))
                                        .toList());
                continue;
            }
            batch.add(each);
            if (passagesOf(batch).stream()
                            .mapToInt(passage -> (passage.source() + passage.titled()).getBytes(UTF_8).length)
                            .sum()
                    >= BYTES_A_CALL) {
                beforeCall.run();
                conflicts.addAll(judge(batch));
                batch.clear();
            }
        }
        if (!batch.isEmpty()) {
            beforeCall.run();
            conflicts.addAll(judge(batch));
        }
        return conflicts;
    }

    private String key(Comparison comparison) {
        return Hashes.ofParts(name, comparison.id());
    }

    private static List<Passage> passagesOf(List<Comparison> batch) {
        return batch.stream()
                .flatMap(each -> Stream.of(each.first(), each.second()))
                .distinct()
                .toList();
    }

    private List<Pair> judge(List<Comparison> batch) {
        List<Passage> passages = passagesOf(batch);
        Map<String, Statement> byId = new HashMap<>();
        StringBuilder text = new StringBuilder();
        for (Passage passage : passages) {
            int number = passages.indexOf(passage) + 1;
            text.append("<passage>\n")
                    .append(Prompts.data(Markup.oneLine(passage.source() + " > " + passage.title())))
                    .append('\n');
            List<Statement> statements = Statement.in(passage);
            int shown = 0;
            for (Unit unit : Layout.of(passage.text())) {
                if (Statement.asserts(unit)) {
                    Statement statement = statements.get(shown++);
                    byId.put(number + "." + shown, statement);
                    text.append("[" + number + "." + shown + "] ");
                }
                text.append(Prompts.data(Markup.oneLine(unit.plain()))).append('\n');
            }
            text.append("</passage>\n");
        }
        JsonNode reply = llm.ask(
                        Role.JUDGE,
                        "conflict",
                        Map.of("passages", text.toString()),
                        SCHEMA,
                        Budget.inBackground(TIMEOUT))
                .json()
                .path("conflicts");
        if (!reply.isArray() || !reply.valueStream().allMatch(each -> each.has("a") && each.has("b"))) {
            throw new Problem(Problem.Kind.LLM_FAILED, "The judge's reply had no list of conflicts.");
        }
        Set<Pair> named = new HashSet<>();
        for (JsonNode each : reply) {
            Statement one = byId.get(each.get("a").asText());
            Statement other = byId.get(each.get("b").asText());
            if (one != null && other != null) {
                named.add(Pair.of(one, other));
            }
        }
        List<Pair> conflicts = new ArrayList<>();
        transaction.executeWithoutResult(status -> batch.forEach(each -> {
            List<Pair> found = named.isEmpty()
                    ? List.of()
                    : each.pairs().filter(named::contains).toList();
            conflicts.addAll(found);
            jdbc.sql("INSERT INTO compared (id, conflicts) VALUES (?, ?) ON CONFLICT DO NOTHING")
                    .params(key(each), Json.write(found.stream().map(Pair::id).toList()))
                    .update();
        }));
        return conflicts;
    }
}
