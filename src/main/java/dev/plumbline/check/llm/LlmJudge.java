package dev.plumbline.check.llm;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonEnumSchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Claim;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Judge;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Line;
import dev.plumbline.check.Support;
import dev.plumbline.check.Verdict;
import dev.plumbline.check.Veto;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Reply;
import dev.plumbline.llm.Role;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Question;
import dev.plumbline.text.Unit;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Has an LLM label all of a draft's claims in one call. Quotes are cut from the sources by the ids that it gives. */
public final class LlmJudge implements Judge {
    private static final String DISPUTED = "disputed";
    private static final Map<String, Support> LABELS = Map.of(
            "supported",
            Support.SUPPORTED,
            DISPUTED,
            Support.SUPPORTED,
            "contradicted",
            Support.CONTRADICTED,
            "unsupported",
            Support.UNSUPPORTED,
            "notsupported",
            Support.UNSUPPORTED,
            "none",
            Support.NO_CLAIM);
    private static final Map<String, Double> RELEVANCE = Map.of("yes", 1.0, "partly", 0.5, "no", 0.0);

    /** OpenAI takes at most 1,000 values of enums in one schema. */
    private static final int MOST_ENUMS = 150;

    private final Llm llm;
    private final Role role;
    private final String template;
    private final UnaryOperator<String> mask;

    LlmJudge(Llm llm, Role role, String template) {
        this(llm, role, template, UnaryOperator.identity());
    }

    private LlmJudge(Llm llm, Role role, String template, UnaryOperator<String> mask) {
        this.mask = mask;
        this.llm = llm;
        this.role = role;
        this.template = template;
    }

    public String name() {
        return llm.name(role);
    }

    @Override
    public boolean isLlm() {
        return true;
    }

    /** The same judge under another prompt, to try that out. */
    public LlmJudge prompted(String other) {
        return new LlmJudge(llm, role, other, mask);
    }

    @Override
    public Judge masking(UnaryOperator<String> by) {
        return new LlmJudge(llm, role, template, by);
    }

    /** A reply that leaves a claim without a verdict is asked for once more. */
    @Override
    public Judgement judge(Question question, Draft draft, Priority priority, Budget budget) {
        if (draft.claims().isEmpty() || draft.evidence().lines().isEmpty()) {
            return Judgement.of(
                    draft,
                    name(),
                    claim -> Verdict.certain(
                            Support.UNSUPPORTED, "there are no sources to support it", List.of(), Verdict.By.CODE));
        }
        Prompts.Prompt prompt = Prompts.fillTemplate(
                template,
                Map.of(
                        "passages",
                        mask.apply(draft.evidence().prompt(passagesToRead(draft))),
                        "question",
                        mask.apply(Prompts.data(question.withHistory())),
                        "claims",
                        mask.apply(claims(question, draft))));
        JsonSchema schema = schema(draft.claims().size());
        Judgement first = read(llm.send(role, prompt, schema, budget), draft);
        return first.isInDoubt() ? completed(first, () -> read(llm.send(role, prompt, schema, budget), draft)) : first;
    }

    /** What the first reply said stands. An outage must not lose a fault that it found, or the screen could clear that claim. */
    private static Judgement completed(Judgement first, Supplier<Judgement> askAgain) {
        Judgement second;
        try {
            second = askAgain.get();
        } catch (Problem outage) {
            Cancellation.check();
            if (first.count(Support::isFailure) > 0 || Objects.equals(first.relevance(), 0.0)) {
                return first;
            }
            throw outage;
        }
        return new Judgement(
                first.draft(),
                first.revised((claim, verdict) -> verdict.support() == Support.UNCHECKED ? second.on(claim) : verdict)
                        .verdicts(),
                first.judge(),
                second.relevance() == null ? first.relevance() : second.relevance());
    }

    /** Each claim's number is a field, so a server that keeps to schemas can leave none out. */
    private static JsonSchema schema(int claims) {
        JsonSchemaElement label = claims > MOST_ENUMS
                ? new JsonStringSchema()
                : JsonEnumSchema.builder()
                        .enumValues("supported", DISPUTED, "contradicted", "unsupported", "none")
                        .build();
        List<String> numbers =
                IntStream.rangeClosed(1, claims).mapToObj(String::valueOf).toList();
        JsonObjectSchema.Builder fields = JsonObjectSchema.builder();
        numbers.forEach(number -> fields.addProperty(number, label));
        JsonObjectSchema note = JsonObjectSchema.builder()
                .addIntegerProperty("claim")
                .addProperty(
                        "ids",
                        JsonArraySchema.builder().items(new JsonStringSchema()).build())
                .addStringProperty("reason")
                .required("claim", "ids", "reason")
                .build();
        return JsonSchema.builder()
                .name("verdicts")
                .rootElement(fields.addProperty(
                                "notes", JsonArraySchema.builder().items(note).build())
                        .addEnumProperty("answers", List.of("yes", "partly", "no"))
                        .required(Stream.concat(numbers.stream(), Stream.of("notes", "answers"))
                                .toList())
                        .build())
                .build();
    }

    /** Those that the claims cite or come nearest to, and their rivals. A draft that cites nothing is read against all. */
    private static IntPredicate passagesToRead(Draft draft) {
        if (draft.claims().stream().allMatch(claim -> claim.cited().isEmpty())) {
            return any -> true;
        }
        Evidence evidence = draft.evidence();
        Set<Integer> numbers = draft.claims().stream()
                .flatMap(claim -> Stream.of(
                        claim.cited(),
                        evidence.nearest(claim, any -> true).stream()
                                .limit(claim.cited().isEmpty() ? Long.MAX_VALUE : 1)
                                .toList(),
                        evidence.rivals(claim, claim.cited())))
                .flatMap(List::stream)
                .map(Line::n)
                .collect(toSet());
        return numbers::contains;
    }

    /** The whole draft: each claim between tags, and its headings and lead-ins where they stand. */
    private static String claims(Question question, Draft draft) {
        Veto veto = new Veto(question, draft.evidence());
        Set<Unit> shown = new HashSet<>();
        StringJoiner text = new StringJoiner("\n");
        int number = 0;
        for (Claim claim : draft.claims()) {
            claim.unit().leads().stream()
                    .filter(shown::add)
                    .forEach(lead ->
                            text.add("<lead>" + Prompts.data(Markup.withoutCitations(draft.textOf(lead))) + "</lead>"));
            shown.add(claim.unit());
            text.add("<claim n=\"" + ++number + "\">")
                    .add(Prompts.data(claim.unit().position().marker()
                                    + Markup.withoutCitations(draft.textOf(claim.unit())))
                            + claim.cited().stream()
                                    .map(line -> " [" + line.id() + "]")
                                    .collect(joining()))
                    .add("</claim>");
            veto.against(claim, draft).ifPresent(reason -> text.add("<fault>" + Prompts.data(reason) + "</fault>"));
        }
        return text.toString();
    }

    private Judgement read(Reply reply, Draft draft) {
        JsonNode json = reply.json();
        Map<Integer, JsonNode> notes = json.path("notes")
                .valueStream()
                .collect(toMap(note -> note.path("claim").asInt(), note -> note, (first, second) -> first));
        Verdict unchecked = Verdict.unchecked(
                "the judge was asked twice, but "
                        + (reply.cutOff()
                                ? "its reply was cut off by plumbline.llm.max-tokens"
                                : json.isMissingNode()
                                        ? "its reply was not JSON"
                                        : "its reply had no clear verdict on this claim"),
                Verdict.By.LLM);
        List<Verdict> verdicts = IntStream.range(0, draft.claims().size())
                .mapToObj(i -> verdict(
                                word(json.path(String.valueOf(i + 1))),
                                notes.getOrDefault(i + 1, Json.MAPPER.missingNode()),
                                draft.claims().get(i),
                                draft)
                        .orElse(unchecked))
                .toList();
        return new Judgement(draft, verdicts, name(), RELEVANCE.get(word(json.path("answers"))));
    }

    private static Optional<Verdict> verdict(String label, JsonNode note, Claim claim, Draft draft) {
        Evidence evidence = draft.evidence();

        Support support = LABELS.get(label);
        if (support == null) {
            return Optional.empty();
        }
        List<Line> named = evidence.named(note.path("ids").toString());
        if (support != Support.SUPPORTED) {
            String reason = evidence.idPattern()
                    .matcher(Markup.oneLine(note.path("reason").asText("")))
                    .replaceAll("the source");
            return Optional.of(Verdict.certain(
                    support,
                    reason.isEmpty() ? "the judge found it " + support.label() : reason,
                    support == Support.CONTRADICTED ? named : List.of(),
                    Verdict.By.LLM));
        }
        List<Line> rivals = label.equals(DISPUTED)
                ? named.stream().filter(line -> !claim.cited().contains(line)).toList()
                : List.of();
        return Stream.<Supplier<List<Line>>>of(
                        () -> label.equals(DISPUTED) ? List.of() : named,
                        claim::cited,
                        () -> evidence.nearest(claim, line -> !rivals.contains(line)),
                        // A bare reply, such as "Correct.", rests on what the rest of the draft cites.
                        () -> draft.claims().stream()
                                .flatMap(other -> other.cited().stream())
                                .distinct()
                                .toList())
                .map(Supplier::get)
                .filter(lines -> !lines.isEmpty())
                .findFirst()
                .map(lines -> Verdict.certain(support, "the judge found it supported", lines, Verdict.By.LLM)
                        .disputedBy(rivals));
    }

    private static String word(JsonNode value) {
        return value.asText().toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    }
}
