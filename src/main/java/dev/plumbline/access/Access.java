package dev.plumbline.access;

/** A key's roles. ADMIN includes the others. */
public enum Access {
    ASK,
    REVIEW,
    ADMIN
}
