package dev.plumbline.endpoints.http.guard;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.microsoft.playwright.Page;
import dev.plumbline.app.Server;
import dev.plumbline.base.Fields;
import dev.plumbline.endpoints.kafka.Cluster;
import dev.plumbline.testing.Api;
import dev.plumbline.testing.Chromium;
import dev.plumbline.testing.Company;
import dev.plumbline.testing.Postgres;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import dev.plumbline.testing.Topics;
import java.net.http.HttpResponse;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

/** People in Chromium and an agent on the official Python client, against a real issuer and two instances on PostgreSQL. */
@Tag("full")
class SignOnTest {
    private static final String BONUS = "How large is the yearly bonus?";
    private static Postgres postgres;
    private static Company company;
    private static Chromium chromium;

    @BeforeAll
    static void start() throws Exception {
        postgres = new Postgres();
        company = new Company("database.user=plumbline\ndatabase.url=" + postgres.url("postgres"));
        company.put("office.md?groups=office", "The yearly bonus is 900 euros.");
        company.put("sales.md?groups=sales", "The yearly bonus is 4000 euros.");
        chromium = new Chromium();
    }

    @AfterAll
    static void stop() throws Exception {
        chromium.close();
        company.close();
        postgres.close();
    }

    private static Page signIn(String name, long seconds, String... groups) {
        Page page = chromium.open(company.api.url());
        company.issuer.enqueueCallback(Company.claims(name, "plumbline", seconds, groups));
        page.navigate("/");
        page.getByText("Sign in with your company account").click();
        return page;
    }

    private static String answerTo(Page page, String question) {
        page.locator(".composer textarea").fill(question);
        page.keyboard().press("Enter");
        return page.locator(".log .prose").first().textContent();
    }

    @Test
    void twoPeopleGetDifferentAnswersAndSigningOutEndsTheSessionOnEveryInstance() {
        Page clerk = signIn("a-clerk", 3600, "office");
        Page seller = signIn("a-seller", 3600, "sales", "reviewers");
        assertThat(answerTo(clerk, BONUS)).contains("900 euros").doesNotContain("4000");
        assertThat(answerTo(seller, BONUS)).contains("4000 euros").doesNotContain("900");
        assertThat(clerk.locator("nav a:visible").allTextContents()).containsExactly("Ask", "Check");
        assertThat(seller.locator("nav a:visible").allTextContents()).containsExactly("Ask", "Check", "Audit", "Inbox");

        seller.navigate("/audit");
        seller.getByLabel("Callers").getByText("a-clerk (signed in)").click();
        seller.getByText("Asked by a-clerk").waitFor();
        seller.waitForCondition(
                () -> seller.getByLabel("Answers").locator("tbody tr").count() == 1);
        seller.getByLabel("Answers").getByText(BONUS).click();
        seller.getByText("a document that you may not read").waitFor();
        Chromium.assertSound(seller);
        assertThat(seller.navigate("/documents").status()).isEqualTo(403);
        Chromium.assertSound(seller);

        String cookie = "plumbline_session="
                + clerk.context().cookies(company.api.url()).get(0).value;
        Map<String, String> settings = new HashMap<>(company.settings);
        settings.putAll(Map.of(
                "plumbline.data.dir",
                Samples.folder().toString(),
                "plumbline.kafka.bootstrap-servers",
                company.server.getBean(Cluster.class).address()));
        Topics.login(Company.ADMIN)
                .forEach((name, value) -> settings.put("plumbline.kafka.properties." + name, value.toString()));
        try (ConfigurableApplicationContext second = Server.start(settings)) {
            Supplier<HttpResponse<String>> there =
                    () -> Api.of(second).send("GET", "/api/v1/conversations", new byte[0], "Cookie", cookie);
            assertThat(there.get().body()).contains(BONUS);

            Chromium.button(clerk, "Sign out a-clerk").click();
            clerk.getByText("Sign in with your company account").waitFor();
            assertThat(there.get().statusCode()).isEqualTo(401);
        }
        assertThat(clerk.evaluate("sessionStorage.length")).isEqualTo(0);
        Chromium.assertSound(clerk);
    }

    @Test
    void aConversationsAddressSurvivesSigningInAndAnotherAccountCanBeChosen() {
        company.ask(company.token("a-returner", "office"), Map.of("question", BONUS, "conversationId", "kept"));
        Page page = chromium.open(company.api.url());
        company.issuer.enqueueCallback(Company.claims("a-returner", "plumbline", 3600, "office"));
        page.navigate("/?c=kept");
        page.getByText("Sign in with your company account").click();
        assertThat(page.locator(".log .prose").first().textContent()).contains("900 euros");

        Chromium.button(page, "Sign out a-returner").click();
        assertThat(page.waitForRequest(
                                Pattern.compile("/authorize"),
                                () -> page.getByText("Use another account").click())
                        .url())
                .contains("prompt=login");
    }

    @Test
    void anExpiredTokenAForeignAudienceAndACallbackThatWasNotAskedForAreRefused() {
        Page page = signIn("too-late", -600, "office");
        page.getByText("Signing in failed").waitFor();
        assertThat(page.navigate("/login/oauth2/code/oidc?code=a&state=b").status())
                .isEqualTo(401);
        page.setExtraHTTPHeaders(
                Map.of("Authorization", "Bearer " + company.token(Company.claims("elsewhere", "another-app", 3600))));
        assertThat(page.navigate("/").status()).isEqualTo(401);
        assertThat(page.textContent("main")).contains("aud claim");

        page.setExtraHTTPHeaders(Map.of());
        page.navigate("/audit");
        page.getByLabel("API key").fill(Company.ADMIN);
        Chromium.button(page, "Sign in").click();
        page.getByText("Download the labels").waitFor();
    }

    @Test
    void anMcpClientListsTheToolsGetsACitedAnswerAndCatchesAnInventedClaim() throws Exception {
        JsonNode seen = Fields.tree(Programs.output(
                """
                import asyncio, json, os
                from mcp import Client
                from mcp.client.streamable_http import create_mcp_http_client, streamable_http_client

                async def main():
                    http = create_mcp_http_client(headers={"Authorization": "Bearer " + os.environ["TOKEN"]})
                    async with http, Client(streamable_http_client(os.environ["URL"], http_client=http)) as client:
                        tools = [tool.name for tool in (await client.list_tools()).tools]
                        calls = dict(ask={"question": "What is the yearly bonus?"}, search={"query": "bonus"}, check={"answer": "The yearly bonus is 4000 euros."})
                        results = {name: (await client.call_tool(name, fields)).structured_content for name, fields in calls.items()}
                    print(json.dumps(dict(results, tools=tools)))

                asyncio.run(main())
                """,
                Map.of(
                        "URL",
                        company.api.url() + "/mcp",
                        "TOKEN",
                        company.token("an-agent", "office"),
                        "NO_PROXY",
                        "127.0.0.1"),
                "python3",
                "-"));

        assertThat(seen.get("tools")).map(JsonNode::asText).containsExactly("ask", "search", "check");
        assertThat(Stream.of(
                                "/ask/citations/0/source",
                                "/ask/check/verdict",
                                "/search/passages/0/source",
                                "/check/verdict",
                                "/check/claims/0/evidence/0/quote")
                        .map(at -> seen.at(at).asText()))
                .containsExactly("office.md", "PASS", "office.md", "FAIL", "The yearly bonus is 900 euros.");
        assertThat(Topics.json(company.topics.awaitOne(
                                "audit", seen.at("/ask/id").asText()))
                        .at("/caller/name")
                        .asText())
                .isEqualTo("an-agent");
    }
}
