package dev.plumbline.models;

import java.util.List;

/** A classifier with one output: how relevant a text is to a query. */
final class CrossEncoder implements Reranker {
    /** Leaves the window room for the passage. */
    private static final int LONGEST_QUERY = 1000;

    private record Input(String query, String text) {}

    private final Recent<Input, Double> recent;

    CrossEncoder(Network network, InferenceScheduler scheduler) {
        this.recent = new Recent<>(scheduler, input ->
                (double) network.run(network.encode(input.query(), input.text()), Network.WINDOW)[0]);
    }

    @Override
    public List<Double> score(String query, List<String> texts, Priority priority) {
        String head = query.substring(0, Math.min(query.length(), LONGEST_QUERY));
        return recent.map(texts.stream().map(text -> new Input(head, text)).toList(), priority);
    }
}
