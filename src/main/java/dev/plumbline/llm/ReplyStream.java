package dev.plumbline.llm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.langchain4j.http.client.sse.ServerSentEvent;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Carries the events of one reply from the thread that reads them to the one that asked. LangChain4j takes any end of a stream for
 * a whole reply, and overlooks errors inside one, so each event is looked at here first.
 */
final class ReplyStream {
    private static final ServerSentEvent END = new ServerSentEvent("end of reading", "[DONE]");

    /** A reply that ended in an error, or before its finish reason. */
    static final class BrokenOff extends RuntimeException {
        private static final long serialVersionUID = 1L;

        /** The event that held the error; empty if there was none. */
        final String event;

        BrokenOff(String event) {
            super("The reply broke off");
            this.event = event;
        }
    }

    private final BlockingQueue<ServerSentEvent> events = new LinkedBlockingQueue<>();
    private boolean hasBegun;
    private boolean isFinished;

    /** On the reading thread. A server that cannot stream sends the whole reply as JSON, which becomes one event. */
    void read(InputStream body, String mediaType, ServerSentEventParser parser) throws IOException {
        InputStream buffered = new BufferedInputStream(body);
        if (!mediaType.contains("ndjson") && startsAsJson(buffered)) {
            events.add(new ServerSentEvent(null, asOneEvent(Json.MAPPER.readTree(buffered))));
            return;
        }
        CompletableFuture<Throwable> failure = new CompletableFuture<>();
        parser.parse(buffered, new ServerSentEventListener() {
            @Override
            public void onEvent(ServerSentEvent event) {
                events.add(event);
            }

            @Override
            public void onError(Throwable cause) {
                failure.complete(cause);
            }
        });
        if (failure.getNow(null) instanceof IOException cause) {
            throw cause;
        }
    }

    private static boolean startsAsJson(InputStream body) throws IOException {
        int first;
        do {
            body.mark(1);
            first = body.read();
        } while (Character.isWhitespace(first));
        body.reset();
        return first == '{';
    }

    private static String asOneEvent(JsonNode reply) {
        if (reply.at("/choices/0") instanceof ObjectNode choice && choice.has("message")) {
            choice.set("delta", choice.remove("message"));
            choice.put("finish_reason", choice.path("finish_reason").asText("stop"));
        }
        return reply.toString();
    }

    /** On the thread that asked. Hands on each event until the reading has ended, and runs {@code caughtUp} whenever it has to wait for more. */
    void relay(CompletableFuture<?> reading, ServerSentEventListener listener, Runnable caughtUp) {
        var unused = reading.whenComplete((result, failure) -> events.add(END));
        while (true) {
            Cancellation.check();
            ServerSentEvent event = next();
            if (event != null && event.equals(END)) {
                return;
            }
            if (event != null && !event.data().equals("[DONE]")) {
                handOn(event, listener, caughtUp);
            }
        }
    }

    private void handOn(ServerSentEvent event, ServerSentEventListener listener, Runnable caughtUp) {
        JsonNode json = Reply.jsonIn(event.data());
        if (!isFinished || mattersAfterTheFinish(json)) {
            listener.onEvent(new ServerSentEvent(json.has("type") ? event.event() : null, inspected(event, json)));
            if (events.isEmpty() && !isFinished) {
                caughtUp.run();
            }
        }
    }

    private static boolean mattersAfterTheFinish(JsonNode json) {
        return json.hasNonNull("usage") || json.has("x_groq") || json.has("usageMetadata") || json.hasNonNull("error");
    }

    private @Nullable ServerSentEvent next() {
        try {
            return events.poll(100, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Problem.of(e);
        }
    }

    private String inspected(ServerSentEvent event, JsonNode json) {
        String finishReason = json.at("/choices/0/finish_reason").asText("");
        if ("error".equals(event.event()) || finishReason.equals("error") || json.hasNonNull("error")) {
            throw new BrokenOff(event.data());
        }
        if (json.path("x_groq").hasNonNull("error")) {
            throw new BrokenOff(json.get("x_groq").toString());
        }
        if (json instanceof ObjectNode chunk
                && !chunk.hasNonNull("usage")
                && chunk.path("x_groq").has("usage")) {
            chunk.set("usage", chunk.at("/x_groq/usage"));
        }
        hasBegun |= RawReplies.isPartOfAReply(json);
        RawReplies.mend(json, "delta");
        isFinished |= RawReplies.finishes(json);
        return json.isMissingNode() ? event.data() : json.toString();
    }

    /** False if what came, if anything, is no chat reply. */
    boolean hasBegun() {
        return hasBegun;
    }

    /** Only the count of tokens can follow the finish reason. */
    boolean isFinished() {
        return isFinished;
    }
}
