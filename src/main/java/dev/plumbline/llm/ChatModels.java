package dev.plumbline.llm;

import static java.util.Objects.requireNonNullElse;

import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.ollama.OllamaStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import java.util.Map;

/** LangChain4j's two models for an endpoint. Their retries are off, since the chat route owns those. */
record ChatModels(ChatModel whole, StreamingChatModel streaming) {
    static ChatModels of(Endpoint endpoint, LlmSettings settings, LlmHttpClient http) {
        String key = endpoint.apiKey().isEmpty() ? null : endpoint.apiKey();
        String url = endpoint.baseUrl();
        String model = endpoint.model();
        return switch (endpoint.provider()) {
            case OLLAMA -> {
                Map<String, String> headers = key == null ? Map.of() : Map.of("Authorization", "Bearer " + key);
                yield new ChatModels(
                        OllamaChatModel.builder()
                                .httpClientBuilder(http)
                                .baseUrl(url)
                                .modelName(model)
                                .customHeaders(headers)
                                .numCtx(settings.contextTokens())
                                .think(false)
                                .maxRetries(0)
                                .build(),
                        OllamaStreamingChatModel.builder()
                                .httpClientBuilder(http)
                                .baseUrl(url)
                                .modelName(model)
                                .customHeaders(headers)
                                .numCtx(settings.contextTokens())
                                .think(false)
                                .build());
            }
            case ANTHROPIC -> {
                String required = requireNonNullElse(key, "none"); // a gateway may need no key
                yield new ChatModels(
                        AnthropicChatModel.builder()
                                .httpClientBuilder(http)
                                .baseUrl(url)
                                .modelName(model)
                                .apiKey(required)
                                .maxRetries(0)
                                .build(),
                        AnthropicStreamingChatModel.builder()
                                .httpClientBuilder(http)
                                .baseUrl(url)
                                .modelName(model)
                                .apiKey(required)
                                .build());
            }
            case GEMINI ->
                new ChatModels(
                        GoogleAiGeminiChatModel.builder()
                                .httpClientBuilder(http)
                                .baseUrl(url)
                                .modelName(model)
                                .apiKey(key)
                                .returnThinking(false)
                                .maxRetries(0)
                                .build(),
                        GoogleAiGeminiStreamingChatModel.builder()
                                .httpClientBuilder(http)
                                .baseUrl(url)
                                .modelName(model)
                                .apiKey(key)
                                .returnThinking(false)
                                .build());
            case NONE, GROQ, OPENAI ->
                new ChatModels(
                        OpenAiChatModel.builder()
                                .httpClientBuilder(http)
                                .baseUrl(url)
                                .modelName(model)
                                .apiKey(key)
                                .strictJsonSchema(true)
                                .maxRetries(0)
                                .build(),
                        OpenAiStreamingChatModel.builder()
                                .httpClientBuilder(http)
                                .baseUrl(url)
                                .modelName(model)
                                .apiKey(key)
                                .build());
        };
    }
}
