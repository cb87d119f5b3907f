package dev.plumbline.llm;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiChatRequestParameters;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Speaks to one endpoint, and learns from its refusals which request parameters it does not take. */
final class Connection {

    /** Each stands for a parameter that some servers refuse, and is known by the word in their refusal. */
    private enum Refusal {
        TEMPERATURE("temperature"),
        TOKEN_CAP("max_completion_tokens|max_tokens.{0,40}(?:not supported|unsupported)"),
        EFFORT("reasoning_effort"),
        SCHEMA("json_schema|response_format"),
        JSON_MODE("json_object|response_format");

        private final Pattern words;

        Refusal(String words) {
            this.words = Pattern.compile(words);
        }
    }

    private final Endpoint endpoint;
    private final LlmSettings settings;
    private final LlmHttpClient http;
    private final ChatModel model;
    private final Breaker breaker;
    private final Set<Refusal> refused = ConcurrentHashMap.newKeySet();

    /** What had been refused when this thread built its last request. */
    private static final ThreadLocal<Set<Refusal>> KNOWN = ThreadLocal.withInitial(Set::of);

    /** The allowance for hidden reasoning that a call has turned out to need. */
    private final AtomicInteger reasoningTokens = new AtomicInteger();

    Connection(Endpoint endpoint, LlmSettings settings, OutsideHttp outside) {
        this.endpoint = endpoint;
        this.settings = settings;
        this.breaker = new Breaker(endpoint.name(), settings);
        this.http = new LlmHttpClient(outside);
        // Retries are off here: the chat route owns them.
        this.model = endpoint.provider() == Provider.OLLAMA
                ? OllamaChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(endpoint.baseUrl())
                        .modelName(endpoint.model())
                        .customHeaders(
                                endpoint.apiKey().isEmpty()
                                        ? Map.of()
                                        : Map.of("Authorization", "Bearer " + endpoint.apiKey()))
                        .numCtx(settings.contextTokens())
                        .think(false)
                        .maxRetries(0)
                        .build()
                : OpenAiChatModel.builder()
                        .httpClientBuilder(http)
                        .baseUrl(endpoint.baseUrl())
                        .modelName(endpoint.model())
                        .apiKey(endpoint.apiKey().isEmpty() ? null : endpoint.apiKey())
                        .strictJsonSchema(true)
                        .maxRetries(0)
                        .build();
    }

    Breaker breaker() {
        return breaker;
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

    ChatResponse send(List<ChatMessage> messages, ChatCall call) {
        Set<Refusal> known = Set.copyOf(refused);
        KNOWN.set(known);
        int cap = settings.maxTokens();
        // A structured reply quotes from its prompt, so it grows with it.
        cap += call.schema() == null ? 0 : Math.min(4096, call.prompt().user().length() / 8);
        Double temperature = known.contains(Refusal.TEMPERATURE) ? null : settings.temperature();
        ResponseFormat format = format(call.schema(), known);
        ChatRequestParameters parameters;
        if (endpoint.provider() == Provider.OLLAMA) {
            cap += Math.min(call.reasoningTokens(), spareTokens(call.prompt(), cap));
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
                    .reasoningEffort(
                            endpoint.model().contains("gpt-oss") && !known.contains(Refusal.EFFORT) ? "low" : null)
                    .build();
        }
        Duration timeout =
                Collections.min(List.of(settings.timeout(), call.budget().left()));
        return http.within(
                timeout,
                () -> model.chat(ChatRequest.builder()
                        .messages(messages)
                        .parameters(parameters)
                        .build()));
    }

    /** Returns true when the server's complaint names a parameter that the next try will do without. */
    boolean adaptTo(String complaint) {
        for (Refusal refusal : Refusal.values()) {
            if (!KNOWN.get().contains(refusal)
                    && refusal.words.matcher(complaint).find()) {
                refused.add(refusal);
                return true;
            }
        }
        return false;
    }

    private static @Nullable ResponseFormat format(@Nullable JsonSchema schema, Set<Refusal> known) {
        if (schema == null || known.contains(Refusal.JSON_MODE)) {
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
        int tokens = (prompt.system().length() + prompt.user().length()) / 3 + cap;
        if (tokens > settings.contextTokens()) {
            throw new Problem(
                    Problem.Kind.LLM_REFUSED,
                    "The prompt and reply need about " + tokens
                            + " tokens, more than Ollama is given. Raise plumbline.llm.context-tokens.");
        }
        return settings.contextTokens() - tokens;
    }
}
