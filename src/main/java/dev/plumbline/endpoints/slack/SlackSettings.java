package dev.plumbline.endpoints.slack;

import dev.plumbline.access.Groups;
import dev.plumbline.base.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The [Slack bot](slack.md).
 *
 * @param appToken The token that starts with {@code xapp-}.
 * @param botToken The token that starts with {@code xoxb-}.
 * @param groups The groups that every member of the workspace is in.
 * @param channels The groups that everyone in a channel is in, as in {@code slack.channels.C0123456789.groups=hr}.
 * @param url The address of Slack's API.
 */
@ConfigurationProperties(prefix = "plumbline.slack", ignoreUnknownFields = false)
public record SlackSettings(
        @DefaultValue("") String appToken,
        @DefaultValue("") String botToken,
        @DefaultValue List<String> groups,
        @DefaultValue Map<String, Channel> channels,
        @DefaultValue("https://slack.com/api") String url) {

    /** The groups that everyone in the channel is in. */
    public record Channel(@DefaultValue List<String> groups) {}

    public SlackSettings {
        appToken = appToken.strip();
        botToken = botToken.strip();
        groups = Groups.rejoin(groups);
        if (!(appToken + botToken).isEmpty()
                && !(appToken.matches("xapp-\\p{Graph}+") && botToken.matches("xoxb-\\p{Graph}+"))) {
            throw Problem.setup(
                    "Slack needs plumbline.slack.app-token, which starts with xapp-, and .bot-token, which starts with xoxb-.");
        }
        channels.keySet().stream()
                .filter(id -> !id.matches("(?i)[CG](?=.*\\d)[A-Z\\d]+"))
                .findFirst()
                .ifPresent(name -> {
                    throw Problem.setup("plumbline.slack.channels." + name
                            + " must be named by the channel's id, such as C0123456789, which its details show.");
                });
    }

    public boolean isOn() {
        return !appToken.isEmpty();
    }

    /** Empty for a channel that the settings do not name. A variable's name has lost its letter case. */
    Optional<List<String>> groupsOf(String channel) {
        return channels.entrySet().stream()
                .filter(each -> each.getKey().equalsIgnoreCase(channel))
                .findFirst()
                .map(each -> Groups.rejoin(each.getValue().groups()));
    }

    @Override
    public String toString() {
        return "SlackSettings";
    }
}
