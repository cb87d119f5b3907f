package dev.plumbline.findings;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonIntegerSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Role;
import dev.plumbline.text.Markup;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Says which pairs of statements conflict. With no LLM, only those that code can be sure of do. */
@Component
class ConflictJudge {
    private static final int PAIRS_A_CALL = 40;
    private static final Duration TIMEOUT = Duration.ofMinutes(4);
    private static final JsonSchema SCHEMA = JsonSchema.builder()
            .name("conflicts")
            .rootElement(JsonObjectSchema.builder()
                    .addProperty(
                            "conflicts",
                            JsonArraySchema.builder()
                                    .items(new JsonIntegerSchema())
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
    List<Pair> conflicts(List<Pair> pairs, Runnable beforeCall) {
        if (!llm.has(Role.JUDGE)) {
            return pairs.stream()
                    .filter(pair -> pair.first().differsInOneFigureFrom(pair.second()))
                    .toList();
        }
        List<Pair> open =
                pairs.stream().filter(pair -> verdictOn(pair).isEmpty()).toList();
        for (int from = 0; from < open.size(); from += PAIRS_A_CALL) {
            beforeCall.run();
            judge(open.subList(from, Math.min(open.size(), from + PAIRS_A_CALL)));
        }
        return pairs.stream().filter(pair -> verdictOn(pair).orElseThrow()).toList();
    }

    private Optional<Boolean> verdictOn(Pair pair) {
        return jdbc.sql("SELECT conflicts FROM compared WHERE id = ?")
                .param(key(pair))
                .query(Integer.class)
                .optional()
                .map(conflicts -> conflicts == 1);
    }

    private String key(Pair pair) {
        return Hashes.ofParts(name, pair.id());
    }

    private void judge(List<Pair> pairs) {
        String text = IntStream.range(0, pairs.size())
                .mapToObj(i -> "<pair n=\"" + (i + 1) + "\">\n"
                        + pairs.get(i).sides().stream()
                                .map(ConflictJudge::prompt)
                                .collect(joining()) + "</pair>")
                .collect(joining("\n"));
        JsonNode reply = llm.ask(Role.JUDGE, "conflict", Map.of("pairs", text), SCHEMA, Budget.of(TIMEOUT))
                .json()
                .path("conflicts");
        if (!reply.isArray()) {
            throw new Problem(Problem.Kind.LLM_FAILED, "The judge's reply had no list of conflicts.");
        }
        Set<Integer> numbers = reply.valueStream().map(JsonNode::asInt).collect(toSet());
        transaction.executeWithoutResult(status -> IntStream.range(0, pairs.size())
                .forEach(i -> jdbc.sql("INSERT INTO compared (id, conflicts) VALUES (?, ?) ON CONFLICT DO NOTHING")
                        .params(key(pairs.get(i)), numbers.contains(i + 1) ? 1 : 0)
                        .update()));
    }

    private static String prompt(Statement each) {
        return Prompts.data(Markup.oneLine(each.source() + " > " + each.title()
                        + (each.before().isEmpty() ? "" : " > … " + each.before())))
                + "\n<statement>" + Prompts.data(StringUtils.truncate(each.plain(), 1000)) + "</statement>\n";
    }
}
