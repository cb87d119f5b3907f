package dev.plumbline.access;

/** A caller's roles. ADMIN includes the others. */
public enum Access {
    ASK,
    REVIEW,
    /** Sends other bots' answers to be judged. */
    OBSERVE,
    ADMIN
}
