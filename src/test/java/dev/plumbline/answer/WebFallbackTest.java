package dev.plumbline.answer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import dev.plumbline.text.Passage;
import dev.plumbline.websearch.WebSearch;
import dev.plumbline.websearch.WebSettings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.mock.env.MockEnvironment;

class WebFallbackTest extends ServiceTest {
    private static final String QUESTION = "Who won the 2018 World Cup?";
    private static final String FRANCE = "France won the 2018 World Cup.";

    private static String results(String... urlsAndContents) {
        return Json.write(Map.of(
                "results",
                IntStream.range(0, urlsAndContents.length / 2)
                        .mapToObj(i -> Map.of(
                                "url",
                                urlsAndContents[2 * i],
                                "title",
                                "Page",
                                "content",
                                urlsAndContents[2 * i + 1],
                                "score",
                                0.9))
                        .toList()));
    }

    private static void webSays(int status, String body) {
        WEB_REPLY.set(new ScriptedLlm.Response(status, body, Map.of()));
    }

    @Test
    void aQuestionOutsideTheCorpusGoesStraightToTheWebAndSaysSo() {
        webSays(
                200,
                results(
                        "https://example.org.other.test/a",
                        "Peru won the 2018 World Cup.",
                        "https://news.example.org/cup",
                        FRANCE));
        LLM.says("writer", FRANCE + " The prize was a boat.");
        JsonNode answer = API.ask(QUESTION);

        assertThat(Api.steps(answer))
                .startsWith(
                        "admit", "plan", "retrieve", "grade", "rewrite", "web-search", "grade", "generate", "check");
        assertThat(answer.get("answer").asText())
                .startsWith(FRANCE + " [1]")
                .contains("comes from the web")
                .doesNotContain("boat");
        assertThat(answer.get("fromWeb").asBoolean()).isTrue();
        assertThat(answer.get("citations").findValuesAsText("source")).containsExactly("https://news.example.org/cup");
        assertThat(LLM.calls("writer").get(0).prompt()).doesNotContain("Peru");
        assertThat(WEB_REQUESTS)
                .singleElement()
                .asString()
                .startsWith("Bearer tvly-test")
                .contains("\"include_domains\":[\"example.org\"]");
        assertThat(API.audit(answer).at("/check/verdict").asText()).isEqualTo("PASS");
    }

    @Test
    void junkAfterSpentRewritesEndsInAnOrdinaryNotFound() {
        webSays(200, results("https://example.org/junk", "Buy cheap sunglasses today."));
        LLM.says("writer", ScriptedLlm.search("dogs and cats"));
        JsonNode answer = API.ask("Is there a pet allowance?");

        assertThat(answer.get("status").asText()).isEqualTo("not_found");
        assertThat(answer.at("/usage/rewrites").asInt()).isEqualTo(1);
        assertThat(answer.get("fromWeb").asBoolean()).isFalse();
        assertThat(WEB_REQUESTS).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"432, no quota left", "401, refused the API key", "500, is failing"})
    void aFailedSearchShowsInTheTrace(int status, String words) {
        webSays(status, "{\"detail\": {\"error\": \"no\"}}");
        JsonNode answer = API.ask(QUESTION);
        assertThat(answer.get("status").asText()).isEqualTo("off_topic");
        assertThat(answer.get("trace").findValuesAsText("error"))
                .singleElement()
                .asString()
                .contains(words);
    }

    @Test
    void aQuestionConfinedToTagsStaysOffTheWeb() {
        JsonNode answer = API.ask(Map.of("question", QUESTION, "tags", List.of("people")));

        assertThat(Api.steps(answer)).endsWith("decline").doesNotContain("web-search");
        assertThat(WEB_REQUESTS).isEmpty();
    }

    @Test
    void searxngGetsNoCommandsAndTheDailyCapHolds() {
        JdbcClient jdbc = SERVER.getBean(JdbcClient.class);
        jdbc.sql("DELETE FROM web_searches").update();
        List<String> queries = new CopyOnWriteArrayList<>();
        try (LoopbackServer searxng = new LoopbackServer(exchange -> {
            queries.add(exchange.getRequestURI().getQuery());
            LoopbackServer.send(
                    exchange,
                    200,
                    (queries.size() == 1
                                    ? results("https://example.org/cup", FRANCE)
                                    : "{\"results\": [], \"unresponsive_engines\": [[\"a\", \"timeout\"]]}")
                            .getBytes(UTF_8));
        })) {
            WebSearch web = new WebSearch(
                    new WebSettings(WebSettings.Engine.SEARXNG, searxng.url(), null, 2, List.of(), 5),
                    jdbc,
                    new MockEnvironment(),
                    Samples.HTTP);
            assertThat(web.search("!!g :de cup")).extracting(Passage::text).containsExactly(FRANCE);
            assertThatThrownBy(() -> web.search("cup")).hasMessageContaining("none of its engines");
            assertThatThrownBy(() -> web.search("cup")).hasMessageContaining("daily cap of 2");
            assertThat(queries).hasSize(2).startsWith("format=json&q=g+de+cup");
        }
    }

    @Test
    void tavilysExcerptsStaySeparatePassages() {
        webSays(200, results("https://example.org/cup", "The final was in Moscow. [...] " + FRANCE));
        assertThat(SERVER.getBean(WebSearch.class).search(QUESTION))
                .extracting(Passage::text)
                .containsExactly("The final was in Moscow.", FRANCE);
    }
}
