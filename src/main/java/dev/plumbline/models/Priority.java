package dev.plumbline.models;

/** Who is waiting for a model, most urgent first. */
public enum Priority {
    ANSWER,
    JUDGE,
    INDEX
}
