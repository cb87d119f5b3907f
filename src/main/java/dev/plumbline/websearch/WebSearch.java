package dev.plumbline.websearch;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Sentences;
import dev.plumbline.text.Words;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Turns web results into passages, within the daily cap and the list of domains. */
@Component
public class WebSearch {
    private static final int PASSAGE_WORDS = 130;
    private static final int PASSAGES_A_RESULT = 3;

    private final WebSettings settings;
    private final JdbcClient jdbc;
    private final @Nullable SearchEngine engine;

    public WebSearch(WebSettings settings, JdbcClient jdbc, Environment environment, OutsideHttp http) {
        this.settings = settings;
        this.jdbc = jdbc;
        this.engine =
                settings.provider() == WebSettings.Engine.NONE ? null : new SearchEngine(settings, environment, http);
        if (engine == null && !environment.getProperty("TAVILY_API_KEY", "").isBlank()) {
            LoggerFactory.getLogger(WebSearch.class)
                    .info("TAVILY_API_KEY is set but unused. Start with --plumbline.web.provider=tavily to use it.");
        }
    }

    public boolean isEnabled() {
        return engine != null;
    }

    /** Each passage's source is its URL. An outage, or a spent cap or quota, is thrown. */
    public List<Passage> search(String question) {
        boolean allowed = settings.dailyCap() > 0
                && jdbc.sql(
                                        "INSERT INTO web_searches (day, count) VALUES (?, 1) ON CONFLICT (day) DO UPDATE SET count = web_searches.count + 1 WHERE web_searches.count < ?")
                                .params(LocalDate.now(ZoneOffset.UTC).toString(), settings.dailyCap())
                                .update()
                        == 1;
        if (!allowed) {
            throw new Problem(
                    Problem.Kind.UNAVAILABLE,
                    "the daily cap of " + settings.dailyCap() + " web searches is spent (plumbline.web.daily-cap)");
        }
        return requireNonNull(engine).search(question).stream()
                .filter(result -> isAllowed(result.path("url").asText()))
                .limit(settings.results())
                .flatMap(result -> passages(result).stream().limit(PASSAGES_A_RESULT))
                .toList();
    }

    /** The service's own filter is not relied on, and SearXNG has none. */
    private boolean isAllowed(String url) {
        Matcher address = Pattern.compile("(?i)https?://([\\w.-]+)(?::\\d+)?(?:[/?#]\\S*)?")
                .matcher(url);
        return address.matches()
                && (settings.domains().isEmpty()
                        || settings.domains().stream()
                                .anyMatch(domain -> ("." + address.group(1))
                                        .toLowerCase(Locale.ROOT)
                                        .endsWith("." + domain.strip().toLowerCase(Locale.ROOT))));
    }

    private static List<Passage> passages(JsonNode result) {
        // Tavily joins excerpts from far apart in a page with this mark. Read as one text, they could seem to say more.
        return Stream.of(result.path("content").asText("").split("\\s\\[\\.\\.\\.]\\s"))
                .flatMap(excerpt -> cut(excerpt).stream())
                .map(text -> new Passage(
                        result.get("url").asText(),
                        Markup.oneLine(result.path("title").asText("")),
                        null,
                        text))
                .toList();
    }

    private static List<String> cut(String excerpt) {
        List<String> texts = new ArrayList<>();
        for (String sentence : Sentences.of(Markup.oneLine(excerpt))) {
            if (texts.isEmpty() || Words.count(texts.get(texts.size() - 1)) + Words.count(sentence) > PASSAGE_WORDS) {
                texts.add(sentence);
            } else {
                texts.set(texts.size() - 1, texts.get(texts.size() - 1) + " " + sentence);
            }
        }
        return texts;
    }
}
