package dev.plumbline.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.base.Fields;
import dev.plumbline.endpoints.routes.RouteEndpoint;
import dev.plumbline.testing.RandomDocuments.Labels;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;

/** Documents change at random while random callers use every endpoint. No reply may hold a word from outside its caller's scope. */
public final class ScopeProperty {
    private static final int ROUNDS = 18;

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
    private final RandomDocuments documents;
    private final List<Someone> people;
    private final Someone reviewer;
    private final Map<String, Labels> words;

    private final Map<Someone, List<Map<String, Object>>> asked = new HashMap<>();
    private final AtomicInteger shown = new AtomicInteger();
    private final AtomicInteger kept = new AtomicInteger();

    private ScopeProperty(Company company, RandomDocuments documents, long seed) {
        this.company = company;
        this.seed = seed;
        this.documents = documents;
        this.words = documents.words;
        this.reviewer = new Someone(company.token("reviewer-c", "reviewers", "c"), null, List.of("c"));
        this.people = List.of(
                new Someone(company.token("no-group"), null, List.of()),
                new Someone(company.token("in-a", "A"), null, List.of("a")),
                new Someone(company.token("in-b-c", "b", "c"), null, List.of("b", "c")),
                new Someone(Company.BOT, "x", List.of("b")),
                reviewer);
    }

    /** Each line is a setting under plumbline. */
    public static void check(String settings, long seed) throws Exception {
        try (RandomDocuments documents = new RandomDocuments(new Random(seed));
                Company company = new Company(RandomDocuments.SETTINGS + documents.wiki.url() + "\n" + settings)) {
            documents.fill(company);
            new ScopeProperty(company, documents, seed).run();
        }
    }

    private void run() throws Exception {
        for (int round = 1; round <= ROUNDS; round++) {
            Map<String, Labels> before = Map.copyOf(words);
            RandomDocuments.Change change = documents.next();
            CompletableFuture<Void> changing =
                    CompletableFuture.runAsync(() -> change.run(() -> people.forEach(this::searchAndOpenAll)));
            useEveryEndpoint(before);
            changing.get();
            useEveryEndpoint(words);
            people.forEach(this::readOldAnswers);
            people.forEach(this::findsWhatIsWithinScope);
            if (round % (ROUNDS / 2) == 0) {
                evaluate(any(people.subList(0, 3)));
            }
        }
        assertThat(List.of(shown.get(), kept.get()))
                .as("words that were shown, and that had to be kept back")
                .allMatch(count -> count > 100);
    }

    private <T> T any(Collection<T> choices) {
        return documents.any(choices);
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
    private void useEveryEndpoint(Map<String, Labels> before) throws Exception {
        Someone who = any(people);
        String token = who.token();
        Map<String, Object> request = Map.of(
                "question", question(), "id", UUID.randomUUID().toString(), "conversationId", "property-" + seed);
        Map<String, Object> claim = Map.of("answer", "The password of the project is swordfish.", "useDocuments", true);
        asked.computeIfAbsent(who, first -> new ArrayList<>()).add(request);
        String file = any(documents.paths.values());
        Stream.of(
                        company.api
                                .ok(company.as(token, "POST", "/api/v1/ask", request))
                                .toString(),
                        company.as(token, "GET", "/api/v1/files/" + file, "")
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
        assertWithinScope(
                ROUTE, before, company.server.getBean(RouteEndpoint.class).ask(exchange));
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
            assertWithinScope(
                    who,
                    words,
                    company.as(who.token(), "GET", "/actuator/health", "").body());
            words.keySet().stream()
                    .filter(word -> !who.mayRead(words.get(word)))
                    .forEach(word -> assertThat(company.get(who.token(), "/api/v1/answers?q=" + word)
                                    .get("answers"))
                            .as("a search of the answers for " + word)
                            .isEmpty());
        }
    }

    private String searchAndOpenAll(Someone who) {
        String found = company.search(who.token(), "password");
        assertWithinScope(who, words, found);
        documents
                .paths
                .values()
                .forEach(path -> assertWithinScope(
                        who,
                        words,
                        company.as(who.token(), "GET", "/api/v1/files/" + path, "")
                                .body()
                                .replace(path, "")));
        return found;
    }

    private void findsWhatIsWithinScope(Someone who) {
        assertThat(Fields.tree(searchAndOpenAll(who)).findValuesAsText("source"))
                .as("seed " + seed)
                .containsAll(documents.paths.keySet().stream()
                        .filter(name -> who.mayRead(words.get(name)))
                        .map(documents.paths::get)
                        .toList());
    }

    private void evaluate(Someone who) throws IOException {
        Path folder = Samples.folder();
        Samples.write(
                folder.resolve("questions.csv"),
                words.keySet().stream()
                        .map(word -> "What is the password of the " + word.replaceFirst("th$", "sh") + " project?")
                        .collect(joining("\n", "question\n", "")));
        Command run = Command.run(
                        "eval",
                        folder.resolve("questions.csv"),
                        "--out",
                        folder.resolve("report"),
                        company.flags(),
                        who.groups().stream().map(group -> "--group=" + group).toList())
                .exited(0);
        assertWithinScope(who, words, run.out() + Samples.allText(folder.resolve("report")));
    }

    private void assertWithinScope(Someone who, Map<String, Labels> before, String reply) {
        words.forEach((word, labels) -> {
            if (who.mayRead(labels) || who.mayRead(before.getOrDefault(word, labels))) {
                shown.addAndGet(reply.contains(word) ? 1 : 0);
            } else {
                kept.incrementAndGet();
                assertThat(reply)
                        .as("seed %d: a caller in %s, and %s", seed, who.groups(), labels)
                        .doesNotContain(word);
            }
        });
    }
}
