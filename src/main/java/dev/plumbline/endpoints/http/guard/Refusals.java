package dev.plumbline.endpoints.http.guard;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.OidcSettings;
import dev.plumbline.access.Principal;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.endpoints.http.HttpSettings;
import dev.plumbline.endpoints.http.Pages;
import dev.plumbline.endpoints.http.Principals;
import dev.plumbline.endpoints.http.Problems;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Tells a caller why they are not let in. A browser that asks for a page gets the ways to sign in. */
@Component
class Refusals {
    /** The request's attribute for why its credentials were not taken. */
    static final String CAUSE = Refusals.class.getName();

    private final OidcSettings oidc;
    private final boolean hasKeys;

    Refusals(OidcSettings oidc, HttpSettings http) {
        this.oidc = oidc;
        this.hasKeys = !http.keys().isEmpty();
    }

    void unknown(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Problem cause = (Problem) request.getAttribute(CAUSE);
        String wanted = !oidc.isOn()
                ? "an API key. Send it as \"Authorization: Bearer KEY\"."
                : "a token from " + oidc.issuer() + (hasKeys ? ", or an API key" : "")
                        + ". Send it as \"Authorization: Bearer TOKEN\", or sign in again.";
        String ways = hasKeys || oidc.hasLogin()
                ? "Answers come from the documents that you may read."
                : "Signing in is not set up here: plumbline.oidc.client-id is missing.";
        refuse(
                requireNonNullElse(cause, new Problem(Problem.Kind.UNAUTHORIZED, "This server needs " + wanted)),
                "Sign in",
                cause == null ? ways : cause.detail(),
                request,
                response);
    }

    void lacksRole(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Principal principal = Principals.of(request);
        String who = principal.caller().via().equals("key") ? "This key" : "This account";
        refuse(
                new Problem(
                        Problem.Kind.FORBIDDEN,
                        who + " lacks the role for that. docs/access.md says which each call needs."),
                "This page is not open to you",
                "You are signed in as " + principal.caller().name()
                        + ". Ask an administrator for the role, or sign in as someone else.",
                request,
                response);
    }

    void signOnFailed(HttpServletRequest request, HttpServletResponse response, Exception failure) throws IOException {
        Problem problem = Problem.behind(failure)
                .orElseGet(() -> new Problem(
                        Problem.Kind.UNAUTHORIZED,
                        "Try again. If it fails again, give an administrator this cause: "
                                + StringUtils.truncate(
                                        String.valueOf(failure.getMessage()).strip(), 300)));
        request.setAttribute(CAUSE, problem);
        refuse(problem, "Signing in failed", problem.detail(), request, response);
    }

    private void refuse(
            Problem problem, String title, String text, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        response.setHeader(
                HttpHeaders.WWW_AUTHENTICATE,
                oidc.isOn()
                        ? "Bearer resource_metadata=\"" + ResourceMetadata.base(oidc, request) + ResourceMetadata.PATH
                                + "/mcp\", scope=\"" + String.join(" ", oidc.scopesForPrograms()) + "\""
                        : "Bearer");
        if (Pages.isWanted(request)) {
            boolean hasPages = request.getAttribute(Principals.ATTRIBUTE) instanceof Principal principal
                    && !principal.roles().isEmpty();
            Pages.sendNotice(
                    problem.details().status(),
                    Json.object(
                            "title", title, "text", text, "keys", hasKeys, "signOn", oidc.hasLogin(), "home", hasPages),
                    response);
        } else {
            Problems.send(problem, request, response);
        }
    }
}
