package dev.plumbline.knowledge;

/** A document that cannot be read. The message is the reason listed for it. */
final class Unreadable extends Exception {
    private static final long serialVersionUID = 1L;

    Unreadable(String reason) {
        super(reason);
    }

    static Unreadable locked() {
        return new Unreadable("the file is protected by a password; save a copy without one");
    }
}
