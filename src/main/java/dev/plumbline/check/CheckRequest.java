package dev.plumbline.check;

import dev.plumbline.base.Fields;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Passage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An answer to check against its sources. */
public record CheckRequest(
        String answer, List<Passage> passages, @Nullable String question) {

    public static CheckRequest of(Fields body) {
        String answer = body.requiredText("answer");
        if (!body.has("contexts")) {
            throw Problem.invalid("\"contexts\" is missing. Send the source texts as a list of strings.");
        }
        return new CheckRequest(
                answer, body.texts("contexts").stream().map(Passage::of).toList(), body.text("question"));
    }
}
