package dev.plumbline.endpoints.http;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Access;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.Catalog;
import dev.plumbline.documents.DocumentPaths;
import dev.plumbline.documents.DocumentService;
import dev.plumbline.documents.Given;
import dev.plumbline.documents.IngestQueue;
import dev.plumbline.documents.Owners;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.index.IndexState;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The documents API. It is a Spring controller because platform-http would read a binary body as text. */
@RestController
@RequestMapping("/api/v1/documents")
class DocumentsController {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final int LONGEST_JSON = 64 << 10;

    private final DocumentService service;
    private final Catalog catalog;
    private final IngestQueue queue;
    private final IndexState index;
    private final CorpusSettings settings;
    private final Owners owners;

    DocumentsController(
            DocumentService service,
            Catalog catalog,
            IngestQueue queue,
            IndexState index,
            CorpusSettings settings,
            Owners owners) {
        this.owners = owners;
        this.service = service;
        this.catalog = catalog;
        this.queue = queue;
        this.index = index;
        this.settings = settings;
    }

    /** A web page's path is its URL, which goes in the query. */
    @GetMapping("/{*path}")
    Object get(
            @PathVariable String path,
            @RequestParam(required = false) @Nullable String url,
            HttpServletRequest request) {
        return url == null && path.length() <= 1
                ? Json.object(
                        "documents",
                        catalog.list().stream()
                                .filter(entry -> owners.owns(Principals.of(request), entry))
                                .toList(),
                        "defaultGroups",
                        catalog.defaultGroups(),
                        "progress",
                        queue.progress().filter(any -> isAdmin(request)).orElse(null))
                : catalog.get(own(name(path, url), request));
    }

    @PutMapping("/{*path}")
    ResponseEntity<Object> put(@PathVariable String path, HttpServletRequest request) throws IOException {
        index.requireReady();
        String type = requireNonNullElse(request.getContentType(), "");
        if (type.startsWith("multipart/")) {
            throw Problem.invalid(
                    "A multipart form is not accepted here. Send the file's bytes as the body (curl -T FILE).");
        }
        Given given = given(request);
        own(name(path, null), request);
        byte[] bytes = BodyFilter.readUpTo(request, settings.mostBytes(), "The file is " + settings.sizeLimit() + ".");
        requireNewIfAsked(name(path, null), request);
        return outcome(service.upload(own(name(path, null), request), bytes, type, given));
    }

    /** Any other parameter is refused, since a misspelt "groups" would leave the document open. */
    private static Given given(HttpServletRequest request) {
        Map<String, String[]> parameters = request.getParameterMap();
        for (String name : parameters.keySet()) {
            if (!Given.NAMES.contains(name)) {
                throw Problem.invalid("Unknown parameter \"" + name + "\". The parameters here are tags and groups.");
            }
        }
        return Given.of(name -> List.of(parameters.getOrDefault(name, new String[0])));
    }

    private void requireNewIfAsked(String name, HttpServletRequest request) {
        if ("*".equals(request.getHeader(HttpHeaders.IF_NONE_MATCH))
                && catalog.find(name).isPresent()) {
            throw new Problem(
                    Problem.Kind.CONFLICT, "There is already a document \"" + name + "\". It was not replaced.");
        }
    }

    @PostMapping
    ResponseEntity<Object> addPage(HttpServletRequest request) throws IOException {
        index.requireReady();
        if (!isAdmin(request)) {
            throw new Problem(Problem.Kind.FORBIDDEN, "Only an administrator adds web pages.");
        }
        Fields body = BodyFilter.json(request, LONGEST_JSON).only("url", "tags", "groups");
        requireNewIfAsked(body.requiredText("url"), request);
        return outcome(service.addPage(body.requiredText("url"), Given.of(body)));
    }

    @PatchMapping("/{*path}")
    ResponseEntity<Object> relabel(
            @PathVariable String path, @RequestParam(required = false) @Nullable String url, HttpServletRequest request)
            throws IOException {
        index.requireReady();
        Fields body = BodyFilter.json(request, LONGEST_JSON).only("tags", "groups");
        if (!body.has("tags") && !body.has("groups")) {
            throw Problem.invalid("\"tags\" and \"groups\" are missing. Send either as a list of strings.");
        }
        String name = own(name(path, url), request);
        Given given = Given.of(body);
        List<String> groups = given.groups();
        List<String> moved = given.tags() == null && groups != null && isAdmin(request)
                ? service.regroupMoved(name, groups)
                : List.of();
        if (moved.isEmpty()) {
            return outcome(service.relabel(name, given));
        }
        return ResponseEntity.ok(catalog.find(name)
                .<Object>map(entry -> entry)
                .orElseGet(() -> Map.of(
                        "documents",
                        catalog.list().stream()
                                .filter(entry -> moved.contains(entry.path()))
                                .toList())));
    }

    @DeleteMapping("/{*path}")
    ResponseEntity<Void> delete(
            @PathVariable String path,
            @RequestParam(required = false) @Nullable String url,
            HttpServletRequest request) {
        index.requireReady();
        service.delete(own(name(path, url), request));
        return ResponseEntity.noContent().build();
    }

    private String own(String name, HttpServletRequest request) {
        owners.require(Principals.of(request), name);
        return name;
    }

    private static boolean isAdmin(HttpServletRequest request) {
        return Principals.of(request).may(Access.ADMIN);
    }

    private static String name(String path, @Nullable String url) {
        return url != null ? url : path.replaceFirst("^/", "");
    }

    private ResponseEntity<Object> outcome(DocumentService.Pending pending) {
        if (pending.awaitIndexed(TIMEOUT)) {
            return ResponseEntity.status(pending.created() ? 201 : 200).body(catalog.get(pending.path()));
        }
        String status = "/api/v1/documents" + DocumentPaths.address(pending.path());
        return ResponseEntity.accepted()
                .location(URI.create(status))
                .body(Json.object("path", pending.path(), "status", "indexing", "statusUrl", status));
    }
}
