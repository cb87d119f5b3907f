package dev.plumbline.documents.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.testing.Command;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.ScriptedConfluence;
import dev.plumbline.testing.ScriptedConfluence.Content;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Sources that restrict pages, fail in part, or drop out of the settings. */
@Tag("slow")
class SourceFaultsTest {
    private static final ScriptedConfluence WIKI = new ScriptedConfluence();

    /** A page's HTML, or a status. */
    private static final Map<String, String> PAGES = new ConcurrentHashMap<>();

    private static final LoopbackServer SITE = new LoopbackServer(exchange -> {
        String page = PAGES.getOrDefault(exchange.getRequestURI().getPath(), "404");
        exchange.getResponseHeaders().set("Content-Type", "text/html");
        LoopbackServer.send(exchange, page.matches("\\d+") ? Integer.parseInt(page) : 200, page.getBytes(UTF_8));
    });

    private static SourcedServer server;

    @BeforeAll
    static void start() {
        server = new SourcedServer("""
                sources.wiki.type=confluence
                sources.wiki.url=%s
                sources.wiki.user=bot@example.org
                sources.wiki.token=%s
                sources.wiki.spaces=HR
                sources.help.type=site
                sources.help.url=%s/
                sources.help.delay=0s
                """.formatted(WIKI.url(), ScriptedConfluence.TOKEN, SITE.url()));
    }

    @AfterAll
    static void stop() {
        server.close();
        WIKI.close();
        SITE.close();
    }

    @BeforeEach
    void startWithAHomePage() {
        Stream.of(WIKI.contents.keySet(), WIKI.storage.keySet(), WIKI.drafts, WIKI.broken, PAGES.keySet())
                .forEach(Set::clear);
        WIKI.failsAfterFirstPage = false;
        page("1", "Home", "", "Welcome.");
        PAGES.put("/", "<p>Welcome.");
        Stream.of("wiki", "help").forEach(server::sync);
    }

    private static void page(String id, String title, String parent, String text) {
        WIKI.contents.put(id, new Content("page", title, 1, "<p>" + text + "</p>", parent, false));
    }

    private static String file(String path) {
        return server.api.get("/api/v1/files/" + path).body();
    }

    @Test
    void aPageThatBecomesRestrictedClosesWithAllBelowItThoughTheSyncFails() {
        page("2", "Deals", "1", "The offer for the shipyard is 4 million euros.");
        page("3", "Terms", "2", "Half is paid in shares.");
        page("4", "Canteen", "1", "Soup is served daily.");
        WIKI.contents.put("5", new Content("attachment", "sheet.txt", 1, "The margin is thin.", "3", false));
        server.sync("wiki");
        assertThat(server.paths("wiki")).hasSize(5);

        WIKI.contents.put("2", new Content("page", "Deals", 1, "", "1", true));
        WIKI.failsAfterFirstPage = true;

        assertThat(server.sync("wiki").get("error").asText()).contains("HTTP 500");
        assertThat(server.paths("wiki")).containsExactly("HR/Canteen.html", "HR/Home.html");
    }

    @Test
    void whatAMacroPullsInIsLeftOutAndThePagesOwnTextIsKept() {
        page("2", "Pay", "1", "Payday is the 25th. The chief earns 900,000 euros.");
        WIKI.storage.put("2", """
                <h1>Dates &amp; sums</h1><p>Payday&nbsp;is the 25th. See <ac:link><ri:page ri:content-title="Leave"/></ac:link>.</p>
                <ac:structured-macro ac:name="info"><ac:parameter ac:name="icon">true</ac:parameter><ac:rich-text-body><p>Ask payroll.</p>
                <ac:structured-macro ac:name="excerpt-include"><ac:parameter ac:name=""><ac:link><ri:page ri:content-title="Board pay"/></ac:link></ac:parameter></ac:structured-macro>
                </ac:rich-text-body></ac:structured-macro>
                <ac:structured-macro ac:name="code"><ac:plain-text-body><![CDATA[payslip --month <name>]]></ac:plain-text-body></ac:structured-macro>
                <table><tbody><tr><th>Grade</th><th>Days</th></tr><tr><td>Junior</td><td>25</td></tr></tbody></table>""");

        assertThat(server.sync("wiki").get("remarks").toString()).contains("HR/Pay", "excerpt-include");
        assertThat(server.found("payday", "wiki").get("text").asText())
                .contains("is the 25th. See Leave.", "Ask payroll.", "payslip --month <name>", "| Junior | 25 |")
                .doesNotContain("true");
        assertThat(file("wiki/HR/Pay.html")).contains("Ask payroll.").doesNotContain("900,000", "Board pay");
    }

    @Test
    void whatLiesUnderADraftIsLeftOutAndTheRestIsRead() {
        page("2", "Unfinished", "1", "A draft.");
        page("3", "Below", "2", "Under a draft.");
        page("4", "Canteen", "1", "Soup is served daily.");
        WIKI.drafts.add("2");

        assertThat(server.sync("wiki").get("state").asText()).isEqualTo("synced");
        assertThat(server.paths("wiki")).containsExactly("HR/Canteen.html", "HR/Home.html");
    }

    @Test
    void aCitationLinksToTheSiteAndNotToTheApi() {
        WIKI.site = "https://wiki.example/wiki";
        page("2", "Bicycles", "1", "Bicycles go in the yard.");
        server.sync("wiki");
        assertThat(server.found("bicycles", "wiki").get("url").asText())
                .isEqualTo("https://wiki.example/wiki/spaces/HR/pages/2");
    }

    @Test
    void filesThatAlwaysFailStopNeitherLaterFilesNorDeletions() {
        page("2", "Obsolete", "1", "This is to go.");
        server.sync("wiki");
        WIKI.contents.remove("2");
        IntStream.range(0, 7)
                .forEach(i -> WIKI.contents.put(
                        "a" + i, new Content("attachment", i + ".txt", 1, "File " + i + ".", "1", false)));
        IntStream.range(0, 6).forEach(i -> WIKI.broken.add("a" + i));

        assertThat(server.sync("wiki").get("error").asText()).contains("0.txt", "HTTP 500");
        assertThat(server.paths("wiki")).containsExactly("HR/Home.html", "HR/Home/6.txt");
    }

    @Test
    void pagesThatAlwaysFailKeepTheirCopiesAndStopNoDeletion() {
        List<String> failing = List.of("a", "b", "c", "d", "e");
        PAGES.put(
                "/",
                failing.stream()
                        .map(name -> "<a href=" + name + ">page</a>")
                        .collect(joining("", "<p>Welcome.", "<a href=old>old</a>")));
        failing.forEach(name -> PAGES.put("/" + name, "<p>Page " + name + ".<a href=deep>deep</a>"));
        PAGES.putAll(Map.of("/old", "<p>This is to go.", "/deep", "<p>Only the failing pages lead here."));
        server.sync("help");
        failing.forEach(name -> PAGES.put("/" + name, "500"));
        PAGES.remove("/old");

        assertThat(server.sync("help").get("error").asText()).contains("HTTP 500");
        assertThat(server.paths("help")).containsExactly("a", "b", "c", "d", "deep", "e", "index.html");
    }

    @Test
    void aDirectiveOnImagesSaysNothingOfThePage() {
        PAGES.putAll(Map.of(
                "/",
                        "<meta name=robots content='index, max-image-preview:none'><p>Hello.<a href=a>a</a><a href=b>b</a>",
                "/a", "<meta name=robots content='max-image-preview: none'><p>Kept.",
                "/b", "<meta name=robots content='max-snippet:5,NONE'><p>Left out."));
        server.sync("help");
        assertThat(server.paths("help")).containsExactly("a", "index.html");
    }

    @Test
    void aSourceNoneOfWhoseFilesCanBeReadIsDegradedWithTheReasons() {
        PAGES.put("/", "<div id=app></div><script>start()</script>");
        server.sync("help");

        assertThat(server.state("help").get("state").asText()).isEqualTo("failed");
        assertThat(server.api
                        .ok(server.api.get("/actuator/health"))
                        .at("/components/connectors/details")
                        .toString())
                .contains("\"degraded\":true", "None of its 1 documents", "holds no text");
    }

    @Test
    void aSourceThatIsNotInTheSettingsStopsAnsweringAndIsDeletedOnlyOnRequestOrAfterAWeek() {
        page("2", "Kiln", "1", "The kiln is fired on Monday.");
        server.sync("wiki");
        server.restartWithout("sources.wiki");
        assertThat(server.api.post("/api/v1/search", "{\"query\": \"kiln\"}").body() + file("wiki/HR/Kiln.html"))
                .doesNotContain("Monday");

        WIKI.downloads.clear();
        server.restartWithout("nothing");
        assertThat(server.found("kiln", "wiki").get("text").asText()).contains("Monday");
        assertThat(WIKI.downloads).isEmpty();

        server.restartWithout("sources");
        assertThat(server.api.ok(server.api.get("/api/v1/missing")).findValuesAsText("path"))
                .containsExactly("help", "wiki");
        assertThat(Command.run("ingest", "--prune", "wiki", "--server", server.api.url())
                        .exited(0)
                        .out())
                .contains("deleted: 2");
        JdbcClient database = server.bean(JdbcClient.class);
        database.sql("UPDATE sources SET abandoned_at = abandoned_at - ?")
                .param(Duration.ofDays(7).toMillis())
                .update();
        await().until(() -> database.sql("SELECT count(*) FROM uploads")
                        .query(Integer.class)
                        .single()
                == 0);
        server.restartWithout("nothing");
    }
}
