package dev.plumbline.endpoints.slack;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import com.slack.api.Slack;
import com.slack.api.SlackConfig;
import com.slack.api.methods.MethodsClient;
import com.slack.api.methods.SlackApiException;
import com.slack.api.methods.SlackApiTextResponse;
import com.slack.api.methods.response.auth.AuthTestResponse;
import com.slack.api.socket_mode.SocketModeClient;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Proxies;
import dev.plumbline.base.Retries;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Slack's Web API, through Slack's own client. A call waits when it is throttled, and throws a problem if it is refused. */
@Component
public class SlackApi implements AutoCloseable {
    private static final List<String> SCOPES = List.of(
            "app_mentions:read",
            "chat:write",
            "im:history",
            "users:read",
            "users:read.email",
            "channels:read",
            "groups:read");

    interface Call<T extends SlackApiTextResponse> {
        T make(MethodsClient slack) throws IOException, SlackApiException;
    }

    /** The same call may work later. */
    static final class Outage extends Problem {
        private static final long serialVersionUID = 1L;

        Outage(String detail) {
            super(Problem.Kind.UNAVAILABLE, detail);
        }
    }

    private final SlackSettings settings;
    private final Supplier<Slack> slack;
    private final Supplier<AuthTestResponse> self =
            Suppliers.memoize(() -> call(client -> client.authTest(request -> request)));

    public SlackApi(SlackSettings settings, Proxies proxies) {
        this.settings = settings;
        this.slack = Suppliers.memoize(() -> {
            SlackConfig config = new SlackConfig();
            config.setMethodsEndpointUrlPrefix(settings.url().replaceFirst("/*$", "/"));
            config.setStatsEnabled(false);
            config.setProxyUrl(proxies.addressFor(URI.create(settings.url())));
            return Slack.getInstance(config);
        });
    }

    /** The bot's own user and workspace. */
    AuthTestResponse self() {
        return self.get();
    }

    SocketModeClient socket() throws IOException {
        return slack.get().socketMode(settings.appToken(), SocketModeClient.Backend.JavaWebSocket);
    }

    <T extends SlackApiTextResponse> T call(Call<T> call) {
        return Retries.of(4, Duration.ofMinutes(1))
                .call(problem -> problem.retryAfter().isPresent(), () -> {
                    try {
                        T reply = call.make(slack.get().methods(settings.botToken()));
                        if (reply.isOk()) {
                            return reply;
                        }
                        String why = "Slack refused a call: " + reply.getError()
                                + (reply.getNeeded() == null
                                        ? "."
                                        : ". The app needs the scope " + reply.getNeeded() + ".");
                        throw String.valueOf(reply.getError())
                                        .matches(
                                                "internal_error|fatal_error|service_unavailable|request_timeout|ratelimited")
                                ? new Outage(why)
                                : Problem.setup(why);
                    } catch (SlackApiException failure) {
                        Problem problem = new Outage(
                                "Slack answered HTTP " + failure.getResponse().code() + ".");
                        Retries.retryAfter(
                                        requireNonNullElse(failure.getResponse().header("Retry-After"), ""))
                                .ifPresent(problem::retryAfter);
                        throw problem;
                    } catch (IOException failure) {
                        throw new Outage("Slack cannot be reached: " + Problem.rootMessage(failure) + ".");
                    }
                });
    }

    /** For {@code doctor}. Throws what is wrong with either token. */
    public String prove() {
        List<String> granted = self().getHttpResponseHeaders().getOrDefault("x-oauth-scopes", List.of()).stream()
                .flatMap(header -> Stream.of(header.split(", *", -1)))
                .toList();
        List<String> lacking =
                SCOPES.stream().filter(scope -> !granted.contains(scope)).toList();
        if (!lacking.isEmpty()) {
            throw Problem.setup("The Slack app lacks the scopes " + String.join(", ", lacking)
                    + ". Add them, and install it again.");
        }
        call(client -> client.appsConnectionsOpen(request -> request.token(settings.appToken())));
        return "the bot " + self().getUser() + " of " + self().getTeam() + " has its scopes, and can open a socket";
    }

    @Override
    public void close() throws Exception {
        if (settings.isOn()) {
            slack.get().close();
        }
    }
}
