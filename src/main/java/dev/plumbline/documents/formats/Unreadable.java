package dev.plumbline.documents.formats;

/** A document that cannot be read. The message is the reason listed for it. */
public final class Unreadable extends Exception {
    private static final long serialVersionUID = 1L;

    public Unreadable(String reason) {
        super(reason);
    }

    static Unreadable locked() {
        return new Unreadable("the file is protected by a password; save a copy without one");
    }
}
