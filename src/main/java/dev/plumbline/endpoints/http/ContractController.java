package dev.plumbline.endpoints.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.function.Supplier;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** The OpenAPI description, and the JSON Schemas of the topics, which are cut from it so that the two cannot differ. */
@RestController
class ContractController {
    private static final Map<String, String> TOPICS =
            Map.of("questions", "Question", "answers", "Answer", "audit", "AuditRecord", "observations", "Observation");

    private final Supplier<JsonNode> description = SingletonSupplier.of(ContractController::load);

    private static JsonNode load() {
        try (InputStream in = new ClassPathResource("openapi.yaml").getInputStream()) {
            org.yaml.snakeyaml.LoaderOptions options = new org.yaml.snakeyaml.LoaderOptions();
            options.setMaxAliasesForCollections(Integer.MAX_VALUE); // the file is our own
            return Json.MAPPER.valueToTree(new org.yaml.snakeyaml.Yaml(options).load(in));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @GetMapping("/api/v1/openapi.json")
    JsonNode openApi() {
        return description.get();
    }

    @GetMapping("/api/v1/schemas/{topic}.json")
    JsonNode schema(@PathVariable String topic) {
        String name = TOPICS.get(topic);
        if (name == null) {
            throw new Problem(
                    Problem.Kind.NOT_FOUND,
                    "The schemas are questions.json, answers.json, audit.json and observations.json. A dead letter holds any bytes.");
        }
        return Json.MAPPER
                .createObjectNode()
                .put("$schema", "https://json-schema.org/draft/2020-12/schema")
                .put("$ref", "#/$defs/" + name)
                .set(
                        "$defs",
                        Fields.tree(description
                                .get()
                                .at("/components/schemas")
                                .toString()
                                .replace("#/components/schemas/", "#/$defs/")));
    }
}
