package dev.plumbline.endpoints.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class CheckPageTest extends PageTest {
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

    private void fill(String context, String answer) {
        page.navigate("/check");
        page.getByLabel("Context").first().fill(context);
        page.getByRole(AriaRole.TEXTBOX, new Page.GetByRoleOptions().setName("Answer"))
                .fill(answer);
    }

    @Test
    void markdownIsRenderedAndWhatOnlyLooksLikeMarkupStaysText() {
        LLM.on("judge", ScriptedLlm::agreeing);
        String literal = "Run __init__ on \\\\server\\share with 2*3*4 <b>nodes</b> for 5~10 or 20~30 days.";
        fill("Anything.", """
                | Plan | Price |
                |---|---|
                | Basic | -5 euros |

                It is *never* free.

                > Ask first.

                - Outer step
                  - Inner step

                See [the form](javascript:alert(1)) and ![the logo](https://example.org/logo.png) today.

                """ + literal);
        button("Check").click();
        Locator prose = page.locator(".prose").first();
        prose.waitFor();
        assertThat(prose.locator("td .claim").allTextContents()).containsExactly("Basic", "-5 euros");
        assertThat(prose.locator("em").textContent()).isEqualTo("never");
        assertThat(prose.locator("blockquote .claim").textContent()).isEqualTo("Ask first.");
        assertThat(prose.locator("ul ul li").textContent()).isEqualTo("Inner step");
        assertThat(prose.locator("p").last().textContent()).isEqualTo(literal);
        assertThat(prose.locator("a").getAttribute("href")).isEqualTo("https://example.org/logo.png");
        assertThat(prose.locator("img, b").count()).isZero();
    }

    @Test
    void anAnswerOfSpacesIsAnErrorAndADoubleClickChecksOnce() {
        fill("Tea is hot.", "   ");
        button("Check").click();
        page.getByText("The answer is empty").waitFor();

        List<String> sent = new CopyOnWriteArrayList<>();
        fill("Tea is hot.", "Tea is hot.");
        page.onRequest(request -> sent.add(request.method()));
        button("Check").dblclick(new Locator.DblclickOptions().setDelay(100));
        page.locator(".claim").waitFor();
        assertThat(sent).containsOnlyOnce("POST");
    }

    @Test
    void anEmptyCellOfContextsIsCheckedAgainstTheDocumentsAndABadRowHasTheSpreadsheetsNumber() {
        page.navigate("/check");
        choose(
                "Or a CSV",
                "batch.csv",
                "answer,contexts\n" + Samples.LAPTOP + ",\nTea is hot.,\"Tea is hot.\nSo is soup.\"\n\n,Tea is hot.\n");
        page.getByText("Row 5: The answer is empty.").waitFor();
        assertThat(page.locator("tbody td:nth-child(2)").allTextContents()).containsExactly("PASS", "PASS", "ERROR");
    }
}
