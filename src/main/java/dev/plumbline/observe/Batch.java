package dev.plumbline.observe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.access.Principal;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Problem;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Observations as they came in. Each is read when its turn comes, so that a bad one spoils no other. */
public record Batch(List<Item> items, Principal sender) {
    private static final int MOST = 1000;

    /** The text is the item as it was sent. {@code read} is given the mask, for a text that it must cut. */
    public record Item(String text, Function<UnaryOperator<String>, Observation> read) {}

    /**
     * Reads one object, a list, an object with a list of "observations", or JSON Lines.
     *
     * @param seed for the ids of those that have none
     */
    public static Batch parse(String body, String seed, Principal sender) {
        List<String> texts = split(body);
        if (texts.isEmpty()) {
            throw Problem.invalid(
                    "There is no observation. Send {\"bot\", \"question\", \"answer\"}, or a list of those.");
        }
        if (texts.size() > MOST) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE,
                    "The batch has more than the limit of " + MOST + " observations. Split it.");
        }
        return new Batch(
                IntStream.range(0, texts.size())
                        .mapToObj(i -> new Item(
                                texts.get(i),
                                mask -> Observation.parse(
                                        Fields.parse(texts.get(i)),
                                        UUID.nameUUIDFromBytes((seed + "/" + i).getBytes(UTF_8))
                                                .toString())))
                        .toList(),
                sender);
    }

    private static List<String> split(String body) {
        List<String> lines =
                body.lines().filter(line -> !line.isBlank()).limit(MOST + 1).toList();
        if (lines.isEmpty() || (lines.size() > 1 && lines.get(0).strip().matches("(?s)\\{.*}"))) {
            return lines;
        }
        JsonNode tree = Fields.tree(body);
        JsonNode list = tree.has("observations")
                ? new Fields(tree).only("observations").node().get("observations")
                : tree;
        return (list.isArray() ? list.valueStream() : Stream.of(list))
                .limit(MOST + 1)
                .map(JsonNode::toString)
                .toList();
    }
}
