package dev.plumbline.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Progress;
import dev.plumbline.base.Threads;
import dev.plumbline.documents.DocumentPaths;
import dev.plumbline.documents.formats.FileNames;
import java.io.File;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hc.core5.http.io.entity.PathEntity;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code plumbline ingest}. */
@CommandLine.Command(
        name = "ingest",
        sortOptions = false,
        description =
                "Add, replace or delete documents on a running server. With no argument, list them and the sources.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:All done.", "1:Some document or source failed.", "2:Wrong arguments, or no server."})
final class IngestCommand implements Callable<Integer> {
    private static final String DOCUMENTS = "/api/v1/documents";
    private static final String SOURCES = "/api/v1/sources";
    private static final String MISSING = "/api/v1/missing";

    @CommandLine.Spec
    CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Parameters(
            paramLabel = "FILE|FOLDER|URL",
            description = "A file goes under its name; a folder's files under their paths within it.")
    List<String> sources = new ArrayList<>();

    @CommandLine.Option(names = "--under", paramLabel = "PATH", description = "Put the files under this path.")
    String under = "";

    @CommandLine.Option(
            names = {"--tag", "--tags"},
            paramLabel = "TAG",
            split = ",",
            description = "Tag the documents. Without it, a replaced document keeps its tags.")
    List<String> tags = new ArrayList<>();

    @CommandLine.Option(
            names = {"--group", "--groups"},
            paramLabel = "GROUP",
            description = "Open the documents to these groups alone. Without it, a replaced document keeps its groups.")
    List<String> groups = new ArrayList<>();

    @CommandLine.Option(names = "--delete", description = "Delete the documents with these paths or URLs.")
    boolean delete;

    @CommandLine.Option(
            names = "--sync",
            description = "Sync the sources with these names now, or all, and wait for the end.")
    boolean sync;

    @CommandLine.Option(
            names = "--prune",
            description =
                    "Delete the documents that are kept although their files or their source are gone: those of the folders and sources named, or all.")
    boolean prune;

    @CommandLine.Mixin
    ServerClient server = new ServerClient();

    @Override
    public Integer call() throws IOException {
        if (sync) {
            return syncSources();
        }
        if (prune) {
            return prune();
        }
        if (sources.isEmpty()) {
            return list();
        }
        Map<String, Supplier<ServerClient.Response>> work = new LinkedHashMap<>();
        for (String source : sources) {
            if (delete) {
                work.put(source, () -> server.send("DELETE", DOCUMENTS + DocumentPaths.address(source)));
            } else if (DocumentPaths.isUrl(source)) {
                work.put(source, () -> addPage(source));
            } else {
                planFiles(Path.of(source), work);
            }
        }
        Progress progress =
                new Progress("Sending", work.size(), "documents", command().getErr()::println);
        boolean failed = false;
        for (Map.Entry<String, Supplier<ServerClient.Response>> each : work.entrySet()) {
            failed |= !report(each.getKey(), finished(each.getValue().get(), each.getKey()));
            progress.advance(1);
        }
        return failed ? 1 : 0;
    }

    private void planFiles(Path source, Map<String, Supplier<ServerClient.Response>> work) throws IOException {
        if (!Files.exists(source)) {
            throw Problem.invalid(source + " does not exist.");
        }
        try (Stream<Path> files = Files.walk(source, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                String name = file.equals(source)
                        ? file.getFileName().toString()
                        : source.relativize(file).toString().replace(File.separatorChar, '/');
                String path = under.isEmpty() ? name : under.replaceAll("/+$", "") + "/" + name;
                if ((file.equals(source) || !FileNames.isIgnored(name))
                        && work.put(path, () -> upload(file, path)) != null) {
                    throw Problem.invalid("Two files would go to \"" + path + "\". Send them apart, with --under.");
                }
            }
        }
    }

    /** Null keeps a replaced document's groups. */
    private @Nullable List<String> groupNames() {
        return groups.isEmpty() ? null : EvalCommand.GroupFlags.namesIn(groups);
    }

    private ServerClient.Response addPage(String url) {
        Map<String, Object> page =
                Json.object("url", url, "tags", tags.isEmpty() ? null : tags, "groups", groupNames());
        return server.send("POST", DOCUMENTS, ServerClient.json(Json.write(page)));
    }

    private ServerClient.Response upload(Path file, String path) {
        if (!Files.isReadable(file)) {
            return new ServerClient.Response(
                    400, Json.MAPPER.valueToTree(Map.of("detail", "The file cannot be opened.")));
        }
        List<String> groupList =
                Stream.ofNullable(groupNames()).map(Json::write).toList();
        return server.send(
                "PUT",
                DOCUMENTS
                        + DocumentPaths.address(path)
                        + Stream.concat(parameters("tags", tags), parameters("groups", groupList))
                                .collect(joining("&", "?", "")),
                new PathEntity(file, null));
    }

    private ServerClient.Response finished(ServerClient.Response first, String path) {
        ServerClient.Response response = first;
        while (response.body().path("status").asText().equals("indexing")) {
            command()
                    .getErr()
                    .println(server.send("GET", DOCUMENTS)
                            .body()
                            .path("progress")
                            .asText("Indexing"));
            Threads.pause(Duration.ofSeconds(3));
            response = server.send("GET", DOCUMENTS + DocumentPaths.address(path));
        }
        return response;
    }

    private boolean report(String path, ServerClient.Response response) {
        if (response.status() >= 300) {
            command().getOut().printf("%-8s %s: %s%n", "failed", path, response.detail());
            return false;
        }
        command().getOut().println(delete ? "deleted  " + path : describe(response.body()));
        return !response.body().path("status").asText().equals("failed");
    }

    private int list() {
        ServerClient.Response response = server.send("GET", DOCUMENTS);
        if (delete || response.status() != 200) {
            throw Problem.invalid(delete ? "--delete needs the paths of the documents." : response.detail());
        }
        response.body().path("documents").forEach(document -> command().getOut().println(describe(document)));
        server.send("GET", SOURCES)
                .body()
                .path("sources")
                .forEach(source -> command().getOut().println(describeSource(source)));
        server.send("GET", MISSING)
                .body()
                .path("missing")
                .forEach(each -> command()
                        .getOut()
                        .println(Terminal.safe("missing  %s (documents: %d): %s"
                                .formatted(
                                        each.path("path").asText(),
                                        each.path("documents").asInt(),
                                        each.path("reason").asText()))));
        return 0;
    }

    private int prune() {
        int deleted = (sources.isEmpty() ? List.of("/") : sources)
                .stream()
                        .mapToInt(path -> succeeded(
                                        server.send("DELETE", MISSING + "?path=" + URLEncoder.encode(path, UTF_8)))
                                .path("deleted")
                                .asInt())
                        .sum();
        command()
                .getOut()
                .println(
                        deleted == 0
                                ? "No document is missing, so none was deleted."
                                : "Documents deleted: " + deleted);
        return 0;
    }

    private int syncSources() {
        List<String> names = !sources.isEmpty()
                ? sources
                : succeeded(server.send("GET", SOURCES)).path("sources").findValuesAsText("name");
        if (names.isEmpty()) {
            throw Problem.invalid("The server has no sources. docs/sources.md says how to set one up.");
        }
        names.forEach(name -> succeeded(server.send("POST", SOURCES + "/" + URLEncoder.encode(name, UTF_8) + "/sync")));
        boolean failed = false;
        for (String name : names) {
            JsonNode source;
            do {
                Threads.pause(Duration.ofMillis(500));
                source = succeeded(server.send("GET", SOURCES + "/" + name));
            } while (source.path("state").asText().matches("waiting|syncing"));
            command().getOut().println(describeSource(source));
            failed |= source.hasNonNull("error");
        }
        return failed ? 1 : 0;
    }

    private static JsonNode succeeded(ServerClient.Response response) {
        if (response.status() >= 300) {
            throw Problem.invalid(response.detail());
        }
        return response.body();
    }

    private static String describeSource(JsonNode source) {
        String line = "%-8s source %s (%s, documents: %d, last synced: %s)%s"
                .formatted(
                        source.path("state").asText(),
                        source.path("name").asText(),
                        source.path("type").asText(),
                        source.path("documents").asInt(),
                        source.path("syncedAt").asText("never"),
                        source.hasNonNull("error") ? ": " + source.get("error").asText() : "");
        return Stream.concat(
                        Stream.of(line),
                        source.path("remarks").valueStream().map(remark -> " ".repeat(9) + remark.asText()))
                .map(Terminal::safe)
                .collect(joining(System.lineSeparator()));
    }

    private static String describe(JsonNode document) {
        return Terminal.safe("%-8s %s (chunks: %d)%s"
                .formatted(
                        document.path("status").asText(),
                        document.path("path").asText(),
                        document.path("chunks").asInt(),
                        document.hasNonNull("reason")
                                ? ": " + document.get("reason").asText()
                                : ""));
    }

    private CommandLine command() {
        return requireNonNull(spec).commandLine();
    }

    private static Stream<String> parameters(String name, List<String> values) {
        return values.stream().map(value -> name + "=" + URLEncoder.encode(value, UTF_8));
    }
}
