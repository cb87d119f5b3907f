package dev.plumbline.documents.connectors.tree;

import dev.plumbline.documents.rights.Grant;
import java.util.List;

/** An entry with its readers as they were last read. One that inherits has none of its own. */
public record Node(Entry entry, List<Grant> readers, State state) {
    public enum State {
        /** Nothing suggests that its readers have changed. */
        KNOWN,
        /** They are to be read again, and hold until then. */
        DUE,
        /** They may well have changed. If they cannot be read, it is closed with all below it. */
        SUSPECT
    }
}
