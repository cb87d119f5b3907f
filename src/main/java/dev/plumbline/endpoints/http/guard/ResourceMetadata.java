package dev.plumbline.endpoints.http.guard;

import dev.plumbline.access.OidcSettings;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import java.util.Map;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.servlet.support.ServletUriComponentsBuilder;

/** Tells an MCP client which issuer to get its token from, as RFC 9728 describes. */
@RestController
class ResourceMetadata {
    static final String PATH = "/.well-known/oauth-protected-resource";

    private final OidcSettings oidc;

    ResourceMetadata(OidcSettings oidc) {
        this.oidc = oidc;
    }

    @GetMapping(PATH + "/mcp")
    Map<String, Object> describe(HttpServletRequest request) {
        if (!oidc.isOn()) {
            throw new Problem(Problem.Kind.NOT_FOUND, "This server has no sign-on.");
        }
        return Json.object(
                "resource",
                base(oidc, request) + "/mcp",
                "authorization_servers",
                List.of(oidc.issuer()),
                "scopes_supported",
                oidc.scopesForPrograms(),
                "bearer_methods_supported",
                List.of("header"));
    }

    static String base(OidcSettings oidc, HttpServletRequest request) {
        return oidc.urlOr(ServletUriComponentsBuilder.fromContextPath(request).toUriString());
    }
}
