package dev.plumbline.endpoints.http;

import jakarta.servlet.http.HttpServletRequest;
import org.apache.coyote.ActionCode;

/** Whether the client of a request is still connected. The servlet API tells that only when a write fails. */
public final class Presence {
    private static final String ATTRIBUTE = Presence.class.getName();
    private static final long PROBE_EVERY_NANOS = 200_000_000;

    private final org.apache.coyote.Request request;
    private long probed = System.nanoTime();
    private boolean gone;
    private boolean needed = true;
    private boolean ended;

    private Presence(org.apache.coyote.Request request) {
        this.request = request;
    }

    public static void attach(org.apache.catalina.connector.Request request) {
        request.setAttribute(ATTRIBUTE, new Presence(request.getCoyoteRequest()));
    }

    public static Presence of(HttpServletRequest request) {
        return (Presence) request.getAttribute(ATTRIBUTE);
    }

    /** For after the body is read. Tomcat then reports one byte waiting for a closed connection, and more for a next request. */
    public synchronized boolean isGone() {
        if (!gone && needed && System.nanoTime() - probed > PROBE_EVERY_NANOS) {
            probed = System.nanoTime();
            request.action(ActionCode.AVAILABLE, true);
            gone = request.getAvailable() == 1;
        }
        return gone && needed;
    }

    /** Lets the work go on without its client, who can fetch the result later. */
    synchronized void dispense() {
        needed = false;
    }

    /** Stops the work, as if a client who was needed had gone. */
    synchronized void stop() {
        gone = true;
        needed = true;
    }

    synchronized boolean hasEnded() {
        return ended;
    }

    /** Call it before Tomcat gives the request object to another connection. */
    public synchronized void end() {
        ended = true;
        gone = true;
    }
}
