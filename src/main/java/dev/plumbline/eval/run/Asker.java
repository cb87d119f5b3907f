package dev.plumbline.eval.run;

import dev.plumbline.access.Principal;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Listener;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.base.Routes;
import dev.plumbline.documents.rights.Rights;
import dev.plumbline.eval.Attempt;
import dev.plumbline.eval.Example;
import dev.plumbline.index.Hit;
import dev.plumbline.text.Passage;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Puts a data set's questions through the real routes, and watches what each search finds. */
@Component
class Asker {
    private final Routes routes;
    private final ObjectProvider<Rights> rights;

    Asker(Routes routes, ObjectProvider<Rights> rights) {
        this.rights = rights;
        this.routes = routes;
    }

    /** The passages are those of the search that led to the answer, or for a decline of the first. */
    Attempt ask(Example example, List<String> groups) {
        List<List<Passage>> found = new ArrayList<>();
        Listener listener = new Listener(
                event -> {
                    if (event.detail() instanceof StepDetail.Graded) {
                        found.add(event.inquiry().search().found().stream()
                                .map(Hit::passage)
                                .distinct()
                                .toList());
                    }
                },
                null);
        Answer answer = routes.call(
                "direct:ask",
                example.request(rights.getObject().resolve(Principal.nameless("anonymous", groups)))
                        .followedBy(listener),
                Answer.class);
        List<Passage> passages =
                found.isEmpty() ? List.of() : found.get(answer.status() == Status.ANSWERED ? found.size() - 1 : 0);
        return new Attempt(answer.status(), answer.answer(), passages, answer);
    }
}
