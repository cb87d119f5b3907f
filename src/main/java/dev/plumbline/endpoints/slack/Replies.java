package dev.plumbline.endpoints.slack;

import dev.plumbline.access.OidcSettings;
import dev.plumbline.answer.Answer;
import dev.plumbline.base.Json;
import dev.plumbline.documents.DocumentPaths;
import dev.plumbline.text.Markup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Posts the bot's messages. None is parsed for names or links, and none is unfurled. */
@Component
class Replies {
    static final String HELPFUL = "helpful";
    static final String UNHELPFUL = "unhelpful";

    /** Slack takes 50 blocks in a message. */
    private static final int MOST_SECTIONS = 45;

    private final SlackApi slack;
    private final OidcSettings oidc;

    Replies(SlackApi slack, OidcSettings oidc) {
        this.slack = slack;
        this.oidc = oidc;
    }

    /** Returns the id of the new message. */
    String answer(Message to, Answer answer) {
        List<String> sections = Mrkdwn.sections(answer.answer());
        List<Object> blocks = new ArrayList<>();
        sections.stream().limit(MOST_SECTIONS).forEach(section -> blocks.add(section(section)));
        List<String> notes =
                new ArrayList<>(answer.citations().stream().map(this::source).toList());
        if (sections.size() > MOST_SECTIONS) {
            notes.add(0, "The answer was too long for Slack, and is cut off.");
        }
        if (answer.verified() != null) {
            notes.add(
                    0,
                    "Verified by "
                            + Mrkdwn.escape(
                                    StringUtils.defaultIfEmpty(answer.verified().by(), "an owner")));
        }
        Mrkdwn.packed(notes.stream()).stream()
                .limit(4)
                .forEach(text -> blocks.add(Map.of("type", "context", "elements", List.of(verbatim(text)))));
        blocks.add(Map.of(
                "type",
                "actions",
                "elements",
                List.of(
                        button(HELPFUL, "👍", "Helpful", answer.id()),
                        button(UNHELPFUL, "👎", "Not helpful", answer.id()))));
        return post(to, sections.isEmpty() ? "" : sections.get(0), blocks);
    }

    /** In a channel only the asker sees it. */
    void tell(Message to, String text) {
        String escaped = Mrkdwn.escape(StringUtils.abbreviate(text, 500));
        if (to.isDirect()) {
            post(to, escaped, List.of(section(escaped)));
        } else {
            whisper(to.channel(), to.thread().equals(to.ts()) ? null : to.thread(), to.user(), escaped);
        }
    }

    /** Such a message shows in a thread only once that has a reply. */
    void whisper(String channel, @Nullable String thread, String user, String escaped) {
        slack.call(client -> client.chatPostEphemeral(request -> request.channel(channel)
                .threadTs(thread)
                .user(user)
                .text(escaped)
                .parse("none")));
    }

    void withdraw(MessageStore.Posted posted) {
        String notice = "This answer is withdrawn: a second check found that its sources do not support it.";
        slack.call(client -> client.chatUpdate(request -> request.channel(posted.channel())
                .ts(posted.reply())
                .text(notice)
                .blocksAsString(Json.write(List.of(section(notice))))));
    }

    private String post(Message to, String notification, List<Object> blocks) {
        return slack.call(client -> client.chatPostMessage(request -> request.channel(to.channel())
                        .threadTs(to.thread())
                        .text(notification)
                        .blocksAsString(Json.write(blocks))
                        .parse("none")
                        .linkNames(false)
                        .unfurlLinks(false)
                        .unfurlMedia(false)))
                .getTs();
    }

    private String source(Answer.Citation cited) {
        String url = cited.url() != null
                ? cited.url()
                : oidc.url().isEmpty() ? "" : oidc.urlOr("") + "/api/v1/files" + DocumentPaths.address(cited.source());
        return "[" + cited.n() + "] "
                + Mrkdwn.link(
                        url,
                        Mrkdwn.escape(StringUtils.abbreviate(
                                Markup.oneLine(cited.source() + (cited.page() == null ? "" : ", p. " + cited.page())),
                                200)));
    }

    private static Object section(String text) {
        return Map.of("type", "section", "text", verbatim(text));
    }

    /** Unless it is verbatim, Slack turns a plain @here into a mention. */
    private static Object verbatim(String text) {
        return Map.of("type", "mrkdwn", "text", text, "verbatim", true);
    }

    private static Object button(String action, String label, String spoken, String answerId) {
        return Map.of(
                "type",
                "button",
                "action_id",
                action,
                "value",
                answerId,
                "accessibility_label",
                spoken,
                "text",
                Map.of("type", "plain_text", "text", label));
    }
}
