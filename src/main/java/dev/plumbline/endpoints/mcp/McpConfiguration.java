package dev.plumbline.endpoints.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.answer.Sender;
import dev.plumbline.base.Json;
import dev.plumbline.endpoints.http.EventStream;
import dev.plumbline.endpoints.http.Principals;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.util.Map;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.boot.web.servlet.ServletRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;

/** Serves /mcp over streamable HTTP. It keeps no session, so any instance can take any call. */
@Configuration(proxyBeanMethods = false)
class McpConfiguration {
    private static final String SENDER = "sender";
    private static final String CALLER = "caller";
    private static final String EVENTS = "events";

    @Bean
    FilterRegistrationBean<McpProgress> mcpProgress() {
        FilterRegistrationBean<McpProgress> filter = new FilterRegistrationBean<>(new McpProgress());
        filter.addUrlPatterns("/mcp");
        return filter;
    }

    @Bean
    ServletRegistrationBean<HttpServletStatelessServerTransport> mcp(McpTools tools) throws IOException {
        McpJsonMapper json = new JacksonMcpJsonMapper(Json.MAPPER);
        HttpServletStatelessServerTransport transport = HttpServletStatelessServerTransport.builder()
                .jsonMapper(json)
                .contextExtractor(request -> McpTransportContext.create(Map.of(
                        SENDER,
                        Principals.sender(request),
                        CALLER,
                        Principals.nameOf(request),
                        EVENTS,
                        McpProgress.streamOf(request))))
                .build();
        JsonNode described = Json.MAPPER.valueToTree(
                new org.yaml.snakeyaml.Yaml().load(new ClassPathResource("mcp.yaml").getContentAsString(UTF_8)));
        McpServer.sync(transport)
                .jsonMapper(json)
                .serverInfo("plumbline", "1")
                .instructions(described.get("instructions").asText())
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .validateToolInputs(false) // the routes do, in the same words as at every endpoint
                .immediateExecution(true) // on the request's thread, which knows when its client has gone
                .tools(described
                        .get("tools")
                        .valueStream()
                        .map(tool -> new SyncToolSpecification(
                                Json.MAPPER.convertValue(tool, McpSchema.Tool.class),
                                (context, call) -> tools.call(
                                        call.name(),
                                        requireNonNullElse(call.arguments(), Map.of()),
                                        (Sender) context.get(SENDER),
                                        (String) context.get(CALLER),
                                        McpProgress.listener((EventStream) context.get(EVENTS), call.progressToken()))))
                        .toList())
                .build();
        return new ServletRegistrationBean<>(transport, "/mcp");
    }
}
