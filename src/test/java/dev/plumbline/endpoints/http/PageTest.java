package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Route;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import dev.plumbline.testing.Chromium;
import dev.plumbline.testing.ServiceTest;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

/** The web app in the Chromium on PATH. */
@Tag("full")
abstract class PageTest extends ServiceTest {
    private static Chromium chromium;

    final List<String> errors = new CopyOnWriteArrayList<>();
    Page page;

    @BeforeAll
    static void launch() throws Exception {
        chromium = new Chromium();
    }

    @AfterAll
    static void quit() {
        chromium.close();
    }

    @BeforeEach
    void open() {
        page = chromium.open(API.url());
        page.onPageError(errors::add);
        page.onConsoleMessage(
                message -> errors.addAll(message.type().equals("error") ? List.of(message.text()) : List.of()));
        page.onRequest(
                request -> errors.addAll(request.url().contains(API.url()) ? List.of() : List.of(request.url())));
    }

    /** Each test leaves its page in a state worth scanning. */
    @AfterEach
    void thePageIsSoundInLightAndDarkAndOnAPhone() {
        assertThat(errors).isEmpty();
        Chromium.assertSound(page);
        page.context().close();
    }

    Locator button(String name) {
        return Chromium.button(page, name);
    }

    void ask(String question) {
        page.navigate("/");
        page.getByRole(AriaRole.TEXTBOX, new Page.GetByRoleOptions().setName("Question"))
                .fill(question);
        page.keyboard().press("Enter");
    }

    void choose(String label, String name, String content) {
        page.getByLabel(label).setInputFiles(new FilePayload(name, "text/plain", content.getBytes(UTF_8)));
    }

    Locator link(String name) {
        return page.getByRole(
                AriaRole.LINK, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** True if the whole element can be seen without scrolling. */
    static boolean isInView(Locator element) {
        return (boolean) element.evaluate(
                "each => (({top, bottom}) => top >= 0 && bottom <= innerHeight + 1)(each.getBoundingClientRect())");
    }

    /** Answers the page's next such call as a server in trouble does. */
    void failOnce(String method, String address) {
        AtomicBoolean failed = new AtomicBoolean();
        page.route(address, route -> {
            if (route.request().method().equals(method) && !failed.getAndSet(true)) {
                route.fulfill(
                        new Route.FulfillOptions().setStatus(503).setBody("{\"detail\": \"The database is away.\"}"));
            } else {
                route.resume();
            }
        });
    }

    void expectError(int status) {
        page.waitForCondition(() -> errors.removeIf(error -> error.contains(String.valueOf(status))));
    }
}
