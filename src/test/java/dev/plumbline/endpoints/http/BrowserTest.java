package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import dev.plumbline.audit.Gaps;
import dev.plumbline.audit.Tally;
import dev.plumbline.records.Outbox;
import dev.plumbline.testing.Chromium;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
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
    private static Chromium chromium;

    private final List<String> errors = new CopyOnWriteArrayList<>();
    private Page page;

    @BeforeAll
    static void launch() throws Exception {
        chromium = new Chromium();
    }

    @AfterAll
    static void quit() {
        chromium.close();
    }

    @BeforeEach
    void open() {
        page = chromium.open(API.url());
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
        Chromium.assertSound(page);
        page.context().close();
    }

    private Locator button(String name) {
        return Chromium.button(page, name);
    }

    private void ask(String question) {
        page.navigate("/");
        page.getByRole(AriaRole.TEXTBOX, new Page.GetByRoleOptions().setName("Question"))
                .fill(question);
        page.keyboard().press("Enter");
    }

    private void choose(String label, String name, String content) {
        page.getByLabel(label).setInputFiles(new FilePayload(name, "text/plain", content.getBytes(UTF_8)));
    }

    @Test
    void showsEachSentenceOnceItIsCleared() {
        CompletableFuture<Void> seen = new CompletableFuture<Void>().completeOnTimeout(null, 1, TimeUnit.MINUTES);
        LLM.responds("writer", ScriptedLlm.stream(events -> {
            events.text("Up to 4 unused days carry over. Staff get ");
            seen.join();
            events.text("23 days of paid leave a year.").end("stop");
        }));
        ask("How many days of leave can I carry over?");

        assertThat(page.locator(".cleared .prose").textContent()).isEqualTo("Up to 4 unused days carry over. [1]");
        Chromium.assertSound(page);
        seen.complete(null);
        button("Staff get 23 days of paid leave a year.").waitFor();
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
        button("Upload").click();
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
        button("Upload").click();
        page.getByLabel("Tags for what you add").fill("");
        page.getByText("2 files uploaded, 1 failed.").waitFor();
        assertThat(errors).singleElement().asString().contains("422");
        errors.clear();
        assertThat(page.locator(".problem").textContent()).contains("kiln.pdf", "corrupt");
        assertThat(API.get("/api/v1/documents/lathe.txt").body()).contains("[\"crafts\"]");

        choose("Upload files", "loom.txt", "The loom is upstairs.");
        button("Replace and upload").click();
        page.getByText("loom.txt: ready").waitFor();
        await().until(() -> API.get("/api/v1/documents/loom.txt")
                .body()
                .matches(".*\\[\"crafts\"],\"groups\":\\[],.*\"size\":21.*"));

        page.onDialog(dialog -> dialog.accept("Rooms, wool"));
        button("Edit tags of loom.txt").click();
        page.getByText("rooms, wool").waitFor();
        button("Edit groups of loom.txt").click();
        page.waitForCondition(
                () -> API.get("/api/v1/documents/loom.txt").body().contains("\"groups\":[\"rooms\",\"wool\"]"));
        Stream.of("loom.txt", "kiln.pdf", "lathe.txt")
                .forEach(name -> API.send("DELETE", "/api/v1/documents/" + name, new byte[0]));
    }

    @Test
    void checksACsvAndOffersTheResults() throws IOException {
        LLM.on(
                "judge",
                call -> ScriptedLlm.judging(
                        call,
                        "yes",
                        claim -> claim.contains("hope")
                                ? "none"
                                : claim.contains("euros") ? "unsupported" : "supported"));
        page.navigate("/check");
        choose(
                "Or a CSV",
                "batch.csv",
                "id;answer;contexts\n=1+1;Tea is hot.;Tea is hot.\nb;Tea is hot. Tea is 5 euros. I hope this helps!;Tea is hot.");

        Path results = page.waitForDownload(
                        () -> page.getByText("Download the results").click())
                .path();

        assertThat(page.locator("tbody .badge").allTextContents()).containsSubsequence("PASS", "WARN");
        assertThat(page.locator("summary").last().textContent()).isEqualTo("Tea is 5 euros.");
        assertThat(Files.readString(results))
                .contains(
                        "\"'=1+1\",\"PASS\"",
                        "\"unsupported\"",
                        "\"Tea is hot. Tea is 5 euros. I hope this helps!\"",
                        "\"ignored\"");
    }

    @Test
    void aDeclineSaysWhatToTryAndBecomesAGap() {
        LLM.says("writer", ScriptedLlm.NOT_FOUND);
        SERVER.getBean(Tally.class).catchUp();
        SERVER.getBean(Gaps.class)
                .ranked(Instant.EPOCH, 500)
                .forEach(gap -> SERVER.getBean(Gaps.class).dismiss(gap.id()));
        ask("Are hotel saunas refunded?");
        assertThat(page.locator(".next").textContent()).contains("The documents cover", "Try other words");
        assertThat(page.getByText("Searched for").first().isVisible()).isFalse();
        assertThat(page.locator(".passage").first().textContent()).contains(Samples.TRAVEL);
        await().until(() -> SERVER.getBean(Outbox.class).depth() == 0);
        SERVER.getBean(Tally.class).catchUp();

        page.navigate("/audit");

        assertThat(page.locator(".gaps").textContent()).contains("1×", "Are hotel saunas refunded?");

        API.audit(API.ask("Who painted the ceiling of the chapel?"));
        SERVER.getBean(Tally.class).catchUp();
        page.reload();
        page.locator(".gaps").getByText("Are hotel saunas").click();
        page.getByText("In the gap").waitFor();
        page.waitForCondition(
                () -> page.getByLabel("Answers").locator("tbody tr").count() == 1);
        button("Dismiss").first().dblclick(new Locator.DblclickOptions().setDelay(200));
        button("Undo").waitFor();
        assertThat(API.ok(API.get("/api/v1/audit/gaps")).get("gaps")).hasSize(1);
        button("Undo").click();
        page.waitForCondition(() -> page.locator(".gaps li").count() == 2);
    }

    @Test
    void conversationsAreListedAndAReloadDuringAnAnswerKeepsIt() {
        CompletableFuture<Void> release = new CompletableFuture<Void>().orTimeout(30, TimeUnit.SECONDS);
        LLM.on(
                "writer",
                call -> release.thenApply(done -> ScriptedLlm.text(Samples.LAPTOP))
                        .join());
        ask("How often are the laptops swapped?");
        page.waitForCondition(() -> !LLM.calls("writer").isEmpty());
        page.reload();
        page.locator(".question").waitFor();
        release.complete(null);
        errors.clear(); // the request that the reload cut off

        button("Not helpful").click();
        page.getByLabel("What was wrong").fill("And phones?");
        button("Send").click();
        page.getByText("Thank you").waitFor();
        assertThat(API.get("/api/v1/audit/answers.csv?q=swapped").body().lines())
                .hasSize(2)
                .last()
                .asString()
                .contains("And phones?");

        button("New chat").click();
        page.locator(".samples button").first().waitFor();
        page.locator(".conversations .link")
                .getByText("How often are the laptops swapped?")
                .click();
        assertThat(page.locator(".log .prose").first().textContent()).contains(Samples.LAPTOP);
    }

    @Test
    void aFailedQuestionShowsOnTheAuditPageAndADeletedSourceAsAPage() {
        LLM.responds("writer", ScriptedLlm.error(500, "down", "Down"));
        API.post("/api/v1/ask", "{\"question\": \"When are old laptops replaced?\"}");
        page.navigate("/api/v1/files/gone.md");
        assertThat(page.locator("h1").textContent()).isEqualTo("This document cannot be opened");
        Chromium.assertSound(page);
        errors.clear(); // the 404

        page.navigate("/audit");
        assertThat(page.locator(".failures").textContent()).contains("When are old laptops replaced?");
        assertThat(page.locator(".totals .failed b").textContent()).isNotEqualTo("0");
    }

    @Test
    void labelsAnAnswerFromTheQueueAndFromTheList() throws IOException {
        LLM.says("writer", Samples.LAPTOP + " They are platinum.");
        JsonNode answer = API.ask("When are platinum laptops replaced?");
        API.audit(answer);
        SERVER.getBean(Tally.class).catchUp();
        long labelled = API.get("/api/v1/labels").body().lines().count();
        page.navigate("/audit");

        button("Supported").dblclick(new Locator.DblclickOptions().setDelay(200));
        button("Undo").waitFor();
        assertThat(Files.readAllLines(page.waitForDownload(
                                () -> page.getByText("Download the labels").click())
                        .path()))
                .hasSize((int) labelled + 1);
        page.waitForResponse("**/labels?reviewer=*", () -> button("Undo").click());
        assertThat(API.get("/api/v1/labels").body().lines()).hasSize((int) labelled);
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
        LLM.on(
                "judge",
                call -> ScriptedLlm.judging(call, "yes", claim -> claim.contains("hope") ? "none" : "supported"));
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
