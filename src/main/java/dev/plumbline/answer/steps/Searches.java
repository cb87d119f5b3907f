package dev.plumbline.answer.steps;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Stage;
import dev.plumbline.llm.Budget;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.AggregationStrategy;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Splits a pass into one inquiry for each query, and joins what they found. */
@Component("searches")
public class Searches implements AggregationStrategy {
    public List<Inquiry> of(Inquiry inquiry) {
        return inquiry.at(Stage.Searching.class).queries().stream()
                .map(query -> inquiry.now(new Stage.Searching(List.of(query))))
                .toList();
    }

    @Override
    public Exchange aggregate(@Nullable Exchange sofar, Exchange next) {
        if (sofar != null && next.getException() == null) {
            Inquiry all = sofar.getMessage().getBody(Inquiry.class);
            Inquiry one = next.getMessage().getBody(Inquiry.class);
            next.getMessage()
                    .setBody(all.now(new Stage.Found(Stream.of(all, one)
                                    .flatMap(each -> each.at(Stage.Found.class).rankings().stream())
                                    .toList()))
                            .tracing(one.trace().get(one.trace().size() - 1), Budget.Spent.NOTHING));
        }
        return next;
    }
}
