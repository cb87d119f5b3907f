package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.doors.routes.RouteDoor;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;

/**
 * Random documents are added, replaced, regrouped and deleted while random callers use every door. Each path and each
 * version has a made-up word of its own, and no reply may hold a word from outside its caller's scope.
 */
public final class ScopeProperty {
    private static final int ROUNDS = 14;

    /** Its own statement of who may read what, apart from the product's. */
    private record Labels(List<String> tags, List<String> groups) {}

    private record Someone(String token, String tag, List<String> groups) {
        boolean mayRead(Labels labels) {
            return (tag == null || labels.tags().contains(tag))
                    && (labels.groups().isEmpty() || labels.groups().stream().anyMatch(groups::contains));
        }
    }

    private static final Someone KAFKA = new Someone(null, null, List.of("a"));
    private static final Someone ROUTE = new Someone(null, null, List.of("c"));

    private final Company company;
    private final long seed;
    private final Random random;
    private final List<Someone> people;
    private final Someone reviewer;

    /** By made-up word, the last labels of the path or version that has it. */
    private final Map<String, Labels> words = new LinkedHashMap<>();

    /** By the word of its path, the word of each present document's text. */
    private final Map<String, String> present = new TreeMap<>();

    private final Map<Someone, List<Map<String, Object>>> asked = new HashMap<>();
    private int shown;
    private int kept;

    private ScopeProperty(Company company, long seed) {
        this.company = company;
        this.seed = seed;
        this.random = new Random(seed);
        this.reviewer = new Someone(company.token("reviewer-c", "reviewers", "c"), null, List.of("c"));
        this.people = List.of(
                new Someone(company.token("no-group"), null, List.of()),
                new Someone(company.token("in-a", "A"), null, List.of("a")),
                new Someone(company.token("in-b-c", "b", "c"), null, List.of("b", "c")),
                new Someone(Company.BOT, "x", List.of("b")),
                reviewer);
    }

    public static void check(Company company, long seed) throws Exception {
        new ScopeProperty(company, seed).run();
    }

    private void run() throws Exception {
        IntStream.range(0, 5).forEach(i -> put(newWord()).run());
        for (int round = 0; round < ROUNDS; round++) {
            Map<String, Labels> before = Map.copyOf(words);
            CompletableFuture<Void> changing = CompletableFuture.runAsync(change());
            useEveryDoor(before);
            changing.get();
            useEveryDoor(words);
            people.forEach(this::readOldAnswers);
            people.forEach(this::findsWhatIsWithinScope);
        }
        present.keySet().forEach(name -> company.as(Company.ADMIN, "DELETE", "/api/v1/documents/" + name + ".md", ""));
        assertThat(List.of(shown, kept))
                .as("words that were shown, and that had to be kept back")
                .allMatch(count -> count > 100);
    }

    private <T> T any(Collection<T> choices) {
        return List.copyOf(choices).get(random.nextInt(choices.size()));
    }

    private String newWord() {
        return IntStream.range(0, 5)
                .mapToObj(i -> any(List.of("zo", "qui", "vra", "kle", "mu", "xa", "dro", "pli")))
                .collect(joining("", "", "th"));
    }

    private Labels newLabels() {
        return new Labels(
                any(List.of(List.of(), List.of("x"), List.of("x", "y"), List.of("y"))),
                any(List.of(List.of(), List.of("a"), List.of("b"), List.of("c"), List.of("a", "c"), List.of("d"))));
    }

    /** The model changes now, and the server when the result is run. */
    private Runnable put(String name) {
        String word = newWord();
        Labels labels = newLabels();
        present.put(name, word);
        words.put(name, labels);
        words.put(word, labels);
        return () -> company.put(
                name + ".md?tags=" + String.join(",", labels.tags()) + "&groups=" + String.join(",", labels.groups()),
                "# The " + word + " project\n\nThe password of the project is " + word + ".");
    }

    private Runnable change() {
        String name = any(present.keySet());
        String address = "/api/v1/documents/" + name + ".md";
        int kind = random.nextInt(8);
        if (kind < 4) {
            Labels labels = newLabels();
            words.put(name, labels);
            words.put(present.get(name), labels);
            return () -> company.api.ok(company.as(
                    Company.ADMIN, "PATCH", address, Map.of("tags", labels.tags(), "groups", labels.groups())));
        }
        if (kind == 4 && present.size() > 3) {
            present.remove(name);
            return () -> assertThat(
                            company.as(Company.ADMIN, "DELETE", address, "").statusCode())
                    .isEqualTo(204);
        }
        return put(kind == 5 ? newWord() : name);
    }

    /** A misspelt word, so that a reply cannot have the real one as an echo. */
    private String question() {
        String near = any(words.keySet()).replaceFirst("th$", "sh");
        return any(List.of(
                "What is the password of the project?",
                "What is the password of the " + near + " project?",
                near,
                "What about it?",
                "hello",
                "Summarize " + near,
                "Who painted the Night Watch?"));
    }

    /** While a change is under way, what was within the scope before it may still be shown. */
    private void useEveryDoor(Map<String, Labels> before) throws Exception {
        Someone who = any(people);
        String token = who.token();
        Map<String, Object> request = Map.of(
                "question", question(), "id", UUID.randomUUID().toString(), "conversationId", "property-" + seed);
        Map<String, Object> claim = Map.of("answer", "The password of the project is swordfish.", "useDocuments", true);
        asked.computeIfAbsent(who, first -> new ArrayList<>()).add(request);
        String file = any(present.keySet());
        Stream.of(
                        company.api
                                .ok(company.as(token, "POST", "/api/v1/ask", request))
                                .toString(),
                        company.as(token, "GET", "/api/v1/files/" + file + ".md", "")
                                .body()
                                .replace(file, ""),
                        company.api
                                .send(
                                        "POST",
                                        "/api/v1/ask",
                                        question().getBytes(UTF_8),
                                        "Authorization",
                                        "Bearer " + token,
                                        "Accept",
                                        "text/event-stream")
                                .body(),
                        company.api
                                .ok(company.as(token, "POST", "/api/v1/search", Map.of("query", question())))
                                .toString(),
                        company.api
                                .ok(company.as(token, "POST", "/api/v1/check", claim))
                                .toString(),
                        company.api
                                .ok(company.as(
                                        token,
                                        "POST",
                                        "/v1/chat/completions",
                                        Map.of("messages", List.of(Map.of("role", "user", "content", question())))))
                                .toString(),
                        company.get(token, "/api/v1/samples").toString(),
                        company.mcp(token, "ask", Map.of("question", question()))
                                .body(),
                        company.mcp(token, "search", Map.of("query", question()))
                                .body(),
                        company.mcp(token, "check", claim).body())
                .forEach(reply -> assertWithinScope(who, before, reply));

        String key = UUID.randomUUID().toString();
        company.topics.ask(key, question().getBytes(UTF_8));
        assertWithinScope(
                KAFKA,
                before,
                Topics.json(company.topics.awaitOne("answers", key)).toString());

        Exchange exchange = new org.apache.camel.support.DefaultExchange(company.server.getBean(CamelContext.class));
        exchange.setVariable("groups", "c");
        exchange.getMessage().setHeader("groups", "a,b,d");
        exchange.getMessage().setBody(question());
        assertWithinScope(ROUTE, before, company.server.getBean(RouteDoor.class).ask(exchange));
    }

    private void readOldAnswers(Someone who) {
        assertWithinScope(
                who,
                words,
                company.get(who.token(), "/api/v1/conversations/property-" + seed)
                        .toString());
        if (asked.containsKey(who)) {
            assertWithinScope(
                    who, words, company.ask(who.token(), any(asked.get(who))).toString());
        }
        if (who.equals(reviewer)) {
            Map<String, Object> anyones =
                    any(asked.get(any(people.stream().filter(asked::containsKey).toList())));
            company.api.ok(company.as(
                    who.token(),
                    "POST",
                    "/api/v1/answers/" + anyones.get("id") + "/feedback",
                    Map.of("hallucinated", false)));
            Stream.of(
                            "answers/" + anyones.get("id"),
                            "answers",
                            "labels",
                            "audit/queue",
                            "audit/gaps",
                            "audit/failures",
                            "audit/answers.csv",
                            "audit/questions.jsonl")
                    .map(path -> company.as(who.token(), "GET", "/api/v1/" + path, ""))
                    .forEach(reply -> {
                        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
                        assertWithinScope(who, words, reply.body());
                    });
            words.keySet().stream()
                    .filter(word -> !who.mayRead(words.get(word)))
                    .forEach(word -> assertThat(company.get(who.token(), "/api/v1/answers?q=" + word)
                                    .get("answers"))
                            .as("a search of the answers for " + word)
                            .isEmpty());
        }
    }

    private void findsWhatIsWithinScope(Someone who) {
        assertThat(company.api
                        .ok(company.as(
                                who.token(), "POST", "/api/v1/search", Map.of("query", "password", "limit", 100)))
                        .findValuesAsText("source"))
                .as("seed " + seed)
                .containsAll(present.keySet().stream()
                        .filter(name -> who.mayRead(words.get(name)))
                        .map(name -> name + ".md")
                        .toList());
    }

    private void assertWithinScope(Someone who, Map<String, Labels> before, String reply) {
        words.forEach((word, labels) -> {
            if (who.mayRead(labels) || who.mayRead(before.getOrDefault(word, labels))) {
                shown += reply.contains(word) ? 1 : 0;
            } else {
                kept++;
                assertThat(reply)
                        .as("seed %d: a caller in %s, and %s", seed, who.groups(), labels)
                        .doesNotContain(word);
            }
        });
    }
}
