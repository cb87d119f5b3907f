package dev.plumbline.cli;

import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** For commands that print other people's text, and that run without Spring. */
final class Terminal {
    private Terminal() {}

    /** Without the control characters that could move the cursor or retitle the window. */
    static String safe(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "");
    }

    /** Until Spring sets it up, the log prints every library's notices. */
    static void silenceLog() {
        if (LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME) instanceof ch.qos.logback.classic.Logger root
                && root.isInfoEnabled()) {
            root.setLevel(ch.qos.logback.classic.Level.OFF);
        }
    }
}
