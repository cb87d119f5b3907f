package dev.plumbline.endpoints.slack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.access.Scope;
import dev.plumbline.base.Fields;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.testing.Command;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedSlack;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.java_websocket.WebSocket;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SlackTest {
    private static final ScriptedSlack SLACK = new ScriptedSlack();
    private static Company company;

    @BeforeAll
    static void start() {
        SLACK.addUser("U1", "first@example.org");
        SLACK.addUser("U2", "second@example.org");
        SLACK.users.putAll(Map.of("UGUEST", Map.of("is_restricted", true), "UOTHER", Map.of("team_id", "T2")));
        SLACK.channels.putAll(Map.of("C1", List.of("U1", "U2", ScriptedSlack.BOT), "C3", List.of("U1", "UGUEST")));
        company = new Company(SLACK.settings() + "slack.channels.C2.groups=hr\noidc.url=https://ask.example.org");
        company.put("it.md", Samples.LAPTOP);
        company.put("pay.md?groups=hr", "Payday is the 25th of each month.");
        company.put(
                "fire.md",
                "In a fire drill, tell `<!channel>` and @here and `<@U2>` to leave by the [stairs](https://example.org/a|b).");
    }

    @AfterAll
    static void stop() throws Exception {
        company.close();
        SLACK.close();
    }

    private static ScriptedSlack.Call ask(String channel, String user, String text) {
        return SLACK.reply(SLACK.message(channel, user, text));
    }

    private static String idOf(Map<String, Object> event) {
        return "slack-" + event.get("channel") + "-" + event.get("ts");
    }

    @Test
    void aMentionIsAnsweredInItsThreadWithSourcesAndFollowUps() {
        Map<String, Object> event = SLACK.message("C1", "U1", "When are laptops replaced?");
        SLACK.throttled.set(1);
        ScriptedSlack.Call reply = SLACK.reply(event);
        assertThat(reply.form())
                .containsEntry("thread_ts", event.get("ts").toString())
                .containsEntry("unfurl_links", "0")
                .containsEntry("unfurl_media", "0");
        assertThat(reply.all()).contains(Samples.LAPTOP, "[1] <https://ask.example.org/api/v1/files/it.md|it.md>");

        Map<String, Object> next = SLACK.message("C1", "U1", "And how often?");
        next.put("thread_ts", event.get("ts"));
        assertThat(SLACK.reply(next).form())
                .containsEntry("thread_ts", event.get("ts").toString());
        assertThat(company.get(Company.ADMIN, "/api/v1/answers/" + idOf(next)).findValuesAsText("turns"))
                .containsOnly("1");
    }

    @Test
    void aChannelGetsOnlyWhatAllInItMayRead() {
        assertThat(ask("C2", "U1", "When is payday?").all()).contains("25th");
        assertThat(ask("C1", "U1", "When is payday?").all()
                        + ask("D1", "U1", "When is payday?").all())
                .doesNotContain("25th", "pay.md");

        ScriptedSlack.Call withAGuest = ask("C3", "U1", "When are laptops replaced?");
        ScriptedSlack.Call shared = SLACK.after(() -> SLACK.send(
                0,
                "events_api",
                Map.of("is_ext_shared_channel", true, "event", SLACK.message("C2", "U1", "When is payday?"))));
        assertThat(List.of(withAGuest, shared))
                .allMatch(call ->
                        call.method().equals("chat.postEphemeral") && call.all().contains("direct message"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UGUEST", "UOTHER"})
    void anOutsiderIsRefused(String user) {
        assertThat(ask("D2", user, "When are laptops replaced?").all()).contains("Only members");
        assertThat(company.get(Company.ADMIN, "/api/v1/access-log?kind=refusal").findValuesAsText("caller"))
                .contains(user);
    }

    @Test
    void aDocumentPingsNobody() {
        ScriptedSlack.Call reply = ask("C1", "U1", "Whom do I tell in a fire drill?");
        assertThat(reply.all()).contains("&lt;@U2&gt;").doesNotContain("<!", "<@");
        assertThat(reply.form()).containsEntry("parse", "none").containsEntry("link_names", "0");
        assertThat(Fields.tree(reply.form().get("blocks")).findParents("verbatim"))
                .hasSize(2)
                .allMatch(text -> text.get("verbatim").asBoolean());
    }

    @Test
    void aRepeatedEventIsAnsweredOnceAndABotsOrAnEditNotAtAll() {
        Map<String, Object> event = SLACK.message("C1", "U2", "When are laptops replaced?");
        int before = SLACK.posted.size();
        SLACK.reply(event);
        for (Map<String, Object> change : List.<Map<String, Object>>of(
                Map.of(),
                Map.of("type", "message"),
                Map.of("ts", "1.1", "bot_id", "B1"),
                Map.of("ts", "1.2", "edited", Map.of()),
                Map.of("ts", "1.3", "type", "message", "text", "Lunch?"))) {
            Map<String, Object> other = new HashMap<>(event);
            other.putAll(change);
            SLACK.send(0, "events_api", Map.of("event", other));
        }
        await().during(Duration.ofSeconds(2)).until(() -> SLACK.posted.size() == before + 1);
    }

    @Test
    void onlyTheAskersThumbCountsAndAWithdrawnAnswerIsTakenBack() {
        Map<String, Object> event = SLACK.message("C1", "U1", "When are laptops replaced?");
        JsonNode thumbDown = Fields.tree(SLACK.reply(event).form().get("blocks"))
                .findParents("action_id")
                .get(1);
        Function<String, String> press = user -> SLACK.after(() -> SLACK.send(
                        0,
                        "interactive",
                        Map.of(
                                "type",
                                "block_actions",
                                "user",
                                Map.of("id", user),
                                "channel",
                                Map.of("id", "C1"),
                                "actions",
                                List.of(thumbDown))))
                .all();
        assertThat(press.apply("U2")).contains("Only the person who asked");
        assertThat(press.apply("U1")).contains("Thank you");
        assertThat(company.get(Company.ADMIN, "/api/v1/inbox").findValuesAsText("id"))
                .contains(idOf(event));

        AnswerStore answers = company.server.getBean(AnswerStore.class);
        ScriptedSlack.Call update = SLACK.after(() -> answers.withdraw(
                answers.transcript(idOf(event), Scope.EVERYTHING).orElseThrow()));
        assertThat(update.method() + update.all())
                .contains("chat.update", "withdrawn")
                .doesNotContain(Samples.LAPTOP);
    }

    @Test
    void aQuestionThatCannotBeAskedIsToldWhy() {
        assertThat(ask("D1", "U1", "Why? ".repeat(500)).all()).contains("too long");
        assertThat(ask("C1", "U1", "").all()).contains("Write a question");
    }

    @Test
    void theSocketIsOpenedAgainWhenSlackClosesIt() {
        ask("D1", "U1", "When are laptops replaced?");
        WebSocket old = SLACK.sockets.get(0);
        old.send("{\"type\": \"disconnect\", \"reason\": \"refresh_requested\"}");
        old.close();
        await().until(() -> !SLACK.sockets.contains(old));
        assertThat(ask("D1", "U1", "When are laptops replaced?").all()).contains(Samples.LAPTOP);
        assertThat(company.health("slackSocket").get("socket").asText()).isEqualTo("connected");
    }

    @Test
    void doctorNamesAScopeThatIsLacking() {
        assertThat(Command.run("doctor", company.flags()).out())
                .containsPattern("ok +slack +the bot plumbline of Example");
        SLACK.scopes = SLACK.scopes.replace("users:read.email,", "");
        assertThat(Command.run("doctor", company.flags()).out()).containsPattern("FIX +slack .*users:read.email");
    }

    @Test
    void markdownBecomesSlacksMarkupInSectionsThatFit() {
        assertThat(
                        Mrkdwn.sections(
                                "# Steps\n\n3. **Open** [it](https://example.org/?a=1&b=2)\n4. See [all](!channel) <!here> &lt;@U1>\n\n| A | B |\n|--|--|\n| 1 | 2 |"))
                .containsExactly(
                        "*Steps*\n\n3. *Open* <https://example.org/?a=1&amp;b=2|it>\n4. See all &lt;!here&gt; &lt;@U1&gt;\n\n*A*  |  *B*\n1  |  2");
        assertThat(Mrkdwn.sections("```\n" + "a < b\n".repeat(900) + "```\n\n" + "&".repeat(1000)))
                .satisfies(sections -> assertThat(String.join("", sections))
                        .matches(whole -> StringUtils.countMatches(whole, "a &lt; b") == 900)
                        .endsWith("&amp;".repeat(1000)))
                .allMatch(each -> each.length() <= 3000 && each.matches("(?s)```.*```|(&amp;)+"));
        assertThat(Mrkdwn.read("<@UBOT> is R&amp;D in <#C1|lab> or <https://example.org>?", "UBOT"))
                .isEqualTo("is R&D in #lab or https://example.org?");
    }
}
