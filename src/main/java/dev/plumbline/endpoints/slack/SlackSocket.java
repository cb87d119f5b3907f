package dev.plumbline.endpoints.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.slack.api.socket_mode.SocketModeClient;
import dev.plumbline.base.FailureLog;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.privacy.Masker;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.annotation.Order;
import org.springframework.stereotype.Component;

/** The socket on which Slack sends events. What it brings is stored and then acknowledged, so a crash in between makes Slack send it again. */
@Component("slackSocket")
@Order(2)
@ConditionalOnWebApplication
public class SlackSocket implements ApplicationRunner, HealthIndicator, AutoCloseable {
    private final FailureLog failures = new FailureLog(SlackSocket.class, "Slack's events do not arrive");
    private final SlackSettings settings;
    private final SlackApi slack;
    private final MessageStore store;
    private final SlackEndpoint endpoint;
    private final Replies replies;
    private final Masker masker;
    private final CamelContext camel;
    private volatile @Nullable SocketModeClient socket;
    private volatile String state = "connecting";

    SlackSocket(
            SlackSettings settings,
            SlackApi slack,
            MessageStore store,
            SlackEndpoint endpoint,
            Replies replies,
            Masker masker,
            CamelContext camel) {
        this.settings = settings;
        this.slack = slack;
        this.store = store;
        this.endpoint = endpoint;
        this.replies = replies;
        this.masker = masker;
        this.camel = camel;
    }

    @Override
    public void run(ApplicationArguments arguments) throws Exception {
        if (settings.isOn()) {
            for (String route : List.of("slack-answer", "slack-due", "slack-socket")) {
                camel.getRouteController().startRoute(route);
            }
        }
    }

    /** Once it has connected, Slack's client reconnects by itself. */
    public synchronized void connect() throws IOException {
        if (socket == null) {
            try {
                slack.self();
                SocketModeClient opened = slack.socket();
                socket = opened;
                opened.addWebSocketMessageListener(text -> receive(opened, Fields.tree(text)));
                opened.addWebSocketCloseListener(
                        (code, reason) -> state = "the socket has closed, and is being opened again");
                opened.connect();
            } catch (IOException | RuntimeException failure) {
                state = Problem.rootMessage(failure);
                failures.report(state);
                close();
            }
        }
    }

    private void receive(SocketModeClient from, JsonNode envelope) {
        state = "connected";
        failures.clear();
        JsonNode payload = envelope.path("payload");
        JsonNode action = payload.at("/actions/0");
        String pressed = action.path("action_id").asText();
        String user = payload.at("/user/id").asText();
        Message.of(payload, slack.self().getUserId())
                .ifPresent(message -> store.add(message.withText(masker.mask(message.text()))));
        Optional<String> thanks = Optional.of(pressed)
                .filter(Set.of(Replies.HELPFUL, Replies.UNHELPFUL)::contains)
                .map(thumb -> endpoint.rate(action.path("value").asText(), user, thumb.equals(Replies.HELPFUL)));
        if (envelope.hasNonNull("envelope_id")) {
            from.sendSocketModeResponse(
                    Json.write(Map.of("envelope_id", envelope.get("envelope_id").asText())));
        }
        thanks.ifPresent(text -> replies.whisper(
                payload.at("/channel/id").asText(),
                payload.at("/message/thread_ts").textValue(),
                user,
                text));
    }

    /** The service stays up without Slack. */
    @Override
    public Health health() {
        return Health.up()
                .withDetail("degraded", settings.isOn() && !state.equals("connected"))
                .withDetail("socket", settings.isOn() ? state : "off")
                .build();
    }

    @Override
    @EventListener(ContextClosedEvent.class)
    public synchronized void close() throws IOException {
        SocketModeClient open = socket;
        socket = null;
        if (open != null) {
            open.close();
        }
    }
}
