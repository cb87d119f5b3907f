package dev.plumbline.check.llm;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.chat.request.json.JsonArraySchema;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonStringSchema;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimJudge;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.JudgedClaim;
import dev.plumbline.check.Support;
import dev.plumbline.check.exact.ExactChecks;
import dev.plumbline.check.exact.QuoteFinder;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Reply;
import dev.plumbline.llm.Role;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Markup;
import dev.plumbline.text.english.Quantity;
import dev.plumbline.text.english.Wording;
import dev.plumbline.text.english.Words;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Has an LLM label all of an answer's claims in one call. Its quotes are verified, and it computes no score. */
public final class LlmJudge implements ClaimJudge {
    private static final int TRIES = 2;
    private static final JsonSchema SCHEMA = JsonSchema.builder()
            .name("verdicts")
            .rootElement(JsonObjectSchema.builder()
                    .addProperty(
                            "verdicts",
                            JsonArraySchema.builder()
                                    .items(JsonObjectSchema.builder()
                                            .addIntegerProperty("claim")
                                            .addProperty(
                                                    "quotes",
                                                    JsonArraySchema.builder()
                                                            .items(new JsonStringSchema())
                                                            .build())
                                            .addStringProperty("reason")
                                            .addEnumProperty(
                                                    "verdict", List.of("supported", "contradicted", "unsupported"))
                                            .required("claim", "quotes", "reason", "verdict")
                                            .build())
                                    .build())
                    .addEnumProperty("answersQuestion", List.of("yes", "partly", "no"))
                    .required("verdicts", "answersQuestion")
                    .build())
            .build();
    private static final Map<String, Support> VERDICTS = Map.of(
            "supported",
            Support.SUPPORTED,
            "contradicted",
            Support.CONTRADICTED,
            "unsupported",
            Support.UNSUPPORTED,
            "notsupported",
            Support.UNSUPPORTED);
    private static final Map<String, Double> RELEVANCE = Map.of("yes", 1.0, "partly", 0.5, "no", 0.0);

    private final Llm llm;
    private final Role role;
    private final String template;
    private final boolean isSecondOpinion;

    LlmJudge(Llm llm, Role role, String template, boolean isSecondOpinion) {
        this.isSecondOpinion = isSecondOpinion;
        this.llm = llm;
        this.role = role;
        this.template = template;
    }

    public String name() {
        return llm.name(role);
    }

    /** The same judge under another prompt, to try that out. */
    public LlmJudge prompted(String other) {
        return new LlmJudge(llm, role, other, isSecondOpinion);
    }

    /** The same judge for claims that have passed the exact checks and have a verdict to fall back on. It asks only once. */
    LlmJudge forSecondOpinion() {
        return new LlmJudge(llm, role, template, true);
    }

    /** Claims left without a verdict are asked about once more, and then are unchecked. A fault that code has found stands, whatever the LLM says. */
    @Override
    public JudgedAnswer judge(List<Claim> claims, CheckRequest request, Priority priority, Budget budget) {
        Map<Claim, ClaimVerdict> found = new HashMap<>();
        if (request.passages().stream().allMatch(passage -> Words.isBlank(passage.text()))) {
            claims.forEach(
                    claim -> found.put(claim, ClaimVerdict.unsupported("there are no sources to support it", 1)));
        }

        Double relevance = null;
        String fault = "";
        for (int tries = 0; tries < (isSecondOpinion ? 1 : TRIES) && found.size() < claims.size(); tries++) {
            List<Claim> open =
                    claims.stream().filter(claim -> !found.containsKey(claim)).toList();
            Reply reply = llm.send(
                    role,
                    Prompts.fillTemplate(
                            template,
                            Map.of(
                                    "passages", Prompts.passages(request.passages()),
                                    "question", Prompts.data(requireNonNullElse(request.question(), "")),
                                    "claims",
                                            Prompts.numbered(
                                                    "claim",
                                                    open.stream()
                                                            .map(Claim::statement)
                                                            .toList()))),
                    SCHEMA,
                    budget);
            JsonNode json = reply.json();
            read(json.path("verdicts"), open, request, found);
            if (open.size() == claims.size()) {
                relevance = RELEVANCE.get(word(json.path("answersQuestion")));
            }
            fault = reply.cutOff()
                    ? "its reply was cut off by plumbline.llm.max-tokens"
                    : json.isMissingNode() ? "its reply was not JSON" : "its reply had no clear verdict on this claim";
        }
        if (!isSecondOpinion) {
            ExactChecks exact = new ExactChecks(request);
            claims.forEach(claim -> exact.of(claim)
                    .fault()
                    .ifPresent(counted -> found.merge(
                            claim,
                            counted,
                            (given, same) -> given.support() == Support.CONTRADICTED ? given : counted)));
        }
        ClaimVerdict unchecked = ClaimVerdict.unchecked("the judge was asked twice, but " + fault);
        return new JudgedAnswer(
                request.answer(),
                claims.stream()
                        .map(claim -> new JudgedClaim(claim, found.getOrDefault(claim, unchecked)))
                        .toList(),
                name(),
                relevance);
    }

    /** A claim with two verdicts has none. */
    private static void read(
            JsonNode verdicts, List<Claim> claims, CheckRequest request, Map<Claim, ClaimVerdict> found) {
        QuoteFinder quotes = new QuoteFinder(request.passages());
        Map<Integer, List<JsonNode>> byNumber = verdicts.valueStream()
                .collect(Collectors.groupingBy(verdict -> verdict.path("claim").asInt()));
        for (int i = 0; i < claims.size(); i++) {
            List<JsonNode> given = byNumber.getOrDefault(i + 1, List.of());
            Support support = given.size() == 1 ? VERDICTS.get(word(given.get(0).path("verdict"))) : null;
            if (support != null) {
                found.put(claims.get(i), toVerdict(claims.get(i), support, given.get(0), quotes, request));
            }
        }
    }

    private static ClaimVerdict toVerdict(
            Claim claim, Support support, JsonNode verdict, QuoteFinder quotes, CheckRequest request) {
        String reason = Markup.oneLine(verdict.path("reason").asText(""));
        reason = reason.isEmpty() ? "the judge found it " + support.label() : reason;
        if (support == Support.UNSUPPORTED) {
            return ClaimVerdict.unsupported(reason, 1);
        }
        JsonNode quoted = verdict.has("quotes") ? verdict.get("quotes") : verdict.path("quote");
        List<Evidence> evidence = (quoted.isTextual() ? Stream.of(quoted) : quoted.valueStream())
                .flatMap(quote -> quotes.find(quote.asText()).stream())
                .distinct()
                .toList();
        if (support == Support.SUPPORTED && evidence.isEmpty()) {
            return ClaimVerdict.unchecked("the judge called it supported, but quoted nothing that is in the sources");
        }
        if (support == Support.SUPPORTED && !bearsOn(evidence, claim, request)) {
            return ClaimVerdict.unchecked(
                    "the judge called it supported, but its quote is about something else or gives another figure");
        }
        return new ClaimVerdict(support, reason, evidence, support == Support.SUPPORTED ? 0.0 : 1.0);
    }

    /** A judge that was talked into a verdict still has to point at text that fits the claim. A figure that the asker
     * gave, or that the answer worked out, need not be in the quote. */
    private static boolean bearsOn(List<Evidence> evidence, Claim claim, CheckRequest request) {
        Wording quoted = Wording.of(evidence.stream().map(Evidence::quote).collect(joining(" ; ")));
        Wording claimed = Wording.of(claim.statement());
        Wording asked = Wording.of(requireNonNullElse(request.question(), ""));
        List<Quantity> taken = claimed.quantities().stream()
                .filter(figure -> !asked.has(figure)
                        && request.passages().stream()
                                .anyMatch(passage -> Wording.of(passage.text()).has(figure)))
                .toList();
        return !new Wording(claimed.words(), taken).hasFigureAtOddsWith(quoted)
                && (!Collections.disjoint(quoted.terms(), claimed.terms())
                        || claimed.quantities().stream().anyMatch(quoted::has));
    }

    private static String word(JsonNode value) {
        return value.asText().toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
    }
}
