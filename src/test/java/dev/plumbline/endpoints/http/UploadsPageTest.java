package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.Gson;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.options.BoundingBox;
import com.microsoft.playwright.options.FilePayload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploadsPageTest extends PageTest {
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
    void aFolderIsUploadedUnderItsPathsWithoutItsLitterAndAFailureCanBeTriedAgain(@TempDir Path scratch)
            throws IOException {
        Path folder = Files.createDirectories(scratch.resolve("orchard/trees")).getParent();
        Files.writeString(folder.resolve("trees/pear.txt"), "Pears ripen in September.");
        Files.writeString(folder.resolve(".DS_Store"), "x");
        page.navigate("/documents");
        failOnce("PUT", "**/pear.txt*");
        page.getByLabel("Or a whole folder").setInputFiles(folder);
        button("Upload").click();
        button("Try orchard/trees/pear.txt again").click();
        page.getByText("orchard/trees/pear.txt: ready").waitFor();
        expectError(503);
        assertThat(API.get("/api/v1/files/orchard/trees/pear.txt").body()).isEqualTo("Pears ripen in September.");

        page.setViewportSize(360, 400);
        page.onDialog(dialog -> dialog.accept());
        failOnce("DELETE", "**/pear.txt");
        button("Delete orchard/trees/pear.txt").click();
        assertThat(isInView(page.getByText("The database is away."))).isTrue();
        expectError(503);

        API.send("DELETE", "/api/v1/documents/orchard/trees/pear.txt", new byte[0]);
        page.waitForCondition(() -> button("Delete orchard/trees/pear.txt").count() == 0);
    }

    @Test
    void aDroppedFolderIsOfferedUnderItsPathsWithoutItsLitter(@TempDir Path scratch) throws IOException {
        Path folder = Files.createDirectories(scratch.resolve("cellar/racks")).getParent();
        Files.writeString(folder.resolve("racks/cider.txt"), "Cider keeps for two years.");
        Files.writeString(folder.resolve("~$stock.xlsx"), "x");
        page.navigate("/documents");
        BoundingBox place = page.locator("h1").boundingBox();
        CDPSession browser = page.context().newCDPSession(page);

        for (String type : List.of("dragEnter", "dragOver", "drop")) {
            Map<String, ?> data =
                    Map.of("items", List.of(), "files", List.of(folder.toString()), "dragOperationsMask", 1);
            browser.send(
                    "Input.dispatchDragEvent",
                    new Gson()
                            .toJsonTree(Map.of("type", type, "x", place.x + 5, "y", place.y + 5, "data", data))
                            .getAsJsonObject());
        }

        button("Upload").waitFor();
        assertThat(page.getByLabel("To be added").locator("td:first-child").allTextContents())
                .containsExactly("cellar/racks/cider.txt");
    }
}
