package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Server-sent events. The reply begins with the first one, so a failure before that can still have its own status. */
public final class EventStream {
    private final HttpServletResponse response;
    private boolean begun;

    public EventStream(HttpServletResponse response) {
        this.response = response;
    }

    public boolean hasBegun() {
        return begun;
    }

    /** The data is one line. {@link Presence} decides what a caller's going stops. */
    public void send(@Nullable String event, String data) {
        if (!begun) {
            response.setContentType("text/event-stream;charset=UTF-8");
            response.setHeader("X-Accel-Buffering", "no"); // or nginx holds the events back
            begun = true;
        }
        try {
            response.getOutputStream()
                    .write(((event == null ? "" : "event: " + event + "\n") + "data: " + data + "\n\n")
                            .getBytes(UTF_8));
            response.flushBuffer();
        } catch (IOException | IllegalStateException gone) {
            LoggerFactory.getLogger(EventStream.class).debug("The caller has gone: {}", gone.getMessage());
        }
    }
}
