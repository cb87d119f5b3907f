package dev.plumbline.endpoints.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.WaitForSelectorState;
import dev.plumbline.audit.Tally;
import dev.plumbline.records.Outbox;
import dev.plumbline.testing.Chromium;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class AuditPageTest extends PageTest {
    @Test
    void aDeclineSaysWhatToTryAndBecomesAGap() {
        LLM.says("writer", ScriptedLlm.NOT_FOUND);
        dismissAllGaps();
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
        API.send(
                "DELETE",
                "/api/v1/audit/gaps/" + page.url().replaceFirst(".*gap=", ""),
                new byte[0]); // a colleague is first
        page.locator(".gaps li", new Page.LocatorOptions().setHasText("saunas"))
                .getByText("Dismiss")
                .dblclick(new Locator.DblclickOptions().setDelay(200));
        button("Undo").waitFor();
        assertThat(API.ok(API.get("/api/v1/audit/gaps")).get("gaps")).hasSize(1);
        button("Undo").click();
        page.waitForCondition(() -> page.locator(".gaps li").count() == 2);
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
        page.waitForResponse("**/labels?about=*", () -> button("Undo").click());
        assertThat(API.get("/api/v1/labels").body().lines()).hasSize((int) labelled);
        page.getByLabel("Search").fill("platinum");
        link("When are platinum laptops replaced?").click();
        page.locator("dialog").getByText("Hallucinated").click();
        page.locator("dialog").getByText("Saved").waitFor();

        assertThat(API.ok(API.get("/api/v1/answers/" + answer.get("id").asText()))
                        .at("/feedback/hallucinated")
                        .asBoolean())
                .isTrue();
    }

    private JsonNode judged(String question) {
        JsonNode answer = API.ask(question);
        API.audit(answer);
        SERVER.getBean(Tally.class).catchUp();
        return answer;
    }

    @Test
    void theFiltersAndTheOpenAnswerAreInTheAddress() {
        LLM.says("writer", Samples.LAPTOP);
        String question = "Is the laptop at https://example.org/" + "wombat".repeat(60) + " replaced?";
        String id = judged(question).get("id").asText();
        page.navigate("/audit");
        page.getByLabel("Search").fill("wombat");
        page.getByLabel("Judge").selectOption("failed");
        page.getByText("No answer matches.").waitFor();
        page.getByLabel("Judge").selectOption("passed");
        link(question).click();
        page.reload();
        page.locator("dialog").getByText(id).waitFor();

        page.goBack();
        page.locator("dialog").waitFor(new Locator.WaitForOptions().setState(WaitForSelectorState.HIDDEN));
        assertThat(page.getByLabel("Search").inputValue()).isEqualTo("wombat");
        link(question).waitFor();
        for (int width : List.of(1280, 360)) {
            page.setViewportSize(width, 740);
            assertThat(page.getByLabel("Answers").evaluate("list => list.scrollWidth - list.clientWidth"))
                    .isEqualTo(0);
        }
        assertThat(API.ok(API.get("/api/v1/answers?q=wombat&limit=1")).hasNonNull("next"))
                .isFalse();
    }

    @Test
    void undoingASecondLabelBringsBackTheFirst() {
        LLM.says("writer", Samples.LAPTOP);
        String id =
                judged("When are twice labelled laptops replaced?").get("id").asText();
        page.navigate("/audit?answer=" + id);
        Locator dialog = page.locator("dialog");
        page.locator(".totals li").first().waitFor();
        for (String label : List.of("Hallucinated", "Supported")) {
            page.waitForResponse(
                    "**/audit/summary*",
                    () -> dialog.locator("button").getByText(label).click());
        }
        dialog.getByText("Undo").click();
        dialog.locator(".badge").getByText("Hallucinated").waitFor();
        assertThat(API.ok(API.get("/api/v1/answers/" + id)).at("/feedback/labels"))
                .singleElement()
                .satisfies(label ->
                        assertThat(label.get("hallucinated").asBoolean()).isTrue());
    }
}
