package dev.plumbline.endpoints.http;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Listener;
import dev.plumbline.answer.steps.PassageSearch;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.apache.camel.component.platform.http.springboot.PlatformHttpMessage;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;

/** The steps that turn HTTP requests into bodies for the routes, and results into replies. */
@Component("httpEndpoint")
public class HttpEndpoint {
    private static final String LIVE = "live";

    private record Live(Listener listener, EventStream events) {}

    private final Stops stops;

    HttpEndpoint(Stops stops) {
        this.stops = stops;
    }

    /** A question with an id or a conversation is answered even if its client goes, since the answer can be fetched. */
    public AskRequest question(Exchange exchange) {
        BodyFilter.Body body = BodyFilter.of(exchange);
        String id = UUID.randomUUID().toString();
        AskRequest request = AskRequest.parse(body.text(), body.mediaType().endsWith("json"), id)
                .from(Principals.sender(BodyFilter.request(exchange)));
        if (!request.id().equals(id) || request.conversationId() != null) {
            Presence presence = Presence.of(BodyFilter.request(exchange));
            presence.dispense();
            stops.watch(request.id(), request.sender().owner(), presence);
        }
        return streamedIfAsked(request, exchange);
    }

    /** For a caller who accepts events, sends each step as it ends, and each claim once it is cleared. A step's detail never holds a draft's text. */
    private static AskRequest streamedIfAsked(AskRequest request, Exchange exchange) {
        PlatformHttpMessage message = exchange.getMessage(PlatformHttpMessage.class);
        if (requireNonNullElse(message.getRequest().getHeader(HttpHeaders.ACCEPT), "")
                .toLowerCase(Locale.ROOT)
                .contains(MediaType.TEXT_EVENT_STREAM_VALUE)) {
            EventStream events = new EventStream(message.getResponse());
            Listener listener = new Listener(
                    event -> events.send("step", Json.write(event.step())), text -> sendDelta(events, text));
            exchange.setVariable(LIVE, new Live(listener, events));
            return request.followedBy(listener);
        }
        return request;
    }

    private static void sendDelta(EventStream events, String text) {
        if (!text.isEmpty()) {
            events.send("delta", Json.write(Map.of("text", text)));
        }
    }

    public PassageSearch.Request search(Exchange exchange) {
        return PassageSearch.Request.parse(BodyFilter.of(exchange).text(), Principals.of(BodyFilter.request(exchange)));
    }

    public void reply(Exchange exchange) {
        write(
                exchange,
                200,
                MediaType.APPLICATION_JSON_VALUE,
                exchange.getMessage().getBody());
    }

    public void replyWithProblem(Exchange exchange) {
        Problem problem = Problems.of(
                exchange.getProperty(Exchange.EXCEPTION_CAUGHT, Exception.class), BodyFilter.request(exchange));
        write(exchange, problem.details().status(), MediaType.APPLICATION_PROBLEM_JSON_VALUE, problem.details());
        Problems.retryAfter(problem)
                .ifPresent(seconds -> exchange.getMessage().setHeader(HttpHeaders.RETRY_AFTER, seconds));
    }

    private void write(Exchange exchange, int status, String type, Object body) {
        org.apache.camel.Message reply = exchange.getMessage();
        reply.getHeaders().clear();
        Live live = exchange.getVariable(LIVE, Live.class);
        if (live != null) {
            if (body instanceof Answer answer && (answer.check() != null || answer.verified() != null)) {
                sendDelta(live.events(), live.listener().restOf(answer.answer()));
            }
            if (status == 200 || live.events().hasBegun()) {
                live.events().send(status == 200 ? "answer" : "error", Json.write(body));
                reply.setBody(new byte[0]);
                return;
            }
        }
        reply.setHeader(Exchange.HTTP_RESPONSE_CODE, status);
        reply.setHeader(Exchange.CONTENT_TYPE, type);
        reply.setBody(Json.bytes(body));
    }
}
