package dev.plumbline.access;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a token that the issuer has signed says of its kind and of its bearer. Each issuer has its own ways to say so. */
record Claims(Map<String, Object> all) {
    /** A claim's values, whether it holds one or a list. A name with dots may be a path, such as realm_access.roles. */
    List<String> values(String name) {
        Object found = all.get(name);
        if (found == null) {
            found = all;
            for (String step : name.split("\\.", -1)) {
                found = found instanceof Map<?, ?> object ? object.get(step) : null;
            }
        }
        Stream<?> values = found instanceof Collection<?> list ? list.stream() : Stream.ofNullable(found);
        return values.filter(Objects::nonNull).map(String::valueOf).toList();
    }

    /** Empty if the claim is absent. */
    String text(String name) {
        return Objects.toString(all.get(name), "");
    }

    @Nullable
    String objectId() {
        return text("oid").isBlank() ? null : text("oid");
    }

    /** Entra ID says by "xms_edov" what other issuers say by "email_verified". */
    @Nullable
    String verifiedEmail() {
        boolean isVerified =
                Stream.of("email_verified", "xms_edov").map(this::text).anyMatch(said -> said.matches("(?i)true|1"));
        return isVerified && text("email").contains("@") ? text("email") : null;
    }

    private boolean hasAny(String... names) {
        return Stream.of(names).anyMatch(name -> all.get(name) != null);
    }

    /**
     * An ID token tells an application who signed in, and gives no right to call anything. Keycloak and Cognito name a
     * token's kind. Otherwise an ID token has no scope, and is tied to one sign-in or was issued to its own audience.
     */
    boolean isIdToken(String headerType, String clientId) {
        String kind = hasAny("token_use") ? text("token_use") : text("typ");
        if (kind.matches("(?i)id|refresh|offline|logout")) {
            return true;
        }
        if (kind.matches("(?i)bearer|access")
                || headerType.matches("(?i)(?:application/)?at\\+jwt")
                || hasAny("scope", "scp")
                || saysItIsAnApplication()) {
            return false;
        }
        List<String> audience = values("aud");
        return hasAny("nonce", "at_hash", "c_hash")
                || (hasAny("azp") ? audience.contains(text("azp")) : audience.contains(clientId));
    }

    /** True if it says so, or if nothing in it comes from a person's account or sign-in. */
    boolean isApplication(String groupsClaim) {
        return saysItIsAnApplication()
                || !(hasAny("preferred_username", "email", "upn", "username", "name", "scp", "auth_time", "amr", "sid")
                        || !values(groupsClaim).isEmpty());
    }

    /** In the ways of Entra ID, Auth0 and Keycloak, and of RFC 9068, where the subject is then the client. */
    private boolean saysItIsAnApplication() {
        return text("idtyp").equals("app")
                || text("gty").equals("client-credentials")
                || text("preferred_username").startsWith("service-account-")
                || (text("oid").equals(text("sub")) && hasAny("azp", "appid") && !hasAny("scp"))
                || Stream.of("client_id", "azp", "cid", "appid").map(this::text).anyMatch(text("sub")::equals);
    }

    /** Entra ID marks a guest by "acct", or by an identity provider other than the tenant. */
    boolean isGuest() {
        return text("acct").equals("1")
                || (hasAny("tid")
                        && text("idp").matches("https://.+|.+\\.\\w+|mail")
                        && !text("idp").contains(text("tid")));
    }

    /** True if the groups were too many for the token, which only says where they could be looked up. */
    boolean omits(String groupsClaim) {
        return values(groupsClaim).isEmpty()
                && (!values("_claim_names." + groupsClaim).isEmpty()
                        || (groupsClaim.equals("groups") && hasAny("hasgroups")));
    }
}
