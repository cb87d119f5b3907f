package dev.plumbline.answer.steps;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Search;
import dev.plumbline.llm.Budget;
import java.util.List;
import java.util.stream.Stream;
import org.apache.camel.AggregationStrategy;
import org.apache.camel.Exchange;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Splits a pass into one inquiry for each thing that it searches for, and joins them again. */
@Component("probes")
public class Probes implements AggregationStrategy {
    public List<Inquiry> of(Inquiry inquiry) {
        return inquiry.search().pass().probes().stream()
                .map(probe -> inquiry.with(inquiry.search().probing(List.of(probe), List.of())))
                .toList();
    }

    @Override
    public Exchange aggregate(@Nullable Exchange sofar, Exchange next) {
        if (sofar != null && next.getException() == null) {
            Inquiry all = sofar.getMessage().getBody(Inquiry.class);
            Inquiry one = next.getMessage().getBody(Inquiry.class);
            Search.Pass before = all.search().pass();
            Search.Pass added = one.search().pass();
            next.getMessage()
                    .setBody(all.with(all.search()
                                    .probing(
                                            Stream.concat(before.probes().stream(), added.probes().stream())
                                                    .toList(),
                                            Stream.concat(before.found().stream(), added.found().stream())
                                                    .toList()))
                            .tracing(one.trace().get(one.trace().size() - 1), Budget.Spent.NOTHING));
        }
        return next;
    }
}
