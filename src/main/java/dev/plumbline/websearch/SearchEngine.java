package dev.plumbline.websearch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Markup;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;

/** Speaks to Tavily or SearXNG. LangChain4j's clients hide the status, which tells a spent quota from an outage. */
final class SearchEngine {
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final int LONGEST_QUERY = 400;

    private final WebSettings settings;
    private final boolean tavily;
    private final String address;
    private final String key;
    private final OutsideHttp http;

    SearchEngine(WebSettings settings, Environment environment, OutsideHttp http) {
        this.settings = settings;
        this.tavily = settings.provider() == WebSettings.Engine.TAVILY;
        this.address = requireNonNullElse(settings.url(), tavily ? "https://api.tavily.com" : "")
                        .replaceFirst("(/search)?/*$", "")
                + "/search";
        this.key = requireNonNullElse(settings.apiKey(), tavily ? environment.getProperty("TAVILY_API_KEY", "") : "")
                .strip();
        if (!address.matches("https?://[\\w.\\[\\]:-]+(/[\\w./~-]*)")) {
            throw Problem.setup(
                    "plumbline.web.url must be the search service's address, such as http://127.0.0.1:8888.");
        }
        if (tavily && !key.matches("\\p{Graph}+")) {
            throw Problem.setup("Tavily needs a key. Set TAVILY_API_KEY, or plumbline.web.api-key.");
        }
        this.http = http;
        LoggerFactory.getLogger(SearchEngine.class)
                .info("Questions that the documents do not answer are sent to {}", address);
    }

    String name() {
        return tavily ? "Tavily" : "SearXNG";
    }

    /** Returns the results as both services give them, with url, title and content. */
    List<JsonNode> search(String question) {
        String query = Markup.oneLine(question).replaceFirst("^(.{" + LONGEST_QUERY + "}).+", "$1");
        HttpUriRequestBase request = tavily
                ? OutsideHttp.post(
                        address,
                        Map.of("Authorization", "Bearer " + key),
                        Json.bytes(Json.object(
                                "query",
                                query,
                                "search_depth",
                                "basic",
                                "max_results",
                                settings.results(),
                                "include_domains",
                                settings.domains().isEmpty() ? null : settings.domains())),
                        "application/json")
                // To SearXNG a word that starts with one of these signs is a command.
                : new HttpGet(URI.create(address + "?format=json&q="
                        + URLEncoder.encode(query.replaceAll("(?<!\\S)[!:<]+", ""), UTF_8)));
        JsonNode reply = send(request);
        if (!reply.path("results").isArray()) {
            throw failure("sent a reply with no results in it");
        }
        if (reply.get("results").isEmpty()
                && !reply.path("unresponsive_engines").isEmpty()) {
            throw failure("could reach none of its engines");
        }
        return reply.get("results").valueStream().toList();
    }

    private JsonNode send(HttpUriRequestBase request) {
        try {
            OutsideHttp.Reply response = http.send(request, TIMEOUT);
            int status = response.status();
            if (status != 200) {
                String why = switch (status) {
                    case 401 -> "refused the API key";
                    case 403 ->
                        tavily
                                ? "refused the request"
                                : "refused the request; add json to search.formats in its settings";
                    case 429 -> "is rate-limited";
                    case 432, 433 -> "has no quota left";
                    default -> "is failing";
                };
                throw failure(why + " (HTTP " + status + ")");
            }
            return Json.MAPPER.readTree(response.body());
        } catch (JsonProcessingException e) {
            throw failure("sent a reply that is not JSON");
        } catch (IOException | TimeoutException e) {
            throw failure("cannot be reached (" + Problem.rootMessage(e) + ")");
        }
    }

    private Problem failure(String why) {
        return new Problem(Problem.Kind.UNAVAILABLE, name() + " " + why);
    }
}
