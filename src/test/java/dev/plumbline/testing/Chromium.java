package dev.plumbline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.Playwright;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.ColorScheme;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The Chromium on the PATH. */
public final class Chromium implements AutoCloseable {
    private final Playwright playwright = Playwright.create();
    private final Browser browser;

    public Chromium() throws Exception {
        browser = playwright
                .chromium()
                .launch(new BrowserType.LaunchOptions()
                        .setExecutablePath(Path.of(Programs.output("", Map.of(), "sh", "-c", "command -v chromium")
                                .strip())));
    }

    /** With cookies and storage of its own. */
    public Page open(String baseUrl) {
        Page page = browser.newContext(new Browser.NewContextOptions().setBaseURL(baseUrl))
                .newPage();
        page.setDefaultTimeout(15_000);
        return page;
    }

    public static Locator button(Page page, String name) {
        return page.getByRole(
                AriaRole.BUTTON, new Page.GetByRoleOptions().setName(name).setExact(true));
    }

    /** Axe finds nothing serious, in light or in dark, and the page fits a phone. */
    public static void assertSound(Page page) {
        for (ColorScheme scheme : List.of(ColorScheme.LIGHT, ColorScheme.DARK)) {
            page.emulateMedia(new Page.EmulateMediaOptions().setColorScheme(scheme));
            assertThat(new AxeBuilder(page).analyze().getViolations())
                    .filteredOn(rule -> rule.getImpact().matches("serious|critical"))
                    .map(rule -> rule.getId() + " " + rule.getNodes().get(0).getHtml())
                    .isEmpty();
            page.setViewportSize(360, 740);
        }
        assertThat(page.evaluate("document.documentElement.scrollWidth")).isEqualTo(360);
    }

    @Override
    public void close() {
        playwright.close();
    }
}
