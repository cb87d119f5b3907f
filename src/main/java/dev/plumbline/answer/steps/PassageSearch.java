package dev.plumbline.answer.steps;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.plumbline.access.Principal;
import dev.plumbline.access.Scope;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Problem;
import dev.plumbline.index.IndexState;
import dev.plumbline.index.Originals;
import dev.plumbline.index.Retriever;
import dev.plumbline.text.Tags;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The steps of the search route. */
@Component("passageSearch")
public class PassageSearch {
    private static final int MOST_PASSAGES = 100;

    public record Request(String query, int limit, Scope scope) {
        public static Request parse(String json, Principal caller) {
            Fields request = Fields.parse(json);
            return new Request(
                    request.requiredText("query"),
                    requireNonNullElse(request.integer("limit", 1, MOST_PASSAGES), 10),
                    caller.scope(Tags.filter(request)));
        }
    }

    public record Found(
            String source,
            String title,
            @Nullable Integer page,
            String text,
            double score,
            double similarity,
            @Nullable Double relevance,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String url,

            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean outdated) {}

    public record Results(List<Found> passages) {}

    private final Originals originals;
    private final Retriever retriever;
    private final IndexState index;

    PassageSearch(Retriever retriever, IndexState index, Originals originals) {
        this.originals = originals;
        this.retriever = retriever;
        this.index = index;
    }

    public Request admit(Request request) {
        AskRequest.requireQuestion("query", request.query());
        if (request.limit() < 1 || request.limit() > MOST_PASSAGES) {
            throw Problem.invalid("\"limit\" must be a whole number from 1 to " + MOST_PASSAGES + ", but is "
                    + request.limit() + ".");
        }
        index.requireReady();
        return request;
    }

    public Results search(Request request) {
        return new Results(retriever.search(request.query(), request.scope(), request.limit()).stream()
                .map(hit -> new Found(
                        hit.passage().source(),
                        hit.passage().title(),
                        hit.passage().page(),
                        hit.passage().text(),
                        hit.score(),
                        hit.similarity(),
                        hit.relevance(),
                        originals.urlOf(hit.passage().source()),
                        originals.isOutdated(hit.passage().source())))
                .toList());
    }
}
