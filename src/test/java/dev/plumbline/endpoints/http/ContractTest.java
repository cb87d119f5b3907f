package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.plumbline.audit.Tally;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.testing.Topics;
import dev.plumbline.text.Texts;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Holds the OpenAPI description and the topics' schemas to the real replies. Here a field that they do not name is a fault. */
class ContractTest extends ServiceTest {
    private static final JsonNode SPEC = API.ok(API.get("/api/v1/openapi.json"));
    private static final JsonNode RELEASED =
            Fields.tree(Texts.ofFile(Disk.read(Path.of("src/test/resources/format-7/openapi.json"))));
    private static final String QUESTION =
            "{\"question\": \"When are laptops replaced?\", \"id\": \"contract\", \"conversationId\": \"contract\"}";

    private final Set<String> called = new TreeSet<>();

    private static void assertFits(JsonNode schema, JsonNode value) {
        JsonNode strict = schema.deepCopy();
        strict.findParents("properties").forEach(ContractTest::close);
        assertValid(strict, value);
    }

    private static void assertValid(JsonNode schema, JsonNode value) {
        assertThat(SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                        .getSchema(schema)
                        .validate(value))
                .as(value.toString())
                .isEmpty();
    }

    private static void close(JsonNode schema) {
        ((ObjectNode) schema).put("additionalProperties", false);
        schema.get("properties").findParents("properties").forEach(ContractTest::close);
    }

    private JsonNode call(String method, String template, String value, String body, int status) {
        HttpResponse<String> response =
                API.send(method, template.replaceFirst("\\{\\w+}", value), body.getBytes(UTF_8));
        assertThat(response.statusCode()).as(template + " " + response.body()).isEqualTo(status);
        called.add(method + " " + template);
        String reply = "/paths/" + template.replace("/", "~1") + "/" + method.toLowerCase(Locale.ROOT) + "/responses/"
                + (status >= 400 ? "default" : status);
        JsonNode described = SPEC.requiredAt(reply);
        String type = response.headers().firstValue("Content-Type").orElse("").replaceFirst(";.*", "");
        assertThat(described.path("content").has(type))
                .as(template + " gives " + type)
                .isEqualTo(!response.body().isEmpty() || status == 200);
        if (!type.matches("application/(problem\\+)?json")) {
            return Json.MAPPER.missingNode();
        }
        assertFits(schema(SPEC, reply, type), Api.json(response));
        if (!RELEASED.at(reply).isMissingNode()) {
            assertValid(schema(RELEASED, reply, type), Api.json(response));
        }
        return Api.json(response);
    }

    private static JsonNode schema(JsonNode spec, String reply, String type) {
        ObjectNode schema =
                spec.at(reply).get("content").get(type).get("schema").deepCopy();
        return Fields.tree(schema.set("$defs", spec.at("/components/schemas"))
                .toString()
                .replace("#/components/schemas/", "#/$defs/"));
    }

    private void callTheDesk() {
        String observation =
                "{\"bot\": \"b\", \"version\": \"1\", \"question\": \"Why?\", \"answer\": \"Tea is hot.\", \"contexts\": [\"Tea is hot.\"], \"id\": \"contract-3\"}";
        assertFits(API.ok(API.get("/api/v1/schemas/observations.json")), Fields.tree(observation));
        call("POST", "/api/v1/observations", "", "[" + observation + ", {}]", 202);
        API.audit(Fields.tree(observation));
        call("POST", "/v1/traces", "", "{}", 200);
        String verified =
                "{\"question\": \"When do owls hunt?\", \"answer\": \"At dusk.\", \"sources\": [\"contract.txt\"], \"until\": \"2999-01-01\"}";
        String id =
                call("POST", "/api/v1/verified", "", verified, 201).get("id").asText();
        call("PUT", "/api/v1/verified/{id}", id, verified, 200);
        call("GET", "/api/v1/verified/{id}", id, "", 200);
        call("POST", "/api/v1/ask", "", "When do owls hunt?", 200);
        call("POST", "/api/v1/answers/{id}/feedback", "contract-3", "{\"helpful\": false}", 200);
        String mark = call("POST", "/api/v1/outdated", "", "{\"source\": \"contract.txt\"}", 201)
                .get("id")
                .asText();
        Stream.of("inbox", "verified", "outdated").forEach(list -> call("GET", "/api/v1/" + list, "", "", 200));
        call("POST", "/api/v1/inbox/{id}", "contract-3", "{\"outcome\": \"dismissed\"}", 200);
        call("GET", "/api/v1/answers/{id}", "contract-3", "", 200);
        call("DELETE", "/api/v1/outdated/{id}", mark, "", 204);
        call("DELETE", "/api/v1/verified/{id}", id, "", 204);
        call("POST", "/api/v1/findings/scan", "", "", 202);
        // Or the scan would go on calling the judge that other tests count.
        await().atMost(Duration.ofMinutes(1))
                .until(() -> SERVER.getBean(JdbcClient.class)
                                .sql("DELETE FROM scan WHERE holder = ''")
                                .update()
                        == 1);
        call("POST", "/api/v1/findings/{id}/settle", "absent", "{}", 404);
        call("DELETE", "/api/v1/findings/{id}", "absent", "", 404);
    }

    /** Each operation, parameter, field and value that was described still is. Only the prose may change. */
    private static void assertKeeps(String where, JsonNode now, JsonNode then) {
        if (then.isObject()) {
            then.properties().stream()
                    .filter(field ->
                            !(field.getValue().isTextual() && field.getKey().matches("description|summary")))
                    .forEach(field ->
                            assertKeeps(where + "/" + field.getKey(), now.path(field.getKey()), field.getValue()));
        } else if (then.isArray()) {
            assertThat(then)
                    .allSatisfy(old -> assertThat(now).as(where).anySatisfy(item -> assertKeeps(where, item, old)));
        } else {
            assertThat(now.toString()).as(where).isEqualTo(then.toString());
        }
    }

    @Test
    void theReleasedDescriptionIsStillHonoured() {
        Stream.of("/paths", "/components").forEach(part -> assertKeeps(part, SPEC.at(part), RELEASED.at(part)));
    }

    @Test
    void everyOperationIsDescribedAndRepliesAsDescribed() {
        LLM.says("writer", Samples.LAPTOP + " They are gold.");
        API.audit(call("POST", "/api/v1/ask", "", QUESTION, 200));
        API.audit(call("POST", "/api/v1/ask", "", "Who painted the Night Watch?", 200));
        SERVER.getBean(Tally.class).catchUp();
        call("POST", "/api/v1/ask", "", "", 400);
        call("POST", "/api/v1/check", "", "{\"answer\": \"Tea is hot.\", \"contexts\": [\"Tea is hot.\"]}", 200);
        call("POST", "/api/v1/check", "", "id,answer,contexts\na,Tea is hot.,Tea is hot.\nb,,x", 200);
        call("POST", "/api/v1/search", "", "{\"query\": \"hotels\"}", 200);
        call("POST", "/api/v1/answers/{id}/feedback", "contract", "{\"helpful\": true}", 200);
        call("POST", "/api/v1/answers/{id}/feedback", "contract", "{\"hallucinated\": true}", 200);
        call("GET", "/api/v1/answers/{id}", "contract", "", 200);
        call("POST", "/api/v1/answers/{id}/stop", "contract-stop", "", 202);
        call(
                "GET",
                "/api/v1/shared/{token}",
                call("POST", "/api/v1/answers/{id}/share", "contract", "", 200)
                        .get("token")
                        .asText(),
                "",
                200);
        call("DELETE", "/api/v1/answers/{id}/labels", "contract", "", 204);
        call("POST", "/api/v1/audit/gaps/{id}/restore", "absent", "", 404);
        call("POST", "/api/v1/check", "", "{\"answer\": \"" + Samples.LAPTOP + "\", \"useDocuments\": true}", 200);
        call("GET", "/api/v1/conversations/{id}", "contract", "", 200);
        call(
                "DELETE",
                "/api/v1/audit/gaps/{id}",
                call("GET", "/api/v1/audit/gaps", "", "", 200).at("/gaps/0/id").asText(),
                "",
                204);
        API.ask(Map.of("question", "Why?", "id", "contract-2"));
        call("DELETE", "/api/v1/answers/{id}", "contract-2", "", 204);
        call("DELETE", "/api/v1/conversations/{id}", "contract", "", 204);
        call("PUT", "/api/v1/documents/{path}", "contract.txt", "Owls hunt at night.", 201);
        Stream.of("documents", "files")
                .forEach(kind -> call("GET", "/api/v1/" + kind + "/{path}", "contract.txt", "", 200));
        call("PATCH", "/api/v1/documents/{path}", "contract.txt", "{\"tags\": [\"birds\"]}", 200);
        call("POST", "/api/v1/access", "", "{\"path\": \"contract.txt\"}", 200);
        callTheDesk();
        call("GET", "/api/v1/sources/{name}", "absent", "", 404);
        call("DELETE", "/api/v1/missing", "", "", 200);
        call("POST", "/api/v1/sources/{name}/sync", "absent", "", 404);
        call("DELETE", "/api/v1/documents/{path}", "contract.txt", "", 204);
        call("POST", "/api/v1/documents", "", "{}", 400);
        call("DELETE", "/api/v1/documents", "", "", 400);
        call("GET", "/api/v1/schemas/{topic}.json", "audit", "", 200);
        call("GET", "/v1/models/{name}", "plumbline", "", 200);
        call(
                "POST",
                "/v1/chat/completions",
                "",
                "{\"messages\": [{\"role\": \"user\", \"content\": \"When are laptops replaced?\"}]}",
                200);
        call("POST", "/v1/chat/completions", "", "{}", 400);
        Set<String> described = new TreeSet<>();
        SPEC.get("paths")
                .properties()
                .forEach(path -> path.getValue().properties().stream()
                        .filter(each -> each.getValue().has("responses"))
                        .forEach(each -> described.add(each.getKey().toUpperCase(Locale.ROOT) + " " + path.getKey())));
        described.stream()
                .filter(each -> each.matches("GET [^{]*"))
                .forEach(each -> call("GET", each.substring(4), "", "", 200));

        assertThat(called).isEqualTo(described);
        SERVER.getBean("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .keySet()
                .forEach(mapping -> mapping.getPatternValues().stream()
                        .filter(path -> path.contains("/v1/"))
                        .forEach(path -> mapping.getMethodsCondition()
                                .getMethods()
                                .forEach(method ->
                                        assertThat(described).contains(method + " " + path.replace("{*", "{")))));
    }

    @Test
    void theTopicsHoldWhatTheirSchemasSay() throws Exception {
        LLM.says("writer", Samples.LAPTOP + " They are gold.");
        String question = QUESTION.replace("contract", "schemas");
        TOPICS.ask("schemas-good", question.getBytes(UTF_8));
        TOPICS.ask("schemas-bad", "{".getBytes(UTF_8));
        Function<String, JsonNode> schema = topic -> API.ok(API.get("/api/v1/schemas/" + topic + ".json"));

        assertFits(schema.apply("questions"), Fields.tree(question));
        assertFits(schema.apply("answers"), Topics.json(TOPICS.awaitOne("answers", "schemas-good")));
        assertFits(schema.apply("answers"), Topics.json(TOPICS.awaitOne("answers", "schemas-bad")));
        assertFits(schema.apply("audit"), Topics.json(TOPICS.awaitOne("audit", "schemas")));
        assertThatThrownBy(() ->
                        assertFits(schema.apply("questions"), Fields.tree("{\"question\": \"Why?\", \"extra\": 1}")))
                .hasMessageContaining("extra");
    }
}
