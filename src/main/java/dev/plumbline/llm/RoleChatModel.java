package dev.plumbline.llm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.ChatMessageType;
import dev.langchain4j.model.anthropic.AnthropicTokenUsage;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiTokenUsage;
import dev.langchain4j.model.output.FinishReason;
import dev.langchain4j.model.output.TokenUsage;
import dev.plumbline.llm.spending.DailyBudget;
import java.time.Instant;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * The model behind the route's langchain4j-chat endpoint. That component passes messages in and text out and nothing
 * else, so a first, private message carries the call in, and takes the finish reason out.
 */
@Component("roleChatModel")
class RoleChatModel implements ChatModel {

    /** The private message. */
    static final class Envelope implements ChatMessage {
        final ChatCall call;
        final Instant started = Instant.now();
        boolean admitted;
        boolean cutOff;
        boolean reasoned;
        boolean isPassedOn;
        Budget.Spent spent = Budget.Spent.NOTHING;

        Envelope(ChatCall call) {
            this.call = call;
        }

        @Override
        public ChatMessageType type() {
            return ChatMessageType.CUSTOM;
        }
    }

    private final Connections connections;

    private final Prices prices;
    private final DailyBudget daily;

    RoleChatModel(Connections connections, Prices prices, DailyBudget daily) {
        this.daily = daily;
        this.prices = prices;
        this.connections = connections;
    }

    @Override
    public ChatResponse doChat(ChatRequest request) {
        List<ChatMessage> messages = request.messages();
        Envelope envelope = (Envelope) messages.get(0);
        Connection connection = connections.of(envelope.call);
        daily.admit(envelope.call.budget().isBackground());
        connection.admit(envelope.call);
        envelope.admitted = true;
        ChatResponse response = connection.send(
                messages.subList(1, messages.size()),
                envelope.call,
                soFar -> envelope.isPassedOn |= requireNonNull(envelope.call.follower())
                        .read(Reply.of(soFar, false).text()));
        TokenUsage usage = requireNonNullElse(response.tokenUsage(), new TokenUsage());
        int input = requireNonNullElse(usage.inputTokenCount(), 0);
        int output = requireNonNullElse(usage.outputTokenCount(), 0);
        // Gemini counts its thinking in the total alone, and Anthropic leaves cached tokens out of the input.
        int thinking = Math.max(0, requireNonNullElse(usage.totalTokenCount(), 0) - input - output);
        int cached = cachedTokens(usage);
        envelope.spent = prices.ofCall(
                connection.endpoint().model(),
                input + (usage instanceof AnthropicTokenUsage ? cached : 0),
                cached,
                output + thinking);
        envelope.call.budget().add(envelope.spent);
        daily.add(
                envelope.spent.inputTokens() + envelope.spent.outputTokens(),
                requireNonNullElse(envelope.spent.cost(), 0.0));

        envelope.cutOff = response.finishReason() == FinishReason.LENGTH;
        envelope.reasoned = thinking > 0
                || (usage instanceof OpenAiTokenUsage counted
                        && counted.outputTokensDetails() != null
                        && requireNonNullElse(counted.outputTokensDetails().reasoningTokens(), 0) > 0);
        return response.toBuilder()
                .aiMessage(
                        AiMessage.from(requireNonNullElse(response.aiMessage().text(), "")))
                .build();
    }

    private static int cachedTokens(TokenUsage usage) {
        if (usage instanceof AnthropicTokenUsage counted) {
            return requireNonNullElse(counted.cacheReadInputTokens(), 0);
        }
        return usage instanceof OpenAiTokenUsage counted && counted.inputTokensDetails() != null
                ? requireNonNullElse(counted.inputTokensDetails().cachedTokens(), 0)
                : 0;
    }
}
