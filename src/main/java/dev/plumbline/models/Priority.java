package dev.plumbline.models;

/** Who is waiting for a model, most urgent first. */
public enum Priority {
    ANSWER,
    /** A caller's check of someone else's answer. */
    CHECK,
    JUDGE,
    INDEX
}
