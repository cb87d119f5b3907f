package dev.plumbline.llm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import dev.plumbline.base.Json;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import java.io.IOException;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.jspecify.annotations.Nullable;

/** Speaks to one endpoint, and learns from its refusals which request parameters it does not take. */
final class Connection {

    /** Each stands for a parameter that some servers refuse, and is known by the word in their refusal. */
    enum Refusal {
        TEMPERATURE("temperature"),
        TOKEN_CAP("max_completion_tokens|max_tokens.{0,40}(?:not supported|unsupported)"),
        EFFORT("reasoning_effort"),
        STREAM("\\bstream"),
        SCHEMA("json_schema|response_format|output_config|output.format|response_?[sS]chema"),
        JSON_MODE("json_object|response_format");

        private final Pattern words;

        Refusal(String words) {
            this.words = Pattern.compile(words);
        }
    }

    /** Gemini thinks unasked, and how to stop it differs from model to model. */
    private static final int GEMINIS_THINKING = 2048;

    /** Rate limits are counted by the minute. */
    private static final Duration GIVING_WAY = Duration.ofMinutes(1);

    private final Endpoint endpoint;
    private final LlmSettings settings;
    private final LlmHttpClient http;
    private final OutsideHttp outside;
    private final ChatModels models;
    private final Breaker breaker;
    private final Breaker backgroundBreaker;
    private volatile @Nullable Problem lastFailure;
    private volatile Instant backgroundWaitsUntil = Instant.EPOCH;
    private final Set<Refusal> refused = ConcurrentHashMap.newKeySet();

    /** The allowance for hidden reasoning that a call has turned out to need. */
    private final AtomicInteger reasoningTokens = new AtomicInteger();

    Connection(Endpoint endpoint, LlmSettings settings, OutsideHttp outside) {
        this.endpoint = endpoint;
        this.settings = settings;
        this.breaker = new Breaker(endpoint.name(), settings);
        this.backgroundBreaker = new Breaker(endpoint.name(), settings);
        this.http = new LlmHttpClient(outside);
        this.outside = outside;
        reasoningTokens.set(endpoint.provider() == Provider.GEMINI ? GEMINIS_THINKING : 0);
        this.models = ChatModels.of(endpoint, settings, http);
    }

    /** Throws if the call must not be made now. Otherwise its end must be reported. */
    void admit(ChatCall call) {
        if (call.budget().isBackground() && backgroundWaitsUntil.isAfter(Instant.now())) {
            throw new Problem(
                    Problem.Kind.UNAVAILABLE,
                    "The LLM (" + endpoint + ") is rate-limited, so background work gives way to questions.");
        }
        breakerOf(call).admit();
    }

    void succeeded(ChatCall call) {
        breakerOf(call).succeeded();
        lastFailure = null;
    }

    void failed(ChatCall call, Fault fault) {
        breakerOf(call).failed(fault);
        breakerOf(call).lastFailure().ifPresent(problem -> lastFailure = problem);
        if (fault.isRateLimit() && !call.budget().isBackground()) {
            backgroundWaitsUntil = Instant.now().plus(GIVING_WAY);
        }
    }

    private Breaker breakerOf(ChatCall call) {
        return call.budget().isBackground() ? backgroundBreaker : breaker;
    }

    Optional<Problem> lastFailure() {
        return Optional.ofNullable(lastFailure);
    }

    Endpoint endpoint() {
        return endpoint;
    }

    int reasoningTokens() {
        return reasoningTokens.get();
    }

    void noteReasoningTokens(int needed) {
        reasoningTokens.accumulateAndGet(needed, Math::max);
    }

    /** The reply is streamed for a call that has a follower, and {@code soFar} is given its text as it grows. */
    ChatResponse send(List<ChatMessage> messages, ChatCall call, Consumer<String> soFar) {
        Set<Refusal> known = call.without();
        int cap = settings.maxTokens();
        // A structured reply quotes from its prompt, so it grows with it.
        cap += call.schema() == null ? 0 : Math.min(4096, call.prompt().user().length() / 8);
        Double temperature = known.contains(Refusal.TEMPERATURE) ? null : settings.temperature();
        ResponseFormat format = format(call.schema(), known);
        ChatRequestParameters parameters;
        if (!endpoint.provider().speaksOpenAi()) {
            cap += endpoint.provider() == Provider.OLLAMA
                    ? Math.min(call.reasoningTokens(), spareTokens(call.prompt(), cap))
                    : call.reasoningTokens();
            parameters = ChatRequestParameters.builder()
                    .temperature(temperature)
                    .maxOutputTokens(cap)
                    .responseFormat(format)
                    .build();
        } else {
            cap += call.reasoningTokens();
            // The hosted services want the newer name for the cap; most other servers know only the older one.
            boolean hosted =
                    endpoint.provider() == Provider.GROQ || endpoint.baseUrl().equals(Provider.OPENAI.address);
            boolean newer = hosted != known.contains(Refusal.TOKEN_CAP);
            parameters = OpenAiChatRequestParameters.builder()
                    .temperature(temperature)
                    .responseFormat(format)
                    .maxOutputTokens(newer ? null : cap)
                    .maxCompletionTokens(newer ? cap : null)
                    .reasoningEffort(known.contains(Refusal.EFFORT) ? null : leastEffort())
                    .build();
        }
        Duration timeout =
                Collections.min(List.of(settings.timeout(), call.budget().left()));
        ChatRequest request =
                ChatRequest.builder().messages(messages).parameters(parameters).build();
        StringBuilder text = new StringBuilder();
        return http.within(
                timeout,
                cap,
                () -> soFar.accept(text.toString()),
                () -> call.follower() == null || known.contains(Refusal.STREAM)
                        ? models.whole().chat(request)
                        : stream(request, text));
    }

    private ChatResponse stream(ChatRequest request, StringBuilder text) {
        CompletableFuture<ChatResponse> whole = new CompletableFuture<>();
        models.streaming().chat(request, new StreamingChatResponseHandler() {
            @Override
            public void onPartialResponse(String more) {
                text.append(more);
            }

            @Override
            public void onCompleteResponse(ChatResponse response) {
                whole.complete(response);
            }

            @Override
            public void onError(Throwable failure) {
                whole.completeExceptionally(failure);
            }
        });
        whole.completeExceptionally(new IllegalStateException("No chat reply came"));
        return whole.join();
    }

    /** The least reasoning that the model allows; null for one that takes no such parameter. With more, GPT-6 refuses a temperature. */
    private @Nullable String leastEffort() {
        return endpoint.model().contains("gpt-oss") ? "low" : endpoint.model().contains("gpt-6") ? "none" : null;
    }

    /** The parameters that this server has been seen to work only without. */
    Set<Refusal> refused() {
        return Set.copyOf(refused);
    }

    /** Call it once a call has succeeded, since a complaint may mention a parameter that was not its cause. */
    void noteWorking(ChatCall call) {
        refused.addAll(call.without());
    }

    /** The call without one more parameter that the complaint names. The one in its field "param" goes first. */
    static Optional<ChatCall> adapted(ChatCall call, String complaint) {
        String blamed = Reply.jsonIn(complaint).at("/error/param").asText("");
        return Stream.of(blamed, complaint)
                .flatMap(text -> Stream.of(Refusal.values())
                        .filter(refusal -> refusal.words.matcher(text).find()))
                .filter(refusal ->
                        !call.without().contains(refusal) && (refusal != Refusal.STREAM || call.follower() != null))
                .findFirst()
                .map(refusal -> call.leavingOut(Set.of(refusal)));
    }

    /** OpenAI's list of models has the date. Other servers have no such field, or no such list. */
    Optional<LocalDate> shutdownDate() {
        if (!endpoint.provider().speaksOpenAi()) {
            return Optional.empty();
        }
        HttpGet request = new HttpGet(endpoint.baseUrl() + "/models");
        if (!endpoint.apiKey().isEmpty()) {
            request.setHeader("Authorization", "Bearer " + endpoint.apiKey());
        }
        try {
            return Json.MAPPER
                    .readTree(outside.send(request, Duration.ofSeconds(10)).body())
                    .path("data")
                    .valueStream()
                    .filter(listed ->
                            listed.path("id").asText().equals(endpoint.model()) && listed.hasNonNull("shutdown_date"))
                    .map(listed -> LocalDate.from(DateTimeFormatter.ISO_LOCAL_DATE.parse(
                            listed.get("shutdown_date").asText(), new ParsePosition(0))))
                    .findFirst();
        } catch (IOException | TimeoutException | DateTimeException notSaid) {
            return Optional.empty();
        }
    }

    private @Nullable ResponseFormat format(@Nullable JsonSchema schema, Set<Refusal> known) {
        if (schema == null
                || known.contains(Refusal.JSON_MODE)
                || (known.contains(Refusal.SCHEMA) && endpoint.provider() == Provider.ANTHROPIC)) {
            return null;
        }
        return known.contains(Refusal.SCHEMA)
                ? ResponseFormat.JSON
                : ResponseFormat.builder()
                        .type(ResponseFormatType.JSON)
                        .jsonSchema(schema)
                        .build();
    }

    /** Ollama drops the start of a prompt that is too long, and says nothing. */
    private int spareTokens(Prompts.Prompt prompt, int cap) {
        int tokens = (prompt.system() + prompt.user()).getBytes(UTF_8).length / 3 + cap;
        if (tokens > settings.contextTokens()) {
            throw new Problem(
                    Problem.Kind.LLM_REFUSED,
                    "The prompt and reply need about " + tokens
                            + " tokens, more than Ollama is given. Raise plumbline.llm.context-tokens.");
        }
        return settings.contextTokens() - tokens;
    }
}
