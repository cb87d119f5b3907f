package dev.plumbline.documents.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.documents.connectors.ScriptedTenant.File;
import dev.plumbline.documents.connectors.ScriptedTenant.Kind;
import dev.plumbline.documents.connectors.ScriptedTenant.Share;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.ScriptedSlack;
import dev.plumbline.testing.Topics;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders, shares, links and groups change at random. After each sync, what a person gets by any endpoint is what the source lets them open. */
@Tag("slow")
class RightsPropertyTest {
    private static final long SEED = Long.getLong("seed", 29);
    private static final int ROUNDS = 12;
    private static final Map<String, ScriptedTenant> TENANTS = Map.of(
            "sharepoint",
            new ScriptedSharePoint(),
            "drive",
            new ScriptedDrive(),
            "cloud",
            new ScriptedWiki(true),
            "datacenter",
            new ScriptedWiki(false));
    private static final ScriptedSlack SLACK = new ScriptedSlack();
    private static Company company;

    private final Random random = new Random(SEED);

    /** Each file has a word of its own, which stays hidden once it is deleted. */
    private final Map<String, String> words = new TreeMap<>();

    private String name;
    private ScriptedTenant tenant;
    private int shown;
    private int hidden;

    @BeforeAll
    static void start() {
        IntStream.range(0, ScriptedTenant.PEOPLE)
                .forEach(person -> SLACK.addUser("U" + person, ScriptedTenant.email(person)));
        company = new Company("http.rate=1000000\n" + SLACK.settings()
                + TENANTS.entrySet().stream()
                        .map(each -> each.getValue().settings(each.getKey()))
                        .collect(joining()));
    }

    @AfterAll
    static void stop() throws Exception {
        company.close();
        SLACK.close();
        TENANTS.values().forEach(ScriptedTenant::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {"sharepoint", "drive", "cloud", "datacenter"})
    void peopleGetWhatTheSourceLetsThemOpenAndNothingElse(String source) throws Exception {
        name = source;
        tenant = TENANTS.get(source);
        company.sync(name);
        IntStream.range(0, 12).forEach(i -> add());
        for (int round = 0; round < ROUNDS; round++) {
            IntStream.range(0, 4).forEach(i -> change());
            assertThat(company.sync(name).get("error").textValue()).isNull();
            IntStream.range(0, ScriptedTenant.PEOPLE).forEach(this::opensExactlyTheirFiles);
            usesEveryEndpoint(random.nextInt(ScriptedTenant.PEOPLE));
        }
        assertThat(List.of(shown, hidden))
                .as("files that were open, and closed")
                .allMatch(count -> count > 20);
        List.copyOf(tenant.files.keySet()).stream()
                .filter(id -> !id.equals(ScriptedTenant.ROOT))
                .forEach(tenant::delete);
        company.sync(name);
    }

    @Test
    void aPageThatLeavesTheListingClosesThoughADownloadEndsTheSync() {
        try (ScriptedWiki wiki = new ScriptedWiki(true);
                Company own = new Company(wiki.settings("wiki"))) {
            wiki.write("gone", ScriptedTenant.ROOT, "The safe opens at nine.");
            wiki.write("kept", ScriptedTenant.ROOT, "The canteen opens at noon.");
            own.sync("wiki");
            String reader = ScriptedTenant.tokenOf(own, 0);
            assertThat(own.search(reader, "opens")).contains("safe", "canteen");

            wiki.delete("gone");
            IntStream.range(0, 5).forEach(n -> wiki.write("new" + n, ScriptedTenant.ROOT, "The gym opens at six."));
            wiki.faults.put(".*(cql=id|expand=version(&|$)).*", 401); // the downloads, and the probe after them

            assertThat(own.sync("wiki").get("state").asText()).isEqualTo("failed");
            assertThat(own.search(reader, "opens")).contains("canteen").doesNotContain("safe");
        }
    }

    private <T> T any(Collection<T> choices) {
        return List.copyOf(choices).get(random.nextInt(choices.size()));
    }

    private Optional<File> any(Predicate<File> wanted) {
        return Optional.of(tenant.files.values().stream().filter(wanted).toList())
                .filter(all -> !all.isEmpty())
                .map(this::any);
    }

    private void add() {
        String id = "f" + tenant.changes.size();
        File file = tenant.add(id, any(each -> each.isFolder).orElseThrow().id, random.nextInt(3) == 0);
        file.shares = random.nextBoolean() ? null : shares();
        if (!file.isFolder) {
            words.put(
                    id,
                    "zq" + name.substring(0, 2)
                            + random.ints(7, 'a', 'z')
                                    .mapToObj(Character::toString)
                                    .collect(joining()) + "th");
            file.text = "The password of the " + words.get(id) + " project is swordfish.";
        }
    }

    private List<Share> shares() {
        return Stream.generate(() -> new Share(
                        random.nextBoolean() ? any(List.of(Kind.USER, Kind.GROUP)) : any(List.of(Kind.values())),
                        random.nextInt(ScriptedTenant.GROUPS)))
                .limit(1 + random.nextInt(3))
                .toList();
    }

    private void change() {
        Optional<File> file = any(each -> !each.id.equals(ScriptedTenant.ROOT));
        Set<Share> group = any(tenant.members.values());
        switch (random.nextInt(12)) {
            case 0 -> add();
            case 1, 2 ->
                file.ifPresent(each ->
                        tenant.change(each.id, changed -> changed.shares = random.nextInt(3) == 0 ? null : shares()));
            case 3 ->
                tenant.change(
                        ScriptedTenant.ROOT,
                        root -> root.shares = Stream.concat(shares().stream(), Stream.of(new Share(Kind.GROUP, 0)))
                                .toList());
            case 4, 5 ->
                group.add(new Share(
                        random.nextInt(3) == 0 ? Kind.GROUP : Kind.USER, random.nextInt(ScriptedTenant.GROUPS)));
            case 6 ->
                group.remove(new Share(any(List.of(Kind.USER, Kind.GROUP)), random.nextInt(ScriptedTenant.GROUPS)));
            case 7 ->
                file.ifPresent(each -> tenant.change(
                        each.id,
                        moved -> moved.parent = any(to ->
                                        to.isFolder && tenant.lineOf(to).noneMatch(each::equals))
                                .orElseThrow()
                                .id));
            case 8 -> file.ifPresent(each -> tenant.change(each.id, renamed -> renamed.name = "x" + renamed.name));
            case 9 ->
                any(each -> !each.isFolder)
                        .ifPresent(each -> tenant.change(each.id, edited -> {
                            edited.text += " It was changed.";
                            edited.version++;
                        }));
            case 10 -> file.filter(each -> random.nextBoolean()).ifPresent(each -> tenant.delete(each.id));
            default -> {
                tenant.throttled.set(1);
                tenant.token = tenant instanceof ScriptedWiki ? tenant.token : tenant.token + "+";
                tenant.oldestCursor = tenant.changes.size();
            }
        }
    }

    private Set<String> openTo(int person) {
        return words.keySet().stream()
                .filter(id -> tenant.files.containsKey(id) && tenant.mayOpen(person, tenant.files.get(id)))
                .map(words::get)
                .collect(toSet());
    }

    private Set<String> wordsIn(String reply) {
        return words.values().stream().filter(reply::contains).collect(toSet());
    }

    private void opensExactlyTheirFiles(int person) {
        String token = ScriptedTenant.tokenOf(company, person);
        StringBuilder opened = new StringBuilder();
        for (String path : company.get(Company.ADMIN, "/api/v1/documents").findValuesAsText("path")) {
            if (path.startsWith(name + "/") && path.contains(".txt")) {
                HttpResponse<String> file = company.as(token, "GET", "/api/v1/files/" + path, "");
                opened.append(file.body());
                JsonNode why = company.api.ok(company.as(
                        Company.ADMIN,
                        "POST",
                        "/api/v1/access",
                        Map.of(
                                "path",
                                path,
                                "email",
                                ScriptedTenant.email(person),
                                "guest",
                                !ScriptedTenant.isStaff(person))));
                assertThat(why.get("readable").asBoolean()).as(why.toString()).isEqualTo(file.statusCode() == 200);
            }
        }
        assertThat(List.of(wordsIn(opened.toString()), wordsIn(company.search(token, "password"))))
                .as("seed %d, person %d", SEED, person)
                .containsOnly(openTo(person));
        shown += openTo(person).size();
        hidden += words.size() - openTo(person).size();
    }

    /** The question misspells a word, so that a reply cannot have it as an echo. The conversation holds the earlier rounds' answers. */
    private void usesEveryEndpoint(int person) throws Exception {
        String token = ScriptedTenant.tokenOf(company, person);
        String question = "What is the password of the " + any(words.values()).replaceFirst("th$", "sh") + " project?";
        Map<String, Object> claim = Map.of("answer", "The password of the project is swordfish.", "useDocuments", true);
        List<Object> replies = new ArrayList<>(List.of(
                company.ask(token, Map.of("question", question, "conversationId", name)),
                company.api.ok(company.as(token, "POST", "/api/v1/check", claim)),
                company.api.ok(company.as(
                        token,
                        "POST",
                        "/v1/chat/completions",
                        Map.of("messages", List.of(Map.of("role", "user", "content", question))))),
                company.mcp(token, "ask", Map.of("question", question)).body(),
                company.get(token, "/api/v1/samples"),
                company.get(token, "/api/v1/conversations/" + name)));
        assertThat(wordsIn(company.mcp(token, "search", Map.of("query", "password", "limit", 100))
                        .body()))
                .isEqualTo(openTo(person));
        if (ScriptedTenant.isStaff(person)) {
            replies.add(SLACK.reply(SLACK.message("D1", "U" + person, question)).all());
        }
        assertThat(wordsIn(replies.toString()))
                .as("seed %d, person %d", SEED, person)
                .isSubsetOf(openTo(person));

        String key = UUID.randomUUID().toString();
        company.topics.ask(key, question.getBytes(UTF_8));
        assertThat(wordsIn(Topics.json(company.topics.awaitOne("answers", key)).toString()))
                .isEmpty();
    }
}
