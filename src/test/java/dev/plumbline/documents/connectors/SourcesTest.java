package dev.plumbline.documents.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.db.DataSettings;
import dev.plumbline.documents.sources.Sources;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedConfluence;
import dev.plumbline.testing.ScriptedConfluence.Content;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.eclipse.jgit.api.Git;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.mock.env.MockEnvironment;

@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SourcesTest {
    private static final Path REPOSITORY = Samples.folder();
    private static final ScriptedConfluence WIKI = new ScriptedConfluence();
    /** A page is its text, or a status with what follows it as the place to redirect to. */
    private static final Map<String, String> PAGES = new ConcurrentHashMap<>();

    private static final List<String> SENT = new CopyOnWriteArrayList<>();
    private static final LoopbackServer SITE = new LoopbackServer(exchange -> {
        String path = exchange.getRequestURI().getPath();
        String page = "Bearer site-secret".equals(exchange.getRequestHeaders().getFirst("Authorization"))
                ? PAGES.getOrDefault(path, "404")
                : "401";
        String tag = "\"" + page.hashCode() + "\"";
        exchange.getResponseHeaders().set("ETag", tag);
        exchange.getResponseHeaders().set("Content-Type", path.contains(".txt") ? "text/plain" : "text/html");
        if (page.matches("\\d{3}.*")) {
            exchange.getResponseHeaders().set("Location", page.substring(3));
            LoopbackServer.send(exchange, Integer.parseInt(page.substring(0, 3)), new byte[0]);
        } else if (tag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
            LoopbackServer.send(exchange, 304, new byte[0]);
        } else {
            SENT.add(path);
            LoopbackServer.send(exchange, 200, page.getBytes(UTF_8));
        }
    });

    private static Git git;
    private static SourcedServer server;

    @BeforeAll
    static void start() throws Exception {
        git = Git.init()
                .setInitialBranch("trunk")
                .setDirectory(REPOSITORY.toFile())
                .call();
        server = new SourcedServer("""
                sources.code.type=git
                sources.code.url=%s
                sources.code.include=docs,*.txt
                sources.code.exclude=docs/drafts
                sources.code.tags=Engineering
                sources.code.link=https://git.example/code/blob/trunk
                sources.help.type=site
                sources.help.url=%2$s/help
                sources.help.token=site-secret
                sources.help.delay=0s
                sources.help.max-pages=8
                sources.news.type=site
                sources.news.url=%2$s/sitemap.xml
                sources.news.token=site-secret
                sources.news.delay=0s
                sources.wiki.type=confluence
                sources.wiki.url=%3$s
                sources.wiki.user=bot@example.org
                sources.wiki.token=%4$s
                sources.wiki.spaces=HR
                """.formatted(REPOSITORY.toUri(), SITE.url(), WIKI.url(), ScriptedConfluence.TOKEN));
    }

    @AfterAll
    static void stop() {
        server.close();
        git.close();
        WIKI.close();
        SITE.close();
    }

    private static void commit(Map<String, String> files) throws Exception {
        files.forEach((path, text) -> Samples.write(REPOSITORY.resolve(path), text));
        git.add().addFilepattern(".").call();
        git.commit()
                .setAll(true)
                .setSign(false)
                .setMessage("Change")
                .setAuthor("Test", "test@example.org")
                .call();
    }

    @Test
    @Order(1)
    void aRepositoryIsFollowedAndKeptWhileItIsAway() throws Exception {
        assertThat(server.state("code").get("error").asText()).contains("no default branch");
        commit(Map.of(
                "docs/on call.md",
                "# Pager\nThe pager changes hands on Monday. See [the rota](rota.md).",
                "docs/rota.md",
                "The rota has six people.",
                "docs/drafts/a.md",
                "Draft.",
                "src/notes.txt",
                "Builds run nightly.",
                "src/Main.java",
                "class Main {}"));
        assertThat(server.sync("code").get("fetched").asInt()).isEqualTo(3);
        assertThat(server.paths("code")).containsExactly("docs/on call.md", "docs/rota.md", "src/notes.txt");
        JsonNode answer =
                server.api.ask(Map.of("question", "When does the pager change hands?", "tags", List.of("engineering")));
        assertThat(answer.at("/citations/0/url").asText())
                .isEqualTo("https://git.example/code/blob/trunk/docs/on%20call.md");
        assertThat(answer.at("/citations/0/text").asText())
                .contains("[the rota](https://git.example/code/blob/trunk/docs/rota.md)");

        Files.delete(REPOSITORY.resolve("src/notes.txt"));
        commit(Map.of("docs/rota.md", "The rota has nine people."));
        JsonNode state = server.sync("code");
        assertThat(List.of(state.get("fetched").asInt(), state.get("removed").asInt()))
                .containsExactly(1, 1);
        assertThat(server.found("rota people", "code").get("text").asText()).contains("nine");

        Path away = Files.move(REPOSITORY, Samples.folder().resolve("away"));
        assertThat(server.sync("code").get("error").asText()).contains("cannot be read", "Nothing was deleted");
        assertThat(server.paths("code")).hasSize(2);
        assertThat(Path.of("monitoring/alerts.yml")).content().contains("(plumbline_source_failed)");
        assertThat(server.api.get("/actuator/prometheus").body())
                .contains("plumbline_source_failed{source=\"code\"} 1.0");
        assertThat(server.api
                        .ok(server.api.get("/actuator/health"))
                        .at("/components/connectors/details/degraded")
                        .asBoolean())
                .isTrue();
        Files.move(away, REPOSITORY);
        assertThat(server.sync("code").get("state").asText()).isEqualTo("synced");

        // A copy with only the last commit gets its history.
        Path shallow = Path.of(server.bean(DataSettings.class).dir(), "git", "code", "shallow");
        Samples.write(shallow, git.getRepository().resolve("trunk").name() + "\n");
        assertThat(server.sync("code").get("state").asText()).isEqualTo("synced");
        assertThat(shallow).doesNotExist();
    }

    @Test
    @Order(2)
    void aSourcesPathsAreItsOwn() {
        assertThat(server.api
                        .send("PUT", "/api/v1/documents/code/new.md", "Mine.".getBytes(UTF_8))
                        .body())
                .contains("409", "the source code");
        assertThat(server.api
                        .send("DELETE", "/api/v1/documents/code/docs/rota.md", new byte[0])
                        .statusCode())
                .isEqualTo(409);
        assertThat(server.api.post("/api/v1/sources/other/sync", "").statusCode())
                .isEqualTo(404);
    }

    @Test
    @Order(3)
    void aCrawlStaysWithinItsSiteAndFetchesOnlyChanges() {
        PAGES.putAll(Map.of(
                "/robots.txt", "User-agent: *\nDisallow: /help/private",
                "/help", "301/help/",
                "/help/",
                        "<p>Welcome.<a href='desks#top'>a</a><a href='private'>b</a><a href='/shop'>c</a><a href='broken'>d</a><a href='pay'>e</a>",
                "/help/desks", "<p>Desks are booked daily.<a href='keys'>k</a>",
                "/help/keys", "<p>Keys are at reception.",
                "/help/pay", "302/login?next=pay",
                "/help/private", "<p>Secret.",
                "/shop", "<p>Elsewhere."));
        assertThat(server.sync("help").get("remarks").toString()).contains("robots.txt forbids", "sign-in page");
        assertThat(server.paths("help")).containsExactly("desks", "index.html", "keys");
        assertThat(SENT).doesNotContain("/help/private", "/shop");

        SENT.clear();
        PAGES.put("/help/keys", "<p>Keys are in the safe.");
        assertThat(server.sync("help").get("fetched").asInt()).isEqualTo(1);
        assertThat(SENT).containsExactly("/robots.txt", "/help/keys");
        assertThat(server.found("keys safe", "help").get("url").asText()).isEqualTo(SITE.url() + "/help/keys");

        PAGES.put("/help/desks", "500");
        assertThat(server.sync("help").get("error").asText()).contains("HTTP 500");
        assertThat(server.paths("help"))
                .as("the last copy, and the page that it alone links to")
                .hasSize(3);
        PAGES.put("/help/desks", "<p>Desks.<a href=1>1</a><a href=2>2</a><a href=3>3</a><a href=4>4</a>");
        assertThat(server.sync("help").get("error").asText()).contains("max-pages");
        assertThat(server.paths("help")).hasSize(3);

        PAGES.remove("/help/desks");
        server.sync("help");
        assertThat(server.paths("help")).containsExactly("index.html");
    }

    @Test
    @Order(4)
    void aSitemapThatIsCutShortDeletesNothing() {
        String map =
                "<urlset xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'><url><loc>%1$s/a</loc><lastmod>2025-01-01</lastmod></url>%2$s</urlset>";
        String whole = map.formatted(SITE.url(), "<url><loc>" + SITE.url() + "/b</loc></url>");
        PAGES.putAll(Map.of("/sitemap.xml", whole, "/a", "<p>The lift is mended.", "/b", "<p>The roof is new."));
        server.sync("news");
        PAGES.put("/a", "500"); // its time in the sitemap says that it need not be asked for
        assertThat(server.sync("news").get("state").asText()).isEqualTo("synced");

        PAGES.put("/sitemap.xml", whole.substring(0, whole.lastIndexOf("<url>")));
        assertThat(server.sync("news").get("error").asText()).contains("not a whole sitemap");
        assertThat(server.paths("news")).containsExactly("a", "b");
        PAGES.put("/sitemap.xml", map.formatted(SITE.url(), ""));
        server.sync("news");
        assertThat(server.paths("news")).containsExactly("a");
    }

    @Test
    @Order(5)
    void confluenceGivesWhatAllMayReadAndKeepsItThroughFaults() {
        WIKI.contents.putAll(Map.of(
                "1", new Content("page", "Home", 1, "<p>Welcome.</p>", "", false),
                "2", new Content("page", "Leave", 1, "<h1>Days</h1><p>You get 25 days.</p>", "1", false),
                "3", new Content("page", "Board", 1, "<p>Secret.</p>", "1", true),
                "4", new Content("page", "Minutes", 1, "<p>Secret.</p>", "3", false),
                "5", new Content("folder", "Deals", 1, "", "1", true),
                "6", new Content("page", "Merger", 1, "<p>Secret.</p>", "5", false),
                "7", new Content("attachment", "form.txt", 1, "Sign the form twice.", "2", false),
                "8", new Content("attachment", "pay.txt", 1, "Secret.", "4", false)));
        WIKI.throttled.set(1);
        assertThat(server.sync("wiki").get("remarks").toString())
                .contains("HR/Board", "HR/Minutes", "HR/Merger", "only some people");
        assertThat(server.paths("wiki")).containsExactly("HR/Home.html", "HR/Leave.html", "HR/Leave/form.txt");
        assertThat(WIKI.credentialsAtMedia).containsExactly("null");
        JsonNode found = server.found("days of leave", "wiki");
        assertThat(List.of(found.get("title").asText(), found.get("url").asText()))
                .containsExactly("Leave > Days", WIKI.url() + "/spaces/HR/pages/2");

        WIKI.downloads.clear();
        WIKI.contents.put("1", new Content("page", "Home", 2, "<p>Hello.</p>", "", false));
        server.sync("wiki");
        assertThat(WIKI.downloads).containsExactly("1");
        assertThat(server.api.get("/api/v1/documents/wiki/HR/Home.html").body())
                .contains("\"title\":\"Home\"", "\"date\":\"2026-03-02\"");

        WIKI.isDataCenter = true;
        WIKI.contents.put("7", new Content("attachment", "form.txt", 2, "Sign the form once.", "2", false));
        server.sync("wiki");
        assertThat(server.api.get("/api/v1/files/wiki/HR/Leave/form.txt").body())
                .isEqualTo("Sign the form once.");

        WIKI.failsAfterFirstPage = true;
        assertThat(server.sync("wiki").get("error").asText()).contains("HTTP 500");
        WIKI.failsAfterFirstPage = false;
        WIKI.isTokenExpired = true;
        assertThat(server.sync("wiki").get("error").asText()).contains("No page of the space HR");
        assertThat(server.paths("wiki")).hasSize(3);
        WIKI.isTokenExpired = false;
        WIKI.contents.put("2", new Content("page", "Leave", 1, "", "1", true));
        server.sync("wiki");
        assertThat(server.paths("wiki")).containsExactly("HR/Home.html");
        assertThat(server.api.get("/api/v1/sources").body()
                        + server.api.get("/actuator/health").body())
                .doesNotContain(ScriptedConfluence.TOKEN, "site-secret");
    }

    @Test
    @Order(6)
    @Tag("slow")
    void aRestartFetchesNothingAndASourceThatIsNoLongerSetStopsAnswering() {
        server.restartWithout("sources.wiki");
        assertThat(server.api.get("/api/v1/sources").body())
                .contains("\"fetched\":0", "\"synced\"")
                .doesNotContainPattern("\"fetched\":[1-9]|\"failed\"");
        assertThat(server.paths("code")).hasSize(2);
        assertThat(server.paths("wiki")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            url=x                                      # .type is missing
            type=git                                   # .url is missing
            type=git url=https://u:hush@git.example/a  # user or password in an address
            type=s3 url=https://bucket.example         # s3://BUCKET
            type=confluence url=https://wiki.example   # .spaces must list
            """)
    void aWrongSettingIsNamed(String settings, String message) {
        MockEnvironment environment = new MockEnvironment();
        Stream.of(settings.split(" "))
                .map(pair -> pair.split("=", 2))
                .forEach(pair -> environment.setProperty("plumbline.sources.a." + pair[0], pair[1]));
        assertThatThrownBy(() -> Sources.read(environment))
                .hasMessageContaining(message)
                .hasMessageNotContaining("hush");
    }
}
