package dev.plumbline.documents.sources;

import static java.util.Objects.requireNonNull;

import dev.plumbline.access.Visibility;
import dev.plumbline.base.Problem;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** The sources that the settings name. */
@Component
public class Sources {
    private static final String PREFIX = "plumbline.sources";

    private final Map<String, Source> byName;

    Sources(Environment environment) {
        byName = read(environment);
    }

    /** By name; or why one is wrong. */
    public static Map<String, Source> read(Environment environment) {
        Map<String, Source> all = new TreeMap<>(Binder.get(environment)
                .bind(
                        PREFIX,
                        Bindable.mapOf(String.class, Source.class),
                        new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter()))
                .orElse(Map.of()));
        all.forEach(Sources::check);
        return all;
    }

    public Map<String, Source> all() {
        return Collections.unmodifiableMap(byName);
    }

    public Source get(String name) {
        return requireNonNull(byName.get(name));
    }

    /** The name of the source that the path lies in. */
    public Optional<String> ownerOf(String path) {
        return Optional.of(path.replaceFirst("(?s)/.*", ""))
                .filter(first -> path.contains("/") && byName.containsKey(first));
    }

    /** No message quotes a URL, which might hold a password. */
    private static void check(String name, Source source) {
        String setting = PREFIX + "." + name;
        require(name.matches("[\\w-]{1,60}"), setting + " needs a name of letters, digits and hyphens.");
        require(
                source.type() != null,
                setting + ".type is missing. Set it to git, s3, site, confluence, sharepoint or drive.");
        require(source.url() != null && !source.url().isBlank(), setting + ".url is missing.");
        require(
                Stream.of(source.url(), source.endpoint(), source.link(), source.login())
                        .noneMatch(url -> url.matches("(?is)https?://[^/]*@.*|\\w+://[^/]*:[^/]*@.*")),
                setting
                        + " has a user or password in an address, where it would show. Use .user with .password or .token.");
        if (source.groups() != null) {
            Visibility.requireGroups(setting + ".groups", source.groups());
        }
        require(source.refresh().toSeconds() >= 1, setting + ".refresh must be at least 1s.");
        require(
                source.secret().matches("\\P{Cc}*"),
                setting + " has a line break in its token or password. Copy it again.");
        require(
                Stream.of(source.link(), source.endpoint(), source.login())
                        .allMatch(url -> url.matches("(?:https?://\\S+)?")),
                setting + ".link, .endpoint and .login must start with http:// or https://.");
        require(
                !source.hasOwnRights()
                        || EnumSet.range(Source.Type.CONFLUENCE, Source.Type.DRIVE)
                                .contains(source.type()),
                setting
                        + ".permissions cannot be \"source\": only confluence, sharepoint and drive say who may read a document. Use .groups.");
        require(
                !source.hasOwnRights()
                        || source.rightsMaxAge().compareTo(source.refresh().multipliedBy(2)) >= 0,
                setting
                        + ".rights-max-age must be at least twice .refresh, or the documents would close between two syncs.");
        switch (source.type()) {
            case SHAREPOINT -> {
                require(
                        source.url().strip().matches("https?://[\\w.:-]+(?:/.*)?"),
                        setting + ".url must be a site's address, such as https://example.sharepoint.com/sites/hr.");
                require(
                        source.tenant().strip().matches("[\\w.-]+")
                                && !source.clientId().isBlank(),
                        setting + " needs .tenant and .client-id, from the application's registration in Entra ID.");
                require(
                        source.key().isEmpty() != source.clientSecret().isEmpty(),
                        setting + " needs either .key, the file of a certificate, or .client-secret.");
            }
            case DRIVE -> {
                require(
                        source.url().strip().matches("https?://\\S+/(?:folders/[\\w-]+|shared-drives)/?(?:\\?\\S*)?"),
                        setting
                                + ".url must be a shared drive's address, https://drive.google.com/drive/folders/ID, or for all of them https://drive.google.com/drive/shared-drives.");
                require(
                        !source.key().isEmpty(),
                        setting + ".key is missing. Set it to the file of a service account's JSON key.");
            }
            case S3 -> {
                require(
                        source.url().matches("s3://[\\w.-]+(?:/.*)?"),
                        setting
                                + ".url must be s3://BUCKET or s3://BUCKET/PREFIX. Another store's address goes in .endpoint.");
                require(
                        source.accessKey().isEmpty() == source.secretKey().isEmpty(),
                        setting + " needs both .access-key and .secret-key, or neither.");
            }
            case SITE, CONFLUENCE -> {
                try {
                    PageFetcher.normalize(source.url());
                } catch (Problem wrong) {
                    throw Problem.setup(setting + ".url is wrong. " + wrong.detail());
                }
                require(source.maxPages() > 0, setting + ".max-pages must be at least 1.");
                require(
                        source.type() == Source.Type.SITE
                                || (!source.spaces().isEmpty()
                                        && source.spaces().stream().allMatch(key -> key.matches("[\\w~:.@-]+"))),
                        setting + ".spaces must list the keys of the spaces to read, such as HR,ENG.");
            }
            case GIT -> {}
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw Problem.setup(otherwise);
        }
    }
}
