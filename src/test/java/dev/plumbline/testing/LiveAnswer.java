package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.util.Map;

/** A question whose events are read one by one, over a connection that can be dropped. */
public final class LiveAnswer implements AutoCloseable {
    private final Socket socket;
    private final BufferedReader lines;
    private final StringBuilder text = new StringBuilder();
    private JsonNode end;

    public LiveAnswer(Api api, Map<String, ?> request) throws IOException {
        socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(api.url()).getPort());
        socket.setSoTimeout(60_000);
        byte[] body = Json.bytes(request);
        // HTTP/1.0, so that the reply has no chunks.
        socket.getOutputStream()
                .write(
                        ("POST /api/v1/ask HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\nAccept: text/event-stream\r\nContent-Length: "
                                        + body.length + "\r\n\r\n")
                                .getBytes(UTF_8));
        socket.getOutputStream().write(body);
        lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    }

    /** The next delta; null once the answer or an error has come. */
    public String next() throws IOException {
        while (end == null) {
            String line = lines.readLine();
            if (line.equals("event: delta")) {
                String delta =
                        Fields.tree(lines.readLine().substring(6)).get("text").asText();
                text.append(delta);
                return delta;
            } else if (line.matches("event: (answer|error)")) {
                end = Fields.tree(lines.readLine().substring(6));
            }
        }
        return null;
    }

    /** The Answer, or the problem. */
    public JsonNode end() throws IOException {
        while (end == null) {
            next();
        }
        return end;
    }

    /** The deltas so far, joined. */
    public String text() {
        return text.toString();
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
