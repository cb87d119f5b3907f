package dev.plumbline.text;

import java.util.List;

/** Plumbline's own fixed sentences in an answer. They assert nothing about the subject, so they are no claims. */
public final class Notices {
    /** Stands before the words of a document that is at odds with the answer. */
    public static final String DISAGREES = "Another document disagrees.";

    /** Stands before the dates of documents that disagree. */
    public static final String DATES = "Their dates: ";

    /** Follows an answer whose writer found a part of the question not covered. */
    public static final String PARTLY = "The documents that were found leave a part of the question open.";

    /** Follows an answer from which the gate cut a claim. */
    public static final String LEFT_OUT = "A part of the answer could not be confirmed, and was left out.";

    /** Follows a list, a table or an overview that did not fit into the answer. */
    public static final String CUT = "This is cut short; the source has more.";

    public static final String FROM_WEB = "This answer comes from the web, not from your documents.";

    /** Follows an answer that cites a document whose newer version is not in the index yet. */
    public static final String OUTDATED =
            "This may be out of date: a newer version of its source is still being indexed.";

    /** Follows streamed text that the judge failed before the answer had ended. */
    public static final String WITHDRAWN =
            "The judge failed what stands above, so it is withdrawn and must not be relied on.";

    /** Follows streamed text after which the question failed. */
    public static final String BROKEN_OFF = "The answer broke off here.";

    public static final List<String> ALL =
            List.of(WITHDRAWN, BROKEN_OFF, DISAGREES, PARTLY, LEFT_OUT, CUT, FROM_WEB, OUTDATED);

    private Notices() {}
}
