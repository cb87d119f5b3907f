package dev.plumbline.answer.llm;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Answerer;
import dev.plumbline.answer.Attempt;
import dev.plumbline.answer.Query;
import dev.plumbline.answer.Status;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.check.CheckLimits;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Line;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.ChatCall;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Reply;
import dev.plumbline.llm.Role;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Question;
import dev.plumbline.text.Unit;
import dev.plumbline.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Has the LLM write or repair a draft. What is not for the user, it says in a last line of JSON. */
public final class LlmWriter implements Answerer {
    private static final int USUAL_WORDS = 250;
    private static final Set<String> FIELDS = Set.of("search", "keep", "read", "decline", "unanswered", "table", "sql");

    /** Models put JSON into a fence although they are told not to. */
    private static final Pattern LAST_OBJECT =
            Pattern.compile("(?:^|\\s)(?:```(?:json)?\\s*+\\{[^{}]*+}\\s*+```|`?\\{[^{}]*+}`?)$");

    private final Llm llm;
    private final AnswerSettings settings;

    public LlmWriter(Llm llm, AnswerSettings settings) {
        this.llm = llm;
        this.settings = settings;
    }

    @Override
    public String name() {
        return llm.name(Role.WRITER);
    }

    @Override
    public boolean isLlm() {
        return true;
    }

    @Override
    public Attempt attempt(Brief brief, Predicate<Draft> asWritten, Budget budget) {
        String searched = brief.searched().stream()
                .filter(query -> query.kind() == Query.Kind.PROPOSED)
                .map(Query::text)
                .collect(joining(" | "));
        return ask(
                brief.question(),
                brief.evidence(),
                (searched.isEmpty() ? "" : "Already searched for: " + Prompts.data(searched) + "\n")
                        + (brief.maySearchAgain()
                                ? "You may search again, or read a document."
                                : "No more searching or reading is allowed.")
                        + tables(brief)
                        + beginning(brief.sent()),
                brief.maySearchAgain(),
                brief.tables().size(),
                new GrowingDraft(brief.evidence(), asWritten),
                budget);
    }

    @Override
    public Attempt repair(Question question, Judgement judgement, String sent, Budget budget) {
        List<String> faults = judgement.checked().stream()
                .filter(claim -> claim.support().isFailure())
                .map(CheckedClaim::describe)
                .toList();
        return ask(
                question,
                judgement.draft().evidence(),
                "<draft>\n" + Prompts.data(judgement.draft().text()) + "\n</draft>\n"
                        + Prompts.numbered("fault", faults)
                        + "\nA judge found these faults in your draft. Write the answer again, with ids: correct each fault or leave it out, and keep the rest. No more searching or reading is allowed."
                        + beginning(sent),
                false,
                0,
                soFar -> false,
                budget);
    }

    private String tables(Brief brief) {
        if (brief.tables().isEmpty()) {
            return brief.evidence().passages().stream().anyMatch(passage -> passage.computed() != null)
                    ? "\nAnswer from the result of the query, with its figures in digits, and cite its row. Say nothing of the query itself."
                    : "";
        }
        List<String> tables = brief.tables().stream()
                .map(table -> "From " + table.hit().passage().source() + ", "
                        + table.hit().passage().title() + "\n" + table.description())
                .toList();
        return "\n\n"
                + llm.fill(
                                "query",
                                Map.of(
                                        "tables",
                                        Prompts.numbered("table", tables),
                                        "faults",
                                        Prompts.numbered("fault", brief.faults())))
                        .strip();
    }

    private static String beginning(String sent) {
        return sent.isEmpty()
                ? ""
                : "\nThe asker has already read this. Begin with it, word for word, and add its ids:\n<answer>\n"
                        + Prompts.data(sent) + "\n</answer>";
    }

    private Attempt ask(
            Question question,
            Evidence evidence,
            String progress,
            boolean maySearch,
            int tables,
            ChatCall.Follower follower,
            Budget budget) {
        Reply reply = llm.stream(
                Role.WRITER,
                "write",
                Map.of(
                        "passages",
                        evidence.prompt(any -> true),
                        "question",
                        Prompts.data(question.withHistory()),
                        "progress",
                        progress,
                        "maxWords",
                        String.valueOf(requireNonNullElse(settings.maxWords(), USUAL_WORDS))),
                follower,
                budget);
        String text = usable(reply);
        Matcher last = LAST_OBJECT.matcher(text);
        JsonNode orders = last.find() ? Reply.jsonIn(last.group()) : Json.MAPPER.missingNode();
        // A document's own JSON may have such fields too.
        boolean isOurs = !orders.isEmpty()
                && orders.properties().stream().allMatch(field -> FIELDS.contains(field.getKey()))
                && evidence.passages().stream()
                        .noneMatch(passage -> passage.text()
                                .replaceAll("\\s", "")
                                .contains(orders.toString().replaceAll("\\s", "")));
        if (isOurs && orders.path("sql").isTextual()) {
            return tables == 0
                    ? new Attempt.Silent(Status.NOT_FOUND, "it asks for a query where none is allowed")
                    : new Attempt.Sql(
                            Math.max(1, Math.min(tables, orders.path("table").asInt(1))),
                            orders.get("sql").asText());
        }
        return read(
                isOurs ? text.substring(0, last.start()) : text,
                isOurs ? orders : Json.MAPPER.missingNode(),
                reply.cutOff(),
                question,
                evidence,
                maySearch);
    }

    private static Attempt read(
            String text, JsonNode orders, boolean isCutOff, Question question, Evidence evidence, boolean maySearch) {
        Draft draft = Draft.written(text, evidence);
        Optional<Attempt.Written> written = Optional.<Attempt.Written>of(
                        new Attempt.Worded(draft, unanswered(orders, question), isCutOff))
                .filter(any -> !draft.claims().isEmpty());
        List<Query> queries = Stream.concat(
                        texts(orders.path("read")).limit(1).map(path -> Query.of(Query.Kind.DOCUMENT, path)),
                        Query.proposed(texts(orders.path("search"))).stream())
                .toList();
        if (maySearch && !queries.isEmpty()) {
            Stream<Line> keep = Stream.concat(
                    evidence.named(orders.path("keep").toString()).stream(),
                    draft.claims().stream()
                            .flatMap(claim -> claim.cited().isEmpty()
                                    ? evidence.nearest(claim, any -> true).stream()
                                            .limit(1)
                                    : claim.cited().stream()));
            return new Attempt.SearchAgain(
                    queries, keep.map(Line::passage).distinct().toList(), written);
        }
        return switch (orders.path("decline").asText()) {
            case "small_talk" -> new Attempt.SmallTalk();
            case "off_topic" -> new Attempt.Silent(Status.OFF_TOPIC, null);
            default -> written.map(Attempt.class::cast).orElse(new Attempt.Silent(Status.NOT_FOUND, null));
        };
    }

    /** These words are delivered unchecked, so any that are not the user's own give way to the question. */
    private static List<String> unanswered(JsonNode orders, Question question) {
        Set<String> asked = Words.termSet(question.allAsked());
        return texts(orders.path("unanswered"))
                .map(Markup::plain)
                .filter(part -> !Words.of(part).isEmpty())
                .map(part -> asked.containsAll(Words.terms(part))
                                && part.length() <= question.allAsked().length()
                        ? part
                        : question.text())
                .distinct()
                .limit(4)
                .toList();
    }

    private static Stream<String> texts(JsonNode value) {
        return (value.isArray() ? value.valueStream() : Stream.of(value))
                .filter(JsonNode::isTextual)
                .map(JsonNode::asText)
                .filter(text -> !text.isBlank());
    }

    /** Silence says nothing about the documents, so it must not become "not found". */
    private String usable(Reply reply) {
        if (CheckLimits.isTooLong(reply.text())) {
            throw new Problem(
                    Problem.Kind.LLM_REFUSED,
                    "The writer's LLM (" + name() + ") sent a reply that is too long to check: "
                            + CheckLimits.ANSWER_LIMIT + ". Lower plumbline.llm.max-tokens, or choose another model.");
        }
        String text = reply.cutOff() ? withoutLastUnit(reply.text()) : reply.text();
        if (Words.isBlank(text)) {
            throw reply.cutOff()
                    ? new Problem(
                            Problem.Kind.LLM_REFUSED,
                            "The writer's LLM reached its token cap before it finished a sentence. Raise plumbline.llm.max-tokens.")
                    : new Problem(
                            Problem.Kind.LLM_FAILED,
                            "The writer's LLM (" + name()
                                    + ") sent an empty reply. Try again, or choose another model.");
        }
        return text;
    }

    private static String withoutLastUnit(String text) {
        List<Unit> units = Layout.of(text);
        return units.size() < 2
                ? ""
                : text.substring(0, units.get(units.size() - 2).span().end());
    }
}
