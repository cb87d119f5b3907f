package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.util.concurrent.Uninterruptibles;
import com.microsoft.playwright.Locator;
import dev.plumbline.testing.Chromium;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class AskPageTest extends PageTest {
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

        link("New chat").click();
        page.locator(".samples button").first().waitFor();
        page.locator(".conversations .link")
                .getByText("How often are the laptops swapped?")
                .click();
        assertThat(page.locator(".log .prose").first().textContent()).contains(Samples.LAPTOP);
    }

    @Test
    void aCitationOpensItsEvidenceInViewOnAPhone() {
        page.setViewportSize(360, 500);
        LLM.says("writer", Samples.LEAVE);
        ask("How much leave is there, and what carries over?");
        link("[1]").last().click();
        page.waitForCondition(() -> isInView(page.locator(".evidence")));
        assertThat(page.locator(".evidence mark").allTextContents()).contains("Up to 4 unused days carry over.");
    }

    @Test
    void stopEndsTheLlmsRequestAndTheQuestionCanBeAskedAgain() {
        CompletableFuture<Void> cutOff = new CompletableFuture<>();
        LLM.responds(
                "writer",
                ScriptedLlm.stream(events -> {
                    try {
                        events.text("Up to 4 unused days carry over. Staff get ");
                        for (int i = 0; i < 600; i++) {
                            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(50));
                            events.text(" ");
                        }
                    } catch (UncheckedIOException gone) {
                        cutOff.complete(null);
                    }
                }),
                ScriptedLlm.text(Samples.LEAVE));
        ask("Does leave that I stop taking carry over?");
        page.locator(".cleared .prose").waitFor();
        button("Stop").click();
        page.getByText("Stopped.").waitFor();
        assertThat(cutOff).succeedsWithin(Duration.ofSeconds(15));
        assertThat(page.locator(".log").textContent()).contains("Up to 4 unused days carry over.");

        button("Try again").click();
        button("Helpful").waitFor();
        assertThat(page.locator(".turn").count()).isEqualTo(1);
    }

    @Test
    void anAnswerIsCopiedWithItsSourcesAndSharedByLink() {
        page.context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
        LLM.says("writer", Samples.LAPTOP);
        ask("When do I get a shiny laptop?");
        button("Copy").click();
        page.getByText("Copied the answer").waitFor();
        assertThat(clipboard()).contains(Samples.LAPTOP + " [1]", "[1] laptop.txt: " + API.url());

        button("Share").click();
        page.getByText("Copied a link").waitFor();
        page.navigate(clipboard());
        assertThat(page.locator(".turn").textContent()).contains("When do I get a shiny laptop?", Samples.LAPTOP);
        assertThat(button("Helpful").count()).isZero();
    }

    private String clipboard() {
        return (String) page.evaluate("navigator.clipboard.readText()");
    }

    @Test
    void aFailedQuestionIsKeptUnderTheConversationsAddress() {
        LLM.responds("writer", ScriptedLlm.error(500, "down", "Down"));
        ask("How old may a laptop become?");
        button("Try again").waitFor();
        page.evaluate("sessionStorage.clear()");
        page.reload();
        assertThat(page.locator(".question").textContent()).isEqualTo("How old may a laptop become?");

        LLM.says("writer", Samples.LAPTOP);
        button("Try again").click();
        button("Helpful").waitFor();
        page.reload();
        assertThat(page.locator(".turn").textContent()).contains(Samples.LAPTOP);
    }

    @Test
    void aConversationThatIsDeletedDuringAnAnswerStaysDeletedAndAFailedDeletionKeepsTheList() {
        String first = "When is a doomed laptop replaced?";
        LLM.says("writer", Samples.LAPTOP);
        ask(first);
        button("Helpful").waitFor();
        String conversation = "/api/v1/conversations/" + page.url().replaceFirst(".*=", "");
        page.onDialog(dialog -> dialog.accept());
        Locator delete = button("Delete the conversation “" + first + "”");
        failOnce("DELETE", "**" + conversation);
        delete.click();
        page.getByText("It was not deleted. The database is away.").waitFor();
        expectError(503);

        CompletableFuture<Void> release = new CompletableFuture<Void>().completeOnTimeout(null, 30, TimeUnit.SECONDS);
        LLM.on(
                "writer",
                call -> release.thenApply(done -> ScriptedLlm.text(Samples.LAPTOP))
                        .join());
        page.locator(".composer textarea").fill("And a slow one?");
        page.keyboard().press("Enter");
        page.waitForCondition(() -> LLM.calls("writer").size() == 2);
        delete.click();
        page.waitForURL(API.url() + "/");
        release.complete(null);
        await().during(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(API.get(conversation).body()).doesNotContain("doomed", "slow one"));
    }

    @Test
    void aSourceThatWasDeletedSinceIsMarked() {
        String sentence = "The ferry to the island leaves at 7.";
        API.send("PUT", "/api/v1/documents/ferry.txt", sentence.getBytes(UTF_8));
        LLM.says("writer", sentence);
        ask("When does the ferry to the island leave?");
        button("Helpful").waitFor();
        API.send("DELETE", "/api/v1/documents/ferry.txt", new byte[0]);
        page.reload();
        page.getByText("ferry.txt has been deleted since").waitFor();
        link("[1]").click();
        assertThat(page.locator(".evidence").textContent()).contains(sentence, "deleted since");
        assertThat(page.locator(".evidence a").count()).isZero();
    }
}
