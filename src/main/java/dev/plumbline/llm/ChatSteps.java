package dev.plumbline.llm;

import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Retries;
import dev.plumbline.base.Threads;
import dev.plumbline.llm.spending.DailyBudget;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.stereotype.Component;

/** The steps of the chat route. */
@Component("chat")
public class ChatSteps {
    private static final String ENVELOPE = "envelope";

    private final Connections connections;
    private final LlmSettings settings;
    private final ApplicationEventPublisher events;

    ChatSteps(Connections connections, LlmSettings settings, ApplicationEventPublisher events) {
        this.events = events;
        this.connections = connections;
        this.settings = settings;
    }

    public List<ChatMessage> toMessages(ChatCall call, Exchange exchange) {
        Connection connection = connections.of(call);
        RoleChatModel.Envelope envelope = new RoleChatModel.Envelope(
                call.reasoningAtLeast(connection.reasoningTokens()).leavingOut(connection.refused()));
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
        Reply reply = Reply.of(exchange.getMessage().getBody(String.class), envelope.cutOff);
        Connection connection = connections.of(envelope.call);
        connection.succeeded(envelope.call);
        connection.noteWorking(envelope.call);
        if (envelope.call.onFallback()) {
            envelope.call.budget().noteFallback(connection.endpoint().name());
        }
        announce(envelope, reply.text(), null);
        if (reply.cutOff() && !envelope.isPassedOn && (reply.text().isEmpty() || envelope.reasoned)) {
            return envelope.call.reasoningLonger().orElse(envelope.call.answered(reply));
        }
        connection.noteReasoningTokens(envelope.call.reasoningTokens());
        return envelope.call.answered(reply);
    }

    private void announce(RoleChatModel.Envelope envelope, @Nullable String reply, @Nullable Problem failure) {
        Endpoint endpoint = connections.of(envelope.call).endpoint();
        events.publishEvent(new LlmCalled(
                envelope.call.role(),
                endpoint.provider().label(),
                endpoint.model(),
                envelope.started,
                envelope.call.prompt(),
                envelope.spent,
                reply,
                failure));
    }

    /** Returns the call for another try, on the fallback or after a wait, or throws what the caller should be told. */
    public ChatCall retryOrFail(Exchange exchange) {
        RoleChatModel.Envelope envelope = exchange.getVariable(ENVELOPE, RoleChatModel.Envelope.class);
        ChatCall call = envelope.call;
        exchange.getMessage().setBody(call); // the loop reads the body even after a failure
        Connection connection = connections.of(call);
        Fault fault = Fault.of(
                exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class), connection.endpoint(), call.role());
        if (envelope.admitted) {
            connection.failed(call, fault);
            announce(envelope, null, fault.problem());
        }
        if (fault.problem() instanceof Cancellation.Stopped || fault.problem() instanceof DailyBudget.Spent) {
            throw fault.problem();
        }
        if (envelope.isPassedOn) {
            throw new CallFailed(call.role(), fault);
        }
        if (fault.complaint().contains("json_validate_failed")) {
            // Groq reports a reply that breaks the schema as an error. It is a bad reply like any other.
            call.budget().add(new Budget.Spent(1, 0, 0, 0.0));
            return call.reasoningLonger()
                    .filter(longer -> fault.isOutOfTokens())
                    .orElse(call.answered(new Reply("", false)));
        }
        Optional<ChatCall> adapted = Connection.adapted(call, fault.complaint());
        if (adapted.isPresent()) {
            return adapted.get();
        }
        if (fault.problem().isOutage()
                && connections.canFallBack(call)
                && !call.budget().left().isNegative()) {
            return call.fallingBack();
        }
        Duration wait = fault.problem().retryAfter().orElse(Retries.backoff(call.failures() + 1));
        if (!fault.passing()
                || call.failures() >= settings.retries()
                || wait.compareTo(call.budget().left()) >= 0) {
            throw new CallFailed(call.role(), fault);
        }
        Threads.pause(wait);
        return call.failedOnceMore();
    }
}
