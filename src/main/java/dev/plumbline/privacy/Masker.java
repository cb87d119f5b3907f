package dev.plumbline.privacy;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.plumbline.base.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Puts a name such as "[card number]" in the place of what must not be kept or passed on. */
@Component
public class Masker {
    /** A request that is sent again must keep these, whatever they look like. */
    private static final Set<String> IDS = Set.of("id", "conversationId", "traceId");

    private static final int LONGEST_LEAD = 40;

    private final List<Detector> detectors = new ArrayList<>();

    public Masker(PrivacySettings settings) {
        if (settings.mask()) {
            detectors.addAll(Detector.BUILT_IN);
            settings.patterns().forEach((name, pattern) -> detectors.add(Detector.of(name, pattern)));
        }
    }

    public String mask(String text) {
        return together().apply(text);
    }

    /** For texts that are read together. A second IBAN becomes "[IBAN B]" in all of them, so that a judge can still tell a wrong one. */
    public UnaryOperator<String> together() {
        Map<String, Map<String, Integer>> numbers = new HashMap<>();
        return text -> {
            StringBuilder masked = new StringBuilder();
            int done = 0;
            for (Detector.Found each : detectors.stream()
                    .flatMap(detector -> detector.in(text).stream())
                    .sorted(Comparator.comparingInt(found -> found.span().start()))
                    .toList()) {
                if (each.span().start() >= done) {
                    Map<String, Integer> seen = numbers.computeIfAbsent(each.name(), first -> new HashMap<>());
                    int next = seen.size();
                    int number = seen.computeIfAbsent(each.value(), first -> next);
                    masked.append(text, done, each.span().start())
                            .append('[')
                            .append(each.name())
                            .append(number == 0 ? "" : " " + letters(number))
                            .append(']');
                }
                done = Math.max(done, each.span().end());
            }
            return masked.append(text, done, text.length()).toString();
        };
    }

    /** Digits would pass for a figure or a citation. */
    private static String letters(int number) {
        return (number < 26 ? "" : letters(number / 26 - 1)) + (char) ('A' + number % 26);
    }

    /** For a request as it was sent, which may be JSON, a batch of JSON lines, or neither. One with nothing to mask stays as it is. */
    public String maskRequest(String body) {
        UnaryOperator<String> mask = together();
        try (MappingIterator<JsonNode> values =
                Json.MAPPER.readerFor(JsonNode.class).readValues(Json.MAPPER.createParser(body))) {
            List<JsonNode> given = values.readAll();
            if (given.stream().allMatch(JsonNode::isContainerNode)) {
                List<JsonNode> masked =
                        given.stream().map(each -> masked("", each, mask)).toList();
                return masked.equals(given)
                        ? body
                        : masked.stream().map(JsonNode::toString).collect(joining("\n"));
            }
        } catch (IOException notJson) {
            // It is masked as text.
        }
        String spaced =
                body.replaceAll("\\\\[nrt]", "$0 "); // or the n of a broken JSON string's \n would hide what follows
        String masked = mask.apply(spaced);
        return masked.equals(spaced) ? body : masked;
    }

    private static JsonNode masked(String field, JsonNode value, UnaryOperator<String> mask) {
        if (value.isArray()) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(value.valueStream()
                            .map(each -> masked(field, each, mask))
                            .toList());
        }
        if (value.isObject()) {
            ObjectNode copy = Json.MAPPER.createObjectNode();
            value.forEachEntry((name, each) -> copy.set(
                    mask.apply(name), IDS.contains(name) && each.isValueNode() ? each : masked(name, each, mask)));
            return copy;
        }
        String alone = mask.apply(value.asText());
        // A password is known only by the name before it.
        String lead = StringUtils.right(field, LONGEST_LEAD) + ": ";
        String named = mask.apply(lead + alone);
        String text = named.startsWith(lead) ? named.substring(lead.length()) : alone;
        return text.equals(value.asText()) ? value : TextNode.valueOf(text);
    }
}
