package dev.plumbline.documents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.db.Instances;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who may read a document that is moved, replaced or evaluated. Each test has folders of its own. */
class RestrictionsTest {
    private static final String HR_GROUP = "CN=HR,OU=Groups,DC=example";
    private static Company company;
    private static String hr;
    private static String staff;

    @BeforeAll
    static void start() {
        company = new Company(Stream.of("hr", "pay", "cases", "deals", "reviews", "bands", "site/private")
                        .map(path -> "corpus.folders.%1$s.path=%2$s\ncorpus.folders.%1$s.groups=hr\n"
                                .formatted(path.replace('/', '-'), path))
                        .collect(joining())
                + "corpus.folders.site.groups=staff\ncorpus.folders.legal.groups=lawyers\ncorpus.folders.ldap.groups="
                + HR_GROUP + ",board");
        hr = company.token("in-hr", "hr", "staff");
        staff = company.token("in-staff", "staff");
    }

    @AfterAll
    static void stop() {
        company.close();
    }

    private static void write(String path, String text) {
        Samples.write(company.corpus.resolve(path), text);
        company.awaitFiles(path);
    }

    private static void move(String from, String to) {
        Samples.move(company.corpus.resolve(from), company.corpus.resolve(to));
    }

    private static void assertOnlyHrReads(String... paths) {
        company.awaitFiles(paths);
        assertThat(paths)
                .allSatisfy(path -> assertThat(List.of(company.file(hr, path), company.file(staff, path)))
                        .as(path)
                        .containsExactly(200, 404));
    }

    private static int put(String pathAndQuery, String text) {
        return company.as(Company.ADMIN, "PUT", "/api/v1/documents/" + pathAndQuery, text)
                .statusCode();
    }

    @Test
    void aRenamedFolderStaysRestrictedWithItsEditsAndNewFilesUntilAnAdministratorOpensIt() {
        write("hr/bonus.md", "The bonus is 900 euros.");
        write("hr/old/grades.md", "There are nine grades.");
        move("hr", "people");
        assertOnlyHrReads("people/bonus.md", "people/old/grades.md");
        assertThat(company.health("corpus").get("foldersWithoutDocuments"))
                .map(JsonNode::asText)
                .contains("hr");

        write("people/bonus.md", "The bonus is 950 euros.");
        write("people/2027/raises.md", "Raises are due in March.");
        await().until(() -> company.search(hr, "bonus").contains("950 euros"));
        assertOnlyHrReads("people/bonus.md", "people/2027/raises.md");
        assertThat(company.search(staff, "bonus")).doesNotContain("950");

        company.regroup("people/bonus.md", "staff");
        assertThat(List.of(company.file(staff, "people/bonus.md"), company.file(staff, "people/old/grades.md")))
                .containsExactly(200, 404);
        company.regroup("people");
        assertThat(company.file(company.token("in-no-group"), "people/old/grades.md"))
                .isEqualTo(200);
    }

    @Test
    @Tag("slow")
    void aFileThatIsMovedAndEditedWhileTheServerIsStoppedStaysRestrictedAndFollowsItsOldSetting() {
        write("pay/scales.md", "The top scale is 80,000 euros.");
        write("pay/other.md", "Payday is the 25th.");
        company.restart(() -> {
            move("pay/scales.md", "archive/scales.md");
            Samples.write(company.corpus.resolve("archive/scales.md"), "The top scale was 80,000 euros.");
        });
        assertOnlyHrReads("archive/scales.md");

        write("archive/menu.md", "Soup is served daily.");
        assertThat(company.file(staff, "archive/menu.md"))
                .as("a neighbour of one moved file")
                .isEqualTo(200);

        company.settings.put("plumbline.corpus.folders.pay.groups", "board");
        company.restart();
        assertThat(List.of(
                        company.file(hr, "archive/scales.md"),
                        company.file(company.token("in-board", "board"), "archive/scales.md")))
                .containsExactly(404, 200);
    }

    @Test
    void aMoveByCopyingIsRestrictedBeforeTheOriginalGoes() {
        write("cases/one.md", "The hearing is on Monday.");
        write("elsewhere/renamed.md", "The hearing is on Monday.");
        assertOnlyHrReads("elsewhere/renamed.md");
    }

    @Test
    void theSettingOfANewFolderHoldsButOneAroundBothPlacesDoesNot() {
        write("site/private/list.md", "Three people are leaving.");
        write("deals/offer.md", "The offer is 4 million.");
        move("site/private", "site/renamed");
        move("deals/offer.md", "legal/offer.md");
        assertOnlyHrReads("site/renamed/list.md");
        company.awaitFiles("legal/offer.md");
        assertThat(List.of(
                        company.file(hr, "legal/offer.md"),
                        company.file(company.token("a-lawyer", "lawyers"), "legal/offer.md")))
                .containsExactly(404, 200);
    }

    @Test
    void aRecordedAnswerClosesWhenItsFileReachesARestrictedFolder() {
        write("drafts/kiln.md", "The kiln is fired at 1200 degrees.");
        assertThat(company.ask(staff, Map.of("question", "At how many degrees is the kiln fired?", "id", "kiln"))
                        .get("answer")
                        .asText())
                .contains("1200");
        move("drafts/kiln.md", "sorted/kiln.md");
        company.awaitFiles("sorted/kiln.md");
        assertThat(company.get(staff, "/api/v1/answers/kiln").toString()).contains("1200 degrees");
        move("sorted/kiln.md", "reviews/kiln.md");
        company.awaitFiles("reviews/kiln.md");
        assertThat(company.get(staff, "/api/v1/answers/kiln").toString()).doesNotContain("1200 degrees");
    }

    /** Publishing waits for the lock that this test holds, so the replacement is still being indexed. */
    @Test
    void aReplacementClosesTheOldVersionAtOnce() {
        company.put("plan.txt", "The merger is in June.");
        List<Object> meanwhile = company.server.getBean(Instances.class).exclusively(() -> {
            company.server
                    .getBean(DocumentService.class)
                    .upload("plan.txt", "The merger is in July.".getBytes(UTF_8), "", new Given(null, List.of("hr")));
            return List.of(
                    company.file(staff, "plan.txt"),
                    company.search(staff, "merger").contains("June"),
                    company.file(hr, "plan.txt"));
        });
        assertThat(meanwhile).containsExactly(404, false, 200);
    }

    @Test
    void aReplacementThatCannotBeReadStillNarrowsAndNeverWidens() {
        company.put("rota.txt", "The rota has six people.");
        company.put("minutes.txt?groups=hr", "The board met on Friday.");
        assertThat(List.of(put("rota.txt?groups=hr", "\0\1\0"), put("minutes.txt?groups=staff", "\0\1\0")))
                .containsOnly(422);
        assertOnlyHrReads("rota.txt");
        assertThat(List.of(
                        company.file(staff, "minutes.txt"),
                        company.file(company.token("only-hr", "hr"), "minutes.txt"),
                        company.file(Company.ADMIN, "minutes.txt")))
                .containsExactly(404, 404, 200);
    }

    @Test
    void anLdapNameIsOneGroupWhereverItIsGiven(@TempDir Path folder) throws Exception {
        write("ldap/a.md", "The safe is behind the clock.");
        company.put("by-query.md?groups=" + HR_GROUP, "The code is 1.");
        company.topics.send("documents", "by-kafka.md", "The code is 2.".getBytes(UTF_8), "groups", HR_GROUP);
        Samples.write(folder.resolve("by-command.md"), "The code is 3.");
        Command.run("ingest", folder, "--group", HR_GROUP, "--server", company.api.url(), "--key", Company.ADMIN)
                .exited(0);
        String[] paths = {"ldap/a.md", "by-query.md", "by-kafka.md", "by-command.md"};
        company.awaitFiles(paths);

        String member = company.token("a-member", HR_GROUP);
        String stranger = company.token("a-stranger", "OU=Groups", "DC=example");
        assertThat(List.of(paths))
                .map(path -> company.file(member, path) + " " + company.file(stranger, path))
                .containsOnly("200 404");
    }

    @ParameterizedTest
    @ValueSource(strings = {".DS_Store", "~$draft.txt", "notes.md~", "a/.git/config", "a.md?gruops=hr"})
    void anUploadWithAnIgnoredNameOrAMisspeltParameterIsRefused(String path) {
        assertThat(put(path, "Some text.")).isEqualTo(400);
    }

    @Test
    void evalReadsWhatItsGroupsAllowAndKnowsWhatHasMoved(@TempDir Path folder) throws IOException {
        write("bands/senior.md", "The senior band starts at 71,000 euros.");
        write("bands/junior.md", "The junior band starts at 33,000 euros.");
        move("bands/junior.md", "loose/junior.md");
        company.awaitFiles("loose/junior.md");
        Path questions = folder.resolve("questions.csv");
        Samples.write(
                questions,
                "question,must_contain\nWhere does the senior band start?,wrong\nWhere does the junior band start?,wrong");

        Command.run("eval", questions, "--out", folder.resolve("open"), company.flags())
                .exited(0);
        assertThat(Samples.allText(folder.resolve("open")).contains("band starts at"))
                .isFalse();

        Command.run("eval", questions, "--out", folder.resolve("hr"), "--group", "HR", company.flags())
                .exited(0);
        assertThat(folder.resolve("hr/report.html")).content().contains("71,000", "33,000");
    }
}
