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
 * One [source](sources.md), under a name that you choose.
 *
 * @param type {@code sharepoint}, {@code drive}, {@code confluence}, {@code git}, {@code s3} or {@code site}.
 * @param url Its address.
 * @param refresh How often it is synced.
 * @param include Patterns for the paths to take, with commas between. Default: all.
 * @param exclude Patterns for the paths to leave out.
 * @param tags [Tags](documents.md#tags) for all its documents.
 * @param groups The [groups](access.md#groups) that may read its documents. Default: everyone.
 * @param permissions With {@code source}, a reader also needs the [source's own
 *     permission](access.md#rights-from-a-source). Default: {@code source} for SharePoint and Drive, else
 *     {@code groups}.
 * @param rightsMaxAge How long the source's own permissions hold without a refresh. At least twice {@code refresh}.
 * @param owners The groups that [look after](correcting.md#owners) its documents.
 * @param user The user name for Confluence, Git or a site. For Drive, the account to act as.
 * @param password That user's password, or the one that unlocks {@code key}.
 * @param token An access token for Confluence, Git or a site, in place of a password.
 * @param branch Git: the branch to follow. Default: the repository's default.
 * @param key A file. For SharePoint, a certificate in PKCS #12; for Drive, a service account's JSON key; for Git over
 *     SSH, the private key. Default: for Git, those in {@code ~/.ssh}.
 * @param knownHosts Git over SSH: the file of known hosts. Default: that in {@code ~/.ssh}.
 * @param link Git, S3 and Confluence: what goes before a document's path in a citation's {@code url}.
 * @param endpoint The address of a store that is compatible with S3, or of Graph or Google's APIs in another cloud.
 *     Default: the maker's.
 * @param region S3: the bucket's region. Default: {@code AWS_REGION}, or us-east-1.
 * @param accessKey S3: the access key. Default: AWS's usual places.
 * @param secretKey S3: its secret.
 * @param tenant SharePoint: the tenant in Entra ID.
 * @param clientId SharePoint: the application's id.
 * @param clientSecret SharePoint: the application's secret, in place of {@code key}.
 * @param login SharePoint: the host that gives tokens. Default: {@code https://login.microsoftonline.com}.
 * @param maxPages Site: the most pages that one sync asks for.
 * @param delay Site: the pause before each request.
 * @param spaces Confluence: the keys of the spaces, with commas between.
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
