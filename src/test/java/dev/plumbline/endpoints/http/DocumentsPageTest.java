package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FilePayload;
import dev.plumbline.testing.Chromium;
import dev.plumbline.testing.Company;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** How an administrator adds documents to an empty server, and who gets to read them. */
@Tag("full")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class DocumentsPageTest {
    private static Company company;
    private static Chromium chromium;

    private final List<String> changes = new CopyOnWriteArrayList<>();
    private Page page;

    @BeforeAll
    static void start() throws Exception {
        company = new Company("corpus.folders.legal.groups=lawyers");
        chromium = new Chromium();
    }

    @AfterAll
    static void stop() {
        chromium.close();
        company.close();
    }

    @BeforeEach
    void open() {
        page = chromium.open(company.api.url());
        page.setExtraHTTPHeaders(Map.of("X-Api-Key", Company.ADMIN));
        page.onRequest(
                request -> changes.addAll(request.method().equals("GET") ? List.of() : List.of(request.method())));
        page.navigate("/documents");
    }

    private void choose(String name, String text) {
        page.getByLabel("Upload files").setInputFiles(new FilePayload(name, "text/plain", text.getBytes(UTF_8)));
        page.getByLabel("To be added").getByText(name).waitFor();
    }

    private void confirm(String button, String name) {
        Chromium.button(page, button).click();
        page.getByText(name + ": ready").waitFor();
    }

    private String readers() {
        return page.getByLabel("To be added").locator("strong").textContent();
    }

    private static List<String> groupsOf(String path) {
        return company.get(Company.ADMIN, "/api/v1/documents/" + path)
                .get("groups")
                .valueStream()
                .map(JsonNode::asText)
                .toList();
    }

    @Test
    @Order(1) // the others add documents
    void aFirstStartSaysWhatAnLlmWouldBringAndLeadsToAFirstSource() {
        page.navigate("/");
        assertThat(page.locator(".hint").textContent()).contains("With no LLM", "--llm");

        page.getByText("Add your first documents").click();
        page.getByLabel("Where are your documents?").selectOption("Git");

        assertThat(page.locator("pre").innerText()).contains("plumbline.sources.first.type=git");
        Chromium.assertSound(page);
    }

    @Test
    void nothingIsSentUntilItIsConfirmedWithItsReadersInView() {
        choose("pay.txt", "The top scale is 80,000 euros.");
        assertThat(readers()).isEqualTo("everyone");
        page.getByLabel("Groups that may read it").fill("CN=HR,OU=Groups,DC=example, board");
        assertThat(readers()).isEqualTo("CN=HR,OU=Groups,DC=example, board");
        assertThat(changes).isEmpty();

        confirm("Upload", "pay.txt");
        assertThat(groupsOf("pay.txt")).containsExactly("board", "cn=hr,ou=groups,dc=example");
    }

    @Test
    void aReplacementIsAskedAboutAndKeepsItsGroupsUnlessTheyAreChanged() {
        company.put("plan.txt?groups=board", "The merger is in June.");
        page.getByLabel("Groups that may read it").fill("sales");
        choose("plan.txt", "The merger is in July.");
        assertThat(page.getByLabel("To be added").textContent()).contains("Replaces the document");
        assertThat(readers()).isEqualTo("board");
        Chromium.assertSound(page);
        confirm("Replace and upload", "plan.txt");
        assertThat(groupsOf("plan.txt")).containsExactly("board");

        choose("plan.txt", "The merger is in May.");
        page.getByLabel("Give plan.txt the groups above").check();
        assertThat(readers()).isEqualTo("sales");
        confirm("Replace and upload", "plan.txt");
        assertThat(groupsOf("plan.txt")).containsExactly("sales");
    }

    @Test
    void aDocumentThatSomeoneAddsMeanwhileIsNotOverwritten() {
        choose("menu.txt", "Soup.");
        company.put("menu.txt", "Stew.");
        Chromium.button(page, "Upload").click();
        page.getByText("It was not replaced").waitFor();
        assertThat(company.as(Company.ADMIN, "GET", "/api/v1/files/menu.txt", "")
                        .body())
                .isEqualTo("Stew.");
    }

    @Test
    void groupsThatAreSavedUnchangedAreStillTheFolders() {
        company.put("legal/terms.txt", "The notice is 3 months.");
        page.reload();
        page.onDialog(dialog -> dialog.accept(dialog.defaultValue()));
        Chromium.button(page, "Edit groups of legal/terms.txt").click();
        page.reload();

        assertThat(changes).isEmpty();
        assertThat(company.get(Company.ADMIN, "/api/v1/documents/legal/terms.txt")
                        .get("groupsFrom")
                        .asText())
                .isEqualTo("settings");
    }
}
