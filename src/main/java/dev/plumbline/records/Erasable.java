package dev.plumbline.records;

/** A store of data that was derived from answers, and must go when they do. */
public interface Erasable {
    /** Called in the transaction that deletes the answer, while its row in the ledger is still there. */
    void forget(String answerId);
}
