package dev.plumbline.llm;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.plumbline.base.Threads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.camel.Exchange;
import org.springframework.stereotype.Component;

/** The steps of the chat route. */
@Component("chat")
public class ChatSteps {
    private static final String ENVELOPE = "envelope";

    private final Connections connections;
    private final LlmSettings settings;

    ChatSteps(Connections connections, LlmSettings settings) {
        this.connections = connections;
        this.settings = settings;
    }

    public List<ChatMessage> toMessages(ChatCall call, Exchange exchange) {
        RoleChatModel.Envelope envelope = new RoleChatModel.Envelope(call);
        exchange.setVariable(ENVELOPE, envelope);
        List<ChatMessage> messages = new ArrayList<>(List.of(envelope));
        if (!call.prompt().system().isBlank()) {
            messages.add(SystemMessage.from(call.prompt().system()));
        }
        messages.add(UserMessage.from(call.prompt().user()));
        return messages;
    }

    public ChatCall accept(Exchange exchange) {
        RoleChatModel.Envelope envelope = exchange.getVariable(ENVELOPE, RoleChatModel.Envelope.class);
        return envelope.call.answered(Reply.of(exchange.getMessage().getBody(String.class), envelope.cutOff));
    }

    /** Waits and returns the call for another try, or throws what the caller should be told. */
    public ChatCall retryOrFail(Exchange exchange) {
        ChatCall call = exchange.getVariable(ENVELOPE, RoleChatModel.Envelope.class).call;
        exchange.getMessage().setBody(call); // the loop reads the body even after a failure
        Connection connection = connections.of(call.role());
        Fault fault = Fault.of(
                exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class), connection.endpoint(), call.role());
        if (fault.complaint().contains("json_validate_failed")) {
            // Groq reports a reply that breaks the schema as an error. It is a bad reply like any other.
            call.budget().add(new Budget.Spent(1, 0, 0, 0.0));
            return call.answered(new Reply("", false));
        }
        if (connection.adaptTo(fault.complaint())) {
            return call;
        }
        Duration wait = fault.problem()
                .retryAfter()
                .orElse(Duration.ofMillis(
                        (500L << call.failures()) + ThreadLocalRandom.current().nextLong(250)));
        if (!fault.passing()
                || call.failures() >= settings.retries()
                || wait.compareTo(call.budget().left()) >= 0) {
            throw fault.problem();
        }
        Threads.pause(wait);
        return call.failedOnceMore();
    }
}
