package dev.plumbline.documents.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import crawlercommons.sitemaps.AbstractSiteMap;
import crawlercommons.sitemaps.SiteMap;
import crawlercommons.sitemaps.SiteMapIndex;
import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.UnknownFormatException;
import dev.plumbline.documents.connectors.run.SourceHttp;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.sources.PageFetcher;
import dev.plumbline.documents.sources.PageFetcher.Page;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Date;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.util.StringUtils;

/** What may be fetched from a site, how fast, and under which paths its pages are kept. */
final class Site {
    private static final int MOST_SITEMAPS = 200;

    private final SourceHttp http;
    private final SyncRun run;
    private final String start;
    private final String folder;
    private final BaseRobotRules robots;

    Site(SourceHttp http, SyncRun run) {
        this.http = http;
        this.run = run;
        this.start = canonical(run.source().url());
        // "/docs" is a folder, and "/docs/index.html" a page in it.
        this.folder = hasSitemap() ? "/" : URI.create(start).getRawPath().replaceFirst("/[^/]*\\.[^/]*$|/?$", "/");
        String address = SourceHttp.origin(start) + "/robots.txt";
        Page page = robotsFile(address);
        if (page.status() >= 500 || page.status() == 429) {
            throw SyncRun.problem("Its robots.txt cannot be read: the server answered HTTP " + page.status() + ".");
        }
        SimpleRobotRulesParser parser = new SimpleRobotRulesParser();
        this.robots = page.status() == 200
                ? parser.parseContent(address, page.bytes(), page.contentType(), List.of("plumbline"))
                : new SimpleRobotRules(SimpleRobotRules.RobotRulesMode.ALLOW_ALL);
        if (!hasSitemap() && !robots.isAllowed(start)) {
            throw SyncRun.problem("Its robots.txt forbids reading " + start + ".");
        }
    }

    private Page robotsFile(String address) {
        try {
            return http.follow(address, Map.of());
        } catch (PageFetcher.SignIn behindSignIn) {
            return new Page(401, Map.of(), new byte[0]);
        }
    }

    /** With a path, without a fragment, and with the host in lower case. */
    static String canonical(String url) {
        URI address = URI.create(PageFetcher.normalize(url)).normalize();
        return SourceHttp.origin(url)
                + (address.getRawPath().isEmpty() ? "/" : address.getRawPath())
                + (address.getRawQuery() == null ? "" : "?" + address.getRawQuery());
    }

    String start() {
        return start;
    }

    boolean hasSitemap() {
        return URI.create(start).getPath().matches("(?i).*(?:\\.xml(?:\\.gz)?|/sitemap[^/]*\\.txt)");
    }

    boolean isWithin(String url) {
        return http.isOwn(url) && (url.equals(start) || (URI.create(url).getRawPath() + "/").startsWith(folder));
    }

    boolean isAllowed(String url) {
        return robots.isAllowed(url);
    }

    Page get(String url, Map<String, String> headers) {
        run.pause(
                Collections.max(List.of(run.source().delay(), Duration.ofMillis(Math.max(0, robots.getCrawlDelay())))));
        return http.get(url, headers);
    }

    /** The address below the start's folder, where "" and "a/" are "index.html" and "a/index.html". */
    String pathOf(String url) {
        URI address = URI.create(url);
        String below = (address.getRawPath() + "/").substring(folder.length()).replaceFirst("/$", "");
        return StringUtils.uriDecode(below.isEmpty() || below.endsWith("/") ? below + "index.html" : below, UTF_8)
                + (address.getRawQuery() == null
                        ? ""
                        : "?" + address.getRawQuery().replace("/", "%2F"));
    }

    /** The addresses in the sitemap and in those that it names, each with the time of its last change if that is given. */
    Map<String, Optional<Instant>> sitemap() throws IOException {
        Map<String, Optional<Instant>> pages = new LinkedHashMap<>();
        List<String> maps = new ArrayList<>(List.of(start));
        for (int i = 0; i < maps.size(); i++) {
            if (i >= MOST_SITEMAPS || !http.isOwn(maps.get(i))) {
                throw SyncRun.problem(
                        "Its sitemap names more than " + MOST_SITEMAPS + " others, or one on another site.");
            }
            AbstractSiteMap map = parse(maps.get(i));
            if (map instanceof SiteMapIndex index) {
                index.getSitemaps().stream()
                        .map(inner -> inner.getUrl().toString())
                        .filter(inner -> !maps.contains(inner))
                        .forEach(maps::add);
            } else {
                ((SiteMap) map)
                        .getSiteMapUrls()
                        .forEach(page -> pages.put(
                                page.getUrl().toString(),
                                Optional.ofNullable(page.getLastModified()).map(Date::toInstant)));
            }
        }
        if (pages.keySet().stream().noneMatch(http::isOwn)) {
            throw SyncRun.problem("Its sitemap lists no page of " + SourceHttp.origin(start) + ".");
        }
        return pages;
    }

    private AbstractSiteMap parse(String url) throws IOException {
        Page page = http.follow(url, Map.of());
        if (page.status() != 200) {
            throw SyncRun.problem("The sitemap " + url + " cannot be read. "
                    + SourceHttp.refusal(page).detail());
        }
        try {
            return new SiteMapParser(false, false)
                    .parseSiteMap(page.bytes(), URI.create(url).toURL());
        } catch (UnknownFormatException e) {
            throw SyncRun.problem(url + " is not a whole sitemap.");
        }
    }
}
