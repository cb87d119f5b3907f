package dev.plumbline.endpoints.kafka;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.plumbline.base.Json;

/** Keeps a record under what a default broker accepts. The database still has it whole. */
final class RecordSize {
    static final int LIMIT = 900_000;

    private RecordSize() {}

    /** Cuts ever shorter the longest texts and lists, and marks the record {@code truncated}. */
    static byte[] fit(Object record) {
        byte[] bytes = Json.bytes(record);
        for (int most = 1 << 16; bytes.length > LIMIT; most /= 2) {
            bytes = Json.bytes(((ObjectNode) shorten(Json.MAPPER.valueToTree(record), most)).put("truncated", true));
        }
        return bytes;
    }

    private static JsonNode shorten(JsonNode node, int most) {
        if (node instanceof ObjectNode object) {
            object.properties().forEach(field -> field.setValue(shorten(field.getValue(), most)));
        } else if (node instanceof ArrayNode array) {
            return Json.MAPPER
                    .createArrayNode()
                    .addAll(array.valueStream()
                            .limit(most / 8)
                            .map(each -> shorten(each, most))
                            .toList());
        } else if (node.isTextual() && node.asText().codePoints().count() > Math.max(most, 128)) {
            return TextNode.valueOf(node.asText()
                    .substring(0, node.asText().offsetByCodePoints(0, Math.max(most, 128))));
        }
        return node;
    }
}
