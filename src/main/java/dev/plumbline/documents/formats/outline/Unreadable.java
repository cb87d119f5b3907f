package dev.plumbline.documents.formats.outline;

/** A document that cannot be read. The message is the reason listed for it. */
public final class Unreadable extends Exception {
    private static final long serialVersionUID = 1L;

    public Unreadable(String reason) {
        super(reason);
    }

    public static Unreadable locked() {
        return new Unreadable("the file is protected by a password; save a copy without one");
    }
}
