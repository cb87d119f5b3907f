package dev.plumbline.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.base.Fields;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class FeedbackTest extends ServiceTest {
    @Test
    void labelsAreKeptApartFromThumbsAndFeedCalibration() throws IOException {
        LLM.says("writer", Samples.LAPTOP);
        String path = "/api/v1/answers/"
                + API.ask("When are laptops replaced?").get("id").asText();

        assertThat(API.ok(API.post(path + "/feedback", "{\"helpful\": false}"))
                        .get("hallucinated")
                        .isNull())
                .isTrue();
        assertThat(API.get("/api/v1/labels").body()).doesNotContain(path.replaceFirst(".*/", ""));
        API.ok(API.post(path + "/feedback", "{\"hallucinated\": true}"));
        assertThat(API.ok(API.get(path)).get("feedback").toString())
                .contains("\"helpful\":false", "\"hallucinated\":true");

        Path out = Samples.folder();
        Command.run("calibrate", "--server", API.url(), "--out", out, "--plumbline.models.enabled=false");
        assertThat(Fields.tree(Files.readString(out.resolve("report.json")))
                        .get("disagreements")
                        .toString())
                .contains(Samples.LAPTOP);
    }

    @Test
    void aCommentThatArrivesAsItsAnswerIsDeletedIsNotKept() {
        LLM.says("writer", Samples.LAPTOP);
        String id = API.ask("When are laptops replaced?").get("id").asText();
        assertThat(API.send("DELETE", "/api/v1/answers/" + id, new byte[0]).statusCode())
                .isEqualTo(204);
        Labels labels = SERVER.getBean(Labels.class);

        assertThatThrownBy(() -> labels.add(
                        id, new Feedback(false, null, null, "That is old", List.of()), new Labels.Reviewer("", "")))
                .hasMessageContaining("deleted");
        assertThat(labels.find(id)).isEmpty();
    }

    @Test
    void wrongFeedbackIsRefused() {
        String path = "/api/v1/answers/"
                + API.ask("Who won the 2018 World Cup?").get("id").asText() + "/feedback";

        assertThat(API.post(path, "{\"helpful\": \"yes\"}").body()).contains("true or false");
        assertThat(API.post(path, "{}").statusCode()).isEqualTo(400);
        assertThat(API.post("/api/v1/answers/none/feedback", "{\"helpful\": true}")
                        .statusCode())
                .isEqualTo(404);
    }
}
