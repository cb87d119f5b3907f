package dev.plumbline.answer.steps;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Status;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.text.Markup;
import java.util.List;
import org.springframework.stereotype.Component;

/** Says what the documents within a scope are about. */
@Component
public class Coverage {
    private static final int SUBJECTS = 6;

    private final ChunkStore chunks;

    Coverage(ChunkStore chunks) {
        this.chunks = chunks;
    }

    /** The first headings of the longest documents. */
    public List<String> subjects(Scope scope) {
        return chunks.someTitles(scope, SUBJECTS).stream()
                .map(title -> Markup.plain(title.replaceFirst(" > .*", "")))
                .distinct()
                .toList();
    }

    Outcome greeting(Scope scope) {
        return new Outcome.Declined(Status.OFF_TOPIC, introduction(scope), List.of());
    }

    /** The reply to a greeting. */
    String introduction(Scope scope) {
        List<String> subjects = subjects(scope);
        return Status.INTRODUCTION
                + (subjects.isEmpty()
                        ? " There are no documents yet."
                        : " Among their subjects: " + String.join("; ", subjects) + ". What would you like to know?");
    }
}
