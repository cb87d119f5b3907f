package dev.plumbline.endpoints.routes;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Principal;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Sender;
import dev.plumbline.answer.steps.PassageSearch;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Routes;
import dev.plumbline.documents.Catalog;
import dev.plumbline.documents.DocumentPaths;
import dev.plumbline.documents.DocumentService;
import dev.plumbline.documents.Given;
import dev.plumbline.documents.rights.Rights;
import dev.plumbline.documents.sources.Origin;
import dev.plumbline.endpoints.http.CheckEndpoint;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.springframework.stereotype.Component;

/** What the {@code direct:plumbline-*} endpoints do. They read the open documents, and those of the groups in the exchange's variable "groups". */
@Component
public class RouteEndpoint {
    private static final Duration INDEXING = Duration.ofSeconds(20);

    private final Routes routes;
    private final DocumentService documents;
    private final Catalog catalog;
    private final Rights rights;

    RouteEndpoint(Routes routes, DocumentService documents, Catalog catalog, Rights rights) {
        this.rights = rights;
        this.routes = routes;
        this.documents = documents;
        this.catalog = catalog;
    }

    public String ask(Exchange exchange) {
        return call(
                "direct:ask",
                AskRequest.parse(text(exchange), false, UUID.randomUUID().toString())
                        .from(new Sender(caller(exchange), null)));
    }

    public String check(Exchange exchange) {
        return call("direct:check-any", CheckEndpoint.parse(text(exchange), caller(exchange)));
    }

    public String search(Exchange exchange) {
        return call("direct:search", PassageSearch.Request.parse(text(exchange), caller(exchange)));
    }

    public String putDocument(Exchange exchange) {
        Message in = exchange.getMessage();

        byte[] bytes = in.getBody(byte[].class);
        if (bytes == null) {
            throw Problem.invalid("direct:plumbline-put-document needs the file's bytes as the body.");
        }
        DocumentService.Pending pending = documents.upload(
                path(in),
                bytes,
                "",
                Given.of(name ->
                        Stream.ofNullable(in.getHeader(name, String.class)).toList()));
        pending.awaitIndexed(INDEXING);
        return Json.write(catalog.get(pending.path()));
    }

    public String deleteDocument(Exchange exchange) {
        return Json.write(Map.of(
                "deleted", documents.deleteIfThere(DocumentPaths.ofFile(path(exchange.getMessage())), Origin.UPLOAD)));
    }

    /** A variable, since a header could have come in with a message from outside. */
    private Principal caller(Exchange exchange) {
        return rights.resolve(
                Principal.nameless("route", Given.names("groups", exchange.getVariable("groups", "", String.class))));
    }

    private String call(String route, Object request) {
        return Json.write(routes.call(route, request, Object.class));
    }

    private static String text(Exchange exchange) {
        return requireNonNullElse(exchange.getMessage().getBody(String.class), "");
    }

    private static String path(Message in) {
        String path = in.getHeader("path", String.class);
        if (path == null) {
            throw Problem.invalid(
                    "The header \"path\" is missing. Set it to the document's path, such as hr/leave.pdf.");
        }
        return path;
    }
}
