package dev.plumbline.text;

/** Plumbline's own fixed sentences in an answer. They assert nothing about the subject, so they are no claims. */
public final class Notices {
    /** Stands before the words of a document that is at odds with the answer. */
    public static final String DISAGREES = "Another document disagrees.";

    public static final String FROM_WEB = "This answer comes from the web, not from your documents.";

    private Notices() {}
}
