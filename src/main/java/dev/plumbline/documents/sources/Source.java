package dev.plumbline.documents.sources;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.plumbline.access.Groups;
import dev.plumbline.documents.formats.FileNames;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.AntPathMatcher;

/**
 * Settings under {@code plumbline.sources.NAME}.
 *
 * @param include patterns for the paths to take, within the source; none takes all
 * @param groups who may read its documents; null for everyone
 * @param permissions whether the source's own rights hold as well; null for its type's default
 * @param rightsMaxAge how long those hold without a refresh
 * @param owners the groups that look after its documents
 * @param user with a password or a token, for HTTP's basic authentication
 * @param branch of a Git repository; by default its own default branch
 * @param key the file of an SSH private key or a certificate, which the password unlocks, or of a service account's key
 * @param link what goes before a file's path to give its address for people
 * @param endpoint of a store other than Amazon's S3, or of another cloud's API
 * @param login the host that gives tokens in another of Microsoft's clouds
 * @param maxPages that one sync of a site may fetch
 * @param delay between two requests to a site
 * @param spaces the keys of Confluence's spaces
 */
public record Source(
        Type type,
        String url,

        @DefaultValue("15m") @DurationUnit(java.time.temporal.ChronoUnit.SECONDS)
        Duration refresh,

        @DefaultValue List<String> include,
        @DefaultValue List<String> exclude,
        @DefaultValue List<String> tags,
        @Nullable List<String> groups,
        @Nullable Permissions permissions,

        @DefaultValue("24h") @DurationUnit(java.time.temporal.ChronoUnit.SECONDS)
        Duration rightsMaxAge,

        @DefaultValue List<String> owners,
        @DefaultValue("") String user,
        @DefaultValue("") String password,
        @DefaultValue("") String token,
        @DefaultValue("") String branch,
        @DefaultValue("") String key,
        @DefaultValue("") String knownHosts,
        @DefaultValue("") String link,
        @DefaultValue("") String endpoint,
        @DefaultValue("") String region,
        @DefaultValue("") String accessKey,
        @DefaultValue("") String secretKey,
        @DefaultValue("") String tenant,
        @DefaultValue("") String clientId,
        @DefaultValue("") String clientSecret,
        @DefaultValue("") String login,
        @DefaultValue("1000") int maxPages,
        @DefaultValue("100ms") Duration delay,
        @DefaultValue List<String> spaces) {

    private static final AntPathMatcher GLOBS = new AntPathMatcher();

    public Source {
        groups = groups == null ? null : Groups.rejoin(groups);
        owners = Groups.rejoin(owners);
    }

    public enum Type {
        GIT,
        S3,
        SITE,
        CONFLUENCE,
        SHAREPOINT,
        DRIVE;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Permissions {
        SOURCE,
        GROUPS
    }

    /** True if a reader needs the source's own permission. */
    public boolean hasOwnRights() {
        return permissions == null ? type == Type.SHAREPOINT || type == Type.DRIVE : permissions == Permissions.SOURCE;
    }

    /** The path is the one within the source. */
    public boolean takes(String path) {
        return !FileNames.isIgnored(path)
                && (include.isEmpty() || include.stream().anyMatch(pattern -> matches(pattern, path)))
                && !excludes(path);
    }

    public boolean excludes(String path) {
        return exclude.stream().anyMatch(pattern -> matches(pattern, path));
    }

    /** As in a .gitignore, a pattern with no slash matches at any depth, and a folder stands for all in it. */
    private static boolean matches(String pattern, String path) {
        String bare = pattern.strip().replaceFirst("/$", "");
        String rooted = bare.contains("/") ? bare.replaceFirst("^\\.?/", "") : "**/" + bare;
        return GLOBS.match(rooted, path) || GLOBS.match(rooted + "/**", path);
    }

    /** The password, or else the token. */
    public String secret() {
        return (password.isEmpty() ? token : password).strip();
    }

    /** The value of HTTP's Authorization header; empty with no credentials. */
    public String authorization() {
        return secret().isEmpty() ? "" : user.isEmpty() ? "Bearer " + secret() : "Basic " + basic();
    }

    private String basic() {
        return Base64.getEncoder().encodeToString((user + ":" + secret()).getBytes(UTF_8));
    }

    /** A server's error may quote what it was sent. */
    public String withoutSecrets(String text) {
        return Stream.of(secret().isEmpty() ? "" : basic(), password, token, secretKey, clientSecret)
                .map(String::strip)
                .filter(secret -> !secret.isEmpty())
                .reduce(text, (rest, secret) -> rest.replace(secret, "***"));
    }

    @Override
    public String toString() {
        return "Source[" + type + "]";
    }
}
