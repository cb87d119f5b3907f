package dev.plumbline.doors.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import com.microsoft.playwright.options.FilePayload;
import dev.plumbline.audit.Gaps;
import dev.plumbline.audit.Tally;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The web app in the Chromium on PATH. */
@Tag("full")
class BrowserTest extends ServiceTest {
    private static Playwright playwright;
    private static Browser browser;

    private final List<String> errors = new CopyOnWriteArrayList<>();
    private Page page;

    @BeforeAll
    static void launch() throws Exception {
        playwright = Playwright.create();
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(Path.of(Programs.output("", Map.of(), "sh", "-c", "command -v chromium")
                                .strip())));
    }

    @AfterAll
    static void quit() {
        playwright.close();
    }

    @BeforeEach
    void open() {
        page = browser.newContext(new Browser.NewContextOptions().setBaseURL(API.url()))
                .newPage();
        page.setDefaultTimeout(15_000);
        page.onPageError(errors::add);
        page.onConsoleMessage(
                message -> errors.addAll(message.type().equals("error") ? List.of(message.text()) : List.of()));
        page.onRequest(
                request -> errors.addAll(request.url().contains(API.url()) ? List.of() : List.of(request.url())));
    }

    /** Each test leaves its page in a state worth scanning. */
    @AfterEach
    void thePageIsSoundInLightAndDarkAndOnAPhone() {
        assertThat(errors).isEmpty();
        for (ColorScheme scheme : List.of(ColorScheme.LIGHT, ColorScheme.DARK)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
            assertThat(new AxeBuilder(page).analyze().getViolations())
                    .filteredOn(rule -> rule.getImpact().matches("serious|critical"))
                    .map(rule -> rule.getId() + " " + rule.getNodes().get(0).getHtml())
                    .isEmpty();
            page.setViewportSize(360, 740);
        }
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);
        page.context().close();
    }

    private Locator button(String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    private void ask(String question) {
        page.navigate("/");
        page.getByLabel("Question").fill(question);
        page.keyboard().press("Enter");
    }

    private void choose(String label, String name, String content) {
        page.getByLabel(label).setInputFiles(new FilePayload(name, "text/plain", content.getBytes(UTF_8)));
    }

    @Test
    void asksAndOpensTheEvidenceByKeyboard() {
        LLM.says("writer", "Up to 4 unused days carry over. Skis are free.");
        ask("How many days can I carry over?");

        button("Up to 4 unused days carry over.").press("Enter");

        assertThat(page.locator(".evidence mark").textContent()).isEqualTo("Up to 4 unused days carry over.");
        assertThat(page.waitForPopup(() -> page.locator(".evidence a").click()).textContent("body"))
                .contains(Samples.LEAVE);
        page.getByText("1 claim removed").click();
        page.getByText("judge: passed").waitFor();
        button("Helpful").click();
        page.getByText("Saved").waitFor();
        page.reload();
        assertThat(button("Helpful").getAttribute("aria-pressed")).isEqualTo("true");
    }

    @Test
    void answersFromAnUploadAndShowsItsMarkupAsText() {
        String sentence = "The zeppelin hangar code is <img src=x onerror=alert(1)> today.";
        LLM.says("writer", sentence);
        page.navigate("/documents");
        choose("Upload files", "<b>hangar.txt", sentence);
        page.getByText("ready to answer from").waitFor();

        ask("What is the zeppelin hangar code?");
        page.locator(".claim").click();

        assertThat(page.locator(".evidence").textContent()).contains(sentence, "<b>hangar.txt");
        assertThat(page.locator("main img").count()).isZero();
        page.navigate("/documents");
        page.onDialog(dialog -> dialog.accept());
        button("Delete <b>hangar.txt").click();
        page.getByText("deleted.").waitFor();
    }

    @Test
    void aBatchOfUploadsKeepsItsTagsWhichCanBeEdited() {
        page.navigate("/documents");
        page.getByLabel("Tags for what you add").fill("crafts");
        page.getByLabel("Upload files")
                .setInputFiles(Stream.of("loom.txt", "kiln.pdf", "lathe.txt")
                        .map(name -> new FilePayload(name, "text/plain", ("See the " + name + ".").getBytes(UTF_8)))
                        .toArray(FilePayload[]::new));
        page.getByLabel("Tags for what you add").fill("");
        page.getByText("2 files uploaded, 1 failed.").waitFor();
        assertThat(errors).singleElement().asString().contains("422");
        errors.clear();
        assertThat(page.locator(".problem").textContent()).contains("kiln.pdf", "corrupt");
        assertThat(API.get("/api/v1/documents/lathe.txt").body()).contains("[\"crafts\"]");

        choose("Upload files", "loom.txt", "The loom is upstairs.");
        page.getByText("loom.txt: ready").waitFor();
        await().until(() ->
                API.get("/api/v1/documents/loom.txt").body().contains("[\"crafts\"],\"chunks\":1,\"size\":21"));

        page.onDialog(dialog -> dialog.accept("Rooms, wool"));
        button("Edit tags of loom.txt").click();
        page.getByText("rooms, wool").waitFor();
        Stream.of("loom.txt", "kiln.pdf", "lathe.txt")
                .forEach(name -> API.send("DELETE", "/api/v1/documents/" + name, new byte[0]));
    }

    @Test
    void checksACsvAndOffersTheResults() throws IOException {
        page.navigate("/check");
        choose("Or a CSV", "batch.csv", "id;answer;contexts\n=1+1;Tea is hot.;Tea is hot.\nb;Tea is free.;[]");

        Path results = page.waitForDownload(
                        () -> page.getByText("Download the results").click())
                .path();

        assertThat(page.locator("tbody .badge").allTextContents()).containsSubsequence("PASS", "FAIL");
        assertThat(Files.readString(results)).contains("\"'=1+1\",\"PASS\"", "\"unsupported\"");
    }

    @Test
    void aDeclineShowsWhatWasSearchedAndBecomesAGap() {
        LLM.says("writer", "NOT_FOUND");
        SERVER.getBean(Tally.class).catchUp();
        SERVER.getBean(Gaps.class)
                .ranked(500)
                .forEach(gap -> SERVER.getBean(Gaps.class).dismiss(gap.id()));
        ask("Are hotel saunas refunded?");
        page.getByText("Searched for “Are hotel saunas refunded?”").first().waitFor();
        assertThat(page.locator(".passage").first().textContent()).contains(Samples.TRAVEL);
        page.getByText("nothing to score").waitFor();
        SERVER.getBean(Tally.class).catchUp();

        page.navigate("/audit");

        assertThat(page.locator(".gaps").textContent()).contains("1×", "Are hotel saunas refunded?");
    }

    @Test
    void labelsAnAnswerFromTheQueueAndFromTheList() {
        LLM.says("writer", Samples.LAPTOP + " They are platinum.");
        JsonNode answer = API.ask("When are platinum laptops replaced?");
        API.audit(answer);
        SERVER.getBean(Tally.class).catchUp();
        long labelled = API.get("/api/v1/labels").body().lines().count();
        page.navigate("/audit");

        page.waitForResponse("**/feedback", () -> button("Supported").click());
        assertThat(API.get("/api/v1/labels").body().lines()).hasSize((int) labelled + 1);
        page.getByLabel("Search").fill("platinum");
        button("When are platinum laptops replaced?").click();
        page.locator("dialog").getByText("Hallucinated").click();
        page.locator("dialog").getByText("Saved").waitFor();

        assertThat(API.ok(API.get("/api/v1/answers/" + answer.get("id").asText()))
                        .at("/feedback/hallucinated")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void showsACodeBlockAsItIsAndWhatWasNotChecked() {
        String code = "tar  -c **/*.log [1] `date`\n\n# done";
        page.navigate("/check");
        page.getByLabel("Context").first().fill("```\n" + code + "\n```");
        page.getByRole(AriaRole.TEXTBOX, new Page.GetByRoleOptions().setName("Answer"))
                .fill("```sh\n" + code + "\n```\n[1]\n\nI hope this helps!");
        button("Check").click();

        assertThat(page.locator("pre .claim.supported").textContent()).isEqualTo(code);
        page.getByText("asserts nothing: “I hope this helps!”").waitFor();
    }
}
