package dev.plumbline.check;

import dev.plumbline.models.Priority;
import dev.plumbline.text.Question;

/** Clears the claims that need not wait for the judge. It never fails one. */
@FunctionalInterface
public interface Screen {
    /** Each claim is supported, or else unchecked, with the reason for the doubt. */
    Judgement screen(Question question, Draft draft, Priority priority);

    /** May stop at the first claim in doubt and leave the rest in doubt too, since the judge then reads them all. */
    default Judgement screenUntilDoubt(Question question, Draft draft, Priority priority) {
        return screen(question, draft, priority);
    }
}
