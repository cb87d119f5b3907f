package dev.plumbline.answer.steps;

import dev.plumbline.access.Scope;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Status;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.text.Language;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Notices;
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

    Outcome greeting(Inquiry inquiry) {
        return new Outcome.Declined(Status.OFF_TOPIC, introduction(inquiry.scope(), inquiry.language()), List.of());
    }

    /** The reply to a greeting. */
    String introduction(Scope scope, Language language) {
        List<String> subjects = subjects(scope);
        return Notices.in(language, Status.INTRODUCTION) + " "
                + (subjects.isEmpty()
                        ? Notices.in(language, "There are no documents yet.")
                        : Notices.in(
                                language,
                                "Among their subjects: %s. What would you like to know?",
                                String.join("; ", subjects)));
    }
}
