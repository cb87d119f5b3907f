package dev.plumbline.llm;

import java.util.Locale;

/** The jobs that an LLM can be given. */
public enum Role {
    TOPIC,
    GRADER,
    REWRITER,
    WRITER,
    CHECKER,
    JUDGE;

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
