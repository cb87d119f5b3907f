package dev.plumbline.endpoints.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.plumbline.testing.Company;
import dev.plumbline.testing.Postgres;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedSlack;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("full")
class SlackOnTwoInstancesTest {
    @Test
    void anEventThatReachesBothIsAnsweredOnce() throws Exception {
        try (Postgres postgres = new Postgres();
                ScriptedSlack slack = new ScriptedSlack()) {
            String settings = slack.settings() + "database.user=plumbline\ndatabase.url=" + postgres.url("postgres");
            slack.addUser("U1", "first@example.org");
            try (Company one = new Company(settings);
                    Company other = new Company(settings)) {
                one.put("it.md", Samples.LAPTOP);
                await().untilAsserted(() ->
                        assertThat(other.search(Company.ADMIN, "laptops")).contains("it.md"));
                for (int i = 0; i < 10; i++) {
                    Map<String, Object> payload =
                            Map.of("event", slack.message("D1", "U1", "When are laptops replaced?"));
                    IntStream.of(0, 1).parallel().forEach(socket -> slack.send(socket, "events_api", payload));
                }
                await().atMost(Duration.ofMinutes(1))
                        .during(Duration.ofSeconds(2))
                        .until(() -> slack.posted.size() == 10);
                assertThat(slack.posted)
                        .allMatch(call -> call.all().contains(Samples.LAPTOP))
                        .map(call -> call.form().get("thread_ts"))
                        .doesNotHaveDuplicates();
            }
        }
    }
}
