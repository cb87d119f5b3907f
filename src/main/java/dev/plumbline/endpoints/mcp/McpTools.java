package dev.plumbline.endpoints.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.access.Principal;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Listener;
import dev.plumbline.answer.Sender;
import dev.plumbline.answer.steps.PassageSearch;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Routes;
import dev.plumbline.endpoints.http.BodyFilter;
import dev.plumbline.endpoints.http.CheckEndpoint;
import dev.plumbline.endpoints.http.load.Concurrency;
import io.modelcontextprotocol.spec.McpSchema.CallToolResult;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** What the tools do. They take the fields of the HTTP calls, and go through the same routes. */
@Component
class McpTools {
    private static final Map<String, Concurrency.Work> WORK =
            Map.of("search", Concurrency.Work.SEARCH, "check", Concurrency.Work.CHECK);

    private final Routes routes;
    private final Concurrency concurrency;

    McpTools(Routes routes, Concurrency concurrency) {
        this.concurrency = concurrency;
        this.routes = routes;
    }

    /** A problem is a result too, so that the agent reads its cause. */
    CallToolResult call(String tool, Map<String, Object> arguments, Sender sender, String caller, Listener listener) {
        try {
            Fields fields = new Fields(Json.MAPPER.valueToTree(arguments));
            Object result;
            Concurrency.Ticket ticket = concurrency.enter(caller, WORK.getOrDefault(tool, Concurrency.Work.QUESTION));
            try (ticket) {
                int size = Json.bytes(arguments).length;
                if (size > BodyFilter.SMALL) {
                    ticket.hold(size);
                }
                result = run(tool, fields, sender, listener);
            }
            return CallToolResult.builder()
                    .structuredContent(Json.MAPPER.convertValue(result, Map.class))
                    .addTextContent(Json.write(result))
                    .build();
        } catch (RuntimeException failure) {
            return CallToolResult.builder()
                    .isError(true)
                    .addTextContent(sender.principal().told(Problem.of(failure)).detail())
                    .build();
        }
    }

    private Object run(String tool, Fields fields, Sender sender, Listener listener) {
        return switch (tool) {
            case "ask" -> ask(fields, sender, listener);
            case "search" ->
                routes.call(
                        "direct:search",
                        PassageSearch.Request.parse(fields.node().toString(), sender.principal()),
                        Object.class);
            case "check" -> check(fields, sender.principal());
            default -> throw new IllegalArgumentException(tool);
        };
    }

    /** Without the trace, which would only fill the agent's context. It can be read under the answer's id. */
    private JsonNode ask(Fields fields, Sender sender, Listener listener) {
        AskRequest request = AskRequest.parse(
                        fields.node().toString(), true, UUID.randomUUID().toString())
                .from(sender)
                .followedBy(listener);
        return Json.MAPPER
                .<ObjectNode>valueToTree(routes.call("direct:ask", request, Answer.class))
                .without("trace");
    }

    private Object check(Fields fields, Principal caller) {
        ((ObjectNode) fields.node())
                .put("useDocuments", fields.texts("contexts").isEmpty());
        return routes.call("direct:check-any", CheckEndpoint.one(fields, caller), Object.class);
    }
}
