package dev.plumbline.documents.connectors;

import static dev.plumbline.documents.connectors.ScriptedTenant.ROOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.documents.connectors.ScriptedTenant.File;
import dev.plumbline.documents.connectors.ScriptedTenant.Kind;
import dev.plumbline.documents.connectors.ScriptedTenant.Share;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Company;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import no.nav.security.mock.oauth2.token.DefaultOAuth2TokenCallback;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.jdbc.core.simple.JdbcClient;

/** SharePoint and Drive: their feeds, their faults, and how soon a right that is taken away is gone. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FeedSourcesTest {
    private static final Share FIRST = new Share(Kind.USER, 0);
    private static final Share SECOND = new Share(Kind.USER, 1);
    private final ScriptedSharePoint sharePoint = new ScriptedSharePoint();
    private final ScriptedDrive drive = new ScriptedDrive();
    private final Map<String, ScriptedTenant> tenants = Map.of("sp", sharePoint, "gd", drive);
    private Company company;
    private String first;
    private String second;

    /** The lines of settings that choose the database. */
    String database() throws Exception {
        return "";
    }

    @BeforeAll
    void start() throws Exception {
        company = new Company("http.rate=1000000\n" + sharePoint.settings("sp") + drive.settings("gd") + database());
        first = ScriptedTenant.tokenOf(company, 0);
        second = ScriptedTenant.tokenOf(company, 1);
        tenants.keySet().forEach(company::sync);
    }

    @AfterAll
    void stop() throws Exception {
        company.close();
        tenants.values().forEach(ScriptedTenant::close);
    }

    @BeforeEach
    void endFaults() {
        tenants.values().forEach(tenant -> {
            tenant.faults.clear();
            tenant.share(ROOT);
        });
        drive.isIncomplete = false;
    }

    private ScriptedTenant folder(String source, String name, Share... shares) {
        ScriptedTenant tenant = tenants.get(source);
        tenant.add(name, ROOT, true).shares = List.of(shares);
        tenant.write(name + "1", name, "The " + name + " opens on Monday.");
        assertThat(company.sync(source).get("error").textValue()).isNull();
        return tenant;
    }

    private int file(String token, String source, String folder) {
        return company.file(token, source + "/Documents/" + folder + "/" + folder + "1.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sp", "gd"})
    void aSyncOfUnchangedFilesMakesAsManyCallsForManyAsForFew(String source) {
        ScriptedTenant tenant = folder(source, "library", FIRST);
        IntSupplier calls = () -> {
            tenant.calls.clear();
            company.sync(source);
            return tenant.calls.size();
        };
        int few = calls.getAsInt();
        IntStream.range(2, 22).forEach(i -> tenant.write("library" + i, "library", "Shelf " + i + " is full."));
        assertThat(company.sync(source).get("fetched").asInt()).isEqualTo(20);

        assertThat(calls.getAsInt()).isEqualTo(few);
        assertThat(company.ask(first, Map.of("question", "When does the library open?", "tags", List.of(source)))
                        .at("/citations/0/url")
                        .asText())
                .matches("https://(example.sharepoint|drive.google).com/.*library1");
        tenant.delete("library");
    }

    @Test
    void aDownloadThatLeavesTheApiCarriesNoToken() {
        folder("sp", "garage", FIRST);
        assertThat(sharePoint.tokensAtDownloads).containsOnly("null");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sp", "gd"})
    void otherReadersNeedNoDownloadAndAreLogged(String source) {
        ScriptedTenant tenant = folder(source, "sauna", FIRST);
        tenant.share("sauna", SECOND);
        tenant.calls.clear();
        company.sync(source);

        assertThat(List.of(file(first, source, "sauna"), file(second, source, "sauna")))
                .containsExactly(404, 200);
        assertThat(tenant.calls)
                .anyMatch(call -> call.contains("/sauna/permissions"))
                .noneMatch(call -> call.contains("/content") || call.contains("alt=media"));
        assertThat(company.get(Company.ADMIN, "/api/v1/access-log?kind=rights").findValuesAsText("subject"))
                .contains(source + "/Documents/sauna/sauna1.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sp", "gd"})
    void aFileWhoseNewReadersCannotBeReadIsClosedUntilTheyCan(String source) {
        ScriptedTenant tenant = folder(source, "vault", FIRST, SECOND);
        tenant.share("vault", FIRST);
        tenant.faults.put(".*/vault/permissions.*", 403);

        assertThat(company.sync(source).get("error").asText()).contains("The readers of Documents/vault", "HTTP 403");
        assertThat(List.of(file(first, source, "vault"), file(second, source, "vault")))
                .containsOnly(404);
        tenant.faults.clear();
        company.sync(source);
        assertThat(List.of(file(first, source, "vault"), file(second, source, "vault")))
                .containsExactly(200, 404);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sp", "gd"})
    void newReadersDoNotGetTheOldTextWhileTheNewCannotBeFetched(String source) {
        ScriptedTenant tenant = folder(source, "deal", FIRST);
        tenant.change("deal1", file -> {
            file.text = "Nothing secret is left in " + source + ".";
            file.version++;
        });
        tenant.share("deal", FIRST, SECOND);
        tenant.faults.put(".*/deal1(/content|\\?alt=media.*)", 400);

        company.sync(source);
        assertThat(List.of(file(first, source, "deal"), file(second, source, "deal")))
                .containsExactly(200, 404);
        tenant.faults.clear();
        company.sync(source);
        assertThat(company.search(second, "secret")).contains(source + "/Documents/deal/deal1.txt");
    }

    @ParameterizedTest
    @ValueSource(strings = {"drives", "changes"})
    void aRemovalFromAGroupHoldsThoughTheListOfDrivesOrAFeedFails(String call) {
        drive.members.get(1).add(new Share(Kind.GROUP, 2));
        drive.members.get(2).add(FIRST);
        folder("gd", "board", new Share(Kind.GROUP, 1));
        JsonNode why = company.api.ok(company.as(
                Company.ADMIN,
                "POST",
                "/api/v1/access",
                Map.of("path", "gd/Documents/board/board1.txt", "email", "Person0@example.org")));
        assertThat(why.at("/levels/1/through").toString())
                .isEqualTo("[\"email:person0@example.org\",\"group:group2@example.org\",\"group:group1@example.org\"]");
        assertThat(company.as(first, "POST", "/api/v1/access", "{}").statusCode())
                .isEqualTo(403);
        assertThat(file(first, "gd", "board")).isEqualTo(200);

        drive.members.get(2).clear();
        drive.faults.put(".*/" + call + "\\?.*", 403);
        assertThat(company.sync("gd").get("state").asText()).isEqualTo("failed");
        assertThat(List.of(file(first, "gd", "board"), file(Company.ADMIN, "gd", "board")))
                .containsExactly(404, 200);
    }

    @Test
    void aRecordedAnswerFollowsItsDocumentThroughARename() {
        folder("sp", "foundry", FIRST);
        String answer = "/api/v1/answers/"
                + company.ask(first, Map.of("question", "When does the foundry open?"))
                        .get("id")
                        .asText();
        sharePoint.change("foundry", folder -> folder.name = "works");
        company.sync("sp");
        assertThat(company.get(first, answer).get("answer").asText()).contains("Monday");

        sharePoint.share("foundry", SECOND);
        company.sync("sp");
        assertThat(company.get(first, answer).toString()).doesNotContain("Monday");
    }

    @Test
    void rightsThatAreTooOldCloseTheSourceAndHealthSaysSo() {
        folder("sp", "ferry", FIRST);
        sharePoint.faults.put(".*/delta.*", 400);
        company.sync("sp");
        assertThat(file(first, "sp", "ferry")).isEqualTo(200);

        company.server
                .getBean(JdbcClient.class)
                .sql("UPDATE sources SET rights_at = rights_at - ? WHERE name = 'sp'")
                .param(Duration.ofHours(25).toMillis())
                .update();
        company.sync("sp");
        assertThat(file(first, "sp", "ferry")).isEqualTo(404);
        assertThat(company.health("connectors").toString()).contains("\"closed\":true");
        assertThat(company.as(Company.ADMIN, "GET", "/actuator/prometheus", "").body())
                .contains("plumbline_source_closed{source=\"sp\"} 1.0");
        sharePoint.faults.clear();
        company.sync("sp");
        assertThat(file(first, "sp", "ferry")).isEqualTo(200);
    }

    @Test
    void aShareEndsOnTimeWithNoSync() {
        drive.sharesEnd = Instant.now().plusSeconds(5).toString();
        folder("gd", "loan", new Share(Kind.EXPIRED, 0));
        assertThat(file(first, "gd", "loan")).isEqualTo(200);
        await().until(() -> file(first, "gd", "loan") == 404);
    }

    @Test
    void anAddressThatTheIssuerHasNotVerifiedOpensNothing() {
        folder("gd", "salary", FIRST);
        String unverified = company.token(new DefaultOAuth2TokenCallback(
                "company",
                "x",
                "JWT",
                List.of("plumbline"),
                Map.of("email", ScriptedTenant.email(0), "preferred_username", ScriptedTenant.email(0)),
                3600));
        assertThat(List.of(file(first, "gd", "salary"), file(unverified, "gd", "salary")))
                .containsExactly(200, 404);
    }

    @Test
    void aDocIsExportedWhateverItsSizeAndTwoFilesMayShareAName() throws Exception {
        try (XWPFDocument word = new XWPFDocument();
                ByteArrayOutputStream bytes = new ByteArrayOutputStream()) {
            word.createParagraph().createRun().setText("The orchard is pruned in March.");
            word.write(bytes);
            Stream.of("doc1", "doc2").forEach(id -> {
                drive.exports.put(id, bytes.toByteArray());
                drive.write(id, ROOT, "").name = "Orchard";
            });
        }
        drive.large.add("doc2");
        company.sync("gd");
        assertThat(Stream.of("Orchard.docx", "doc2%20Orchard.docx"))
                .allMatch(name -> company.file(Company.ADMIN, "gd/Documents/" + name) == 200);
    }

    @Test
    void aFolderThatComesFromElsewhereIsWalkedAndAListingThatIsCutShortDeletesNothing() {
        drive.add("attic", ROOT, true).shares = List.of(FIRST);
        drive.files.put("attic1", new File("attic1", "attic", false));
        drive.files.get("attic1").text = "The attic is dry.";
        company.sync("gd");
        assertThat(file(first, "gd", "attic")).isEqualTo(200);

        drive.oldestCursor = drive.changes.size() + 1;
        drive.isIncomplete = true;
        assertThat(company.sync("gd").get("error").asText()).contains("cut the list", "Nothing was deleted");
        assertThat(file(first, "gd", "attic")).isEqualTo(200);
    }

    @Test
    void aFolderKeepsItsFilesWhenTheFeedNamesItBeforeTheNewFolderAboveIt() {
        folder("gd", "cellar", FIRST);
        drive.change("cellar", folder -> folder.parent = "house");
        drive.add("house", ROOT, true);
        company.sync("gd");

        assertThat(Stream.of(first, second).map(token -> company.file(token, "gd/Documents/house/cellar/cellar1.txt")))
                .containsExactly(200, 404);
    }

    private String doctor(String... flags) {
        return Command.run(
                        "doctor",
                        company.flags().stream()
                                .filter(flag -> Stream.of(flags)
                                        .noneMatch(other -> other.startsWith(flag.replaceFirst("=.*", "="))))
                                .toList(),
                        List.of(flags))
                .out();
    }

    @Test
    void doctorProvesEachRightAndNamesOneThatIsLacking() {
        tenants.keySet().forEach(source -> folder(source, "clinic", FIRST).share(ROOT, new Share(Kind.GROUP, 3)));
        assertThat(doctor())
                .containsPattern("ok +source +gd .*changes of Documents, files, permissions, the members of groups")
                .containsPattern("ok +source +sp .*the members of the site's groups");

        drive.faults.put("/admin/.*", 403);
        sharePoint.roles = List.of("Sites.Read.All");
        assertThat(doctor("--plumbline.sources.sp.key=", "--plumbline.sources.sp.client-secret=app-secret"))
                .containsPattern("FIX +source +gd.*Groups Reader")
                .containsPattern("FIX +source +sp.*Without Sites.FullControl.All.*Sign in with a certificate");
        assertThat(doctor("--plumbline.sources.sp.key=", "--plumbline.sources.sp.client-secret=stale-secret"))
                .contains("AADSTS7000215")
                .doesNotContain("stale-secret");
    }
}
