package dev.plumbline.endpoints.http.guard;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Issuer;
import dev.plumbline.access.OidcSettings;
import dev.plumbline.base.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.http.HttpHeaders;
import org.springframework.security.config.ObjectPostProcessor;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.oauth2.client.OAuth2AuthorizedClient;
import org.springframework.security.oauth2.client.endpoint.RestClientAuthorizationCodeTokenResponseClient;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrationRepository;
import org.springframework.security.oauth2.client.web.DefaultOAuth2AuthorizationRequestResolver;
import org.springframework.security.oauth2.client.web.HttpSessionOAuth2AuthorizedClientRepository;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestRedirectFilter;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizationRequestResolver;
import org.springframework.security.oauth2.client.web.OAuth2AuthorizedClientRepository;
import org.springframework.security.oauth2.core.endpoint.OAuth2AuthorizationRequest;
import org.springframework.security.oauth2.core.user.OAuth2User;
import org.springframework.security.oauth2.jwt.JwtDecoderFactory;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.session.web.http.CookieSerializer;
import org.springframework.session.web.http.DefaultCookieSerializer;
import org.springframework.stereotype.Component;

/** Signing in to the pages at the issuer, and the session's cookie. Sessions are in the database, so every instance knows them. */
@Component
class SignOn {
    private final OidcSettings oidc;
    private final Issuer issuer;
    private final Callers callers;
    private final Refusals refusals;

    SignOn(OidcSettings oidc, Issuer issuer, Callers callers, Refusals refusals) {
        this.oidc = oidc;
        this.issuer = issuer;
        this.callers = callers;
        this.refusals = refusals;
    }

    void addTo(HttpSecurity http) throws Exception {
        if (!oidc.hasLogin()) {
            return;
        }
        ClientRegistrationRepository registrations =
                id -> id.equals(Issuer.REGISTRATION) ? issuer.registration() : null;
        // Of the issuer's tokens only the refresh token is kept. The others go with the session that signing in
        // replaces.
        OAuth2AuthorizedClientRepository clients = new HttpSessionOAuth2AuthorizedClientRepository();
        RestClientAuthorizationCodeTokenResponseClient tokens = new RestClientAuthorizationCodeTokenResponseClient();
        tokens.setRestClient(issuer.tokenClient());
        http.oauth2Login(login -> login.loginPage("/")
                .clientRegistrationRepository(registrations)
                .authorizedClientRepository(clients)
                .authorizationEndpoint(endpoint -> endpoint.authorizationRequestResolver(switching(registrations)))
                .tokenEndpoint(endpoint -> endpoint.accessTokenResponseClient(tokens))
                .userInfoEndpoint(endpoint -> endpoint.oidcUserService(issuer.users()))
                .successHandler((request, response, who) -> admit(
                        (OAuth2User) who.getPrincipal(),
                        clients.loadAuthorizedClient(Issuer.REGISTRATION, who, request),
                        request,
                        response))
                .failureHandler(refusals::signOnFailed)
                .addObjectPostProcessor(new ObjectPostProcessor<OAuth2AuthorizationRequestRedirectFilter>() {
                    @Override
                    public <O extends OAuth2AuthorizationRequestRedirectFilter> O postProcess(O filter) {
                        filter.setAuthenticationFailureHandler(refusals::signOnFailed);
                        return filter;
                    }
                }));
    }

    /** With the parameter "switch", the issuer asks who is signing in, although it remembers someone. */
    private OAuth2AuthorizationRequestResolver switching(ClientRegistrationRepository registrations) {
        DefaultOAuth2AuthorizationRequestResolver resolver =
                new DefaultOAuth2AuthorizationRequestResolver(registrations, "/oauth2/authorization");
        return new OAuth2AuthorizationRequestResolver() {
            @Override
            public @Nullable OAuth2AuthorizationRequest resolve(HttpServletRequest request) {
                OAuth2AuthorizationRequest usual = resolver.resolve(request);
                return usual == null || request.getParameter("switch") == null
                        ? usual
                        : OAuth2AuthorizationRequest.from(usual)
                                .additionalParameters(Map.of("prompt", switchPrompt()))
                                .build();
            }

            @Override
            public @Nullable OAuth2AuthorizationRequest resolve(HttpServletRequest request, String registration) {
                return resolver.resolve(request, registration);
            }
        };
    }

    /** Keycloak and Okta know only "login". Google, which has no endpoint for signing out, knows only "select_account". */
    private String switchPrompt() {
        return issuer.registration()
                        .getProviderDetails()
                        .getConfigurationMetadata()
                        .containsKey("end_session_endpoint")
                ? "login"
                : "select_account";
    }

    private void admit(
            OAuth2User user, OAuth2AuthorizedClient client, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        try {
            callers.signIn(
                    user.getAttributes(),
                    client.getRefreshToken() == null
                            ? null
                            : client.getRefreshToken().getTokenValue(),
                    request);
            response.setStatus(HttpServletResponse.SC_SEE_OTHER);
            response.setHeader(HttpHeaders.LOCATION, "/");
        } catch (Problem refused) {
            callers.signOut(request);
            refusals.signOnFailed(request, response, refused);
        }
    }

    /** Spring's own would fetch the issuer's keys with no proxy. */
    @Bean
    static JwtDecoderFactory<ClientRegistration> idTokenDecoders(Issuer issuer) {
        return registration -> token -> {
            try {
                return issuer.idTokens().decode(token);
            } catch (Problem outage) {
                throw new JwtException(outage.detail(), outage);
            }
        };
    }

    /** It is Lax, since the issuer sends the browser back from another site. {@link SameSiteFilter} guards what changes anything. */
    @Bean
    static CookieSerializer sessionCookie(OidcSettings oidc) {
        return new CookieSerializer() {
            @Override
            public void writeCookieValue(CookieValue value) {
                String origin = requireNonNullElse(value.getRequest().getHeader(HttpHeaders.ORIGIN), "");
                cookie(oidc.urlOr(origin).startsWith("https:")).writeCookieValue(value); // also behind a proxy
            }

            @Override
            public List<String> readCookieValues(HttpServletRequest request) {
                return cookie(false).readCookieValues(request);
            }
        };
    }

    private static CookieSerializer cookie(boolean isSecure) {
        DefaultCookieSerializer cookie = new DefaultCookieSerializer();
        cookie.setCookieName("plumbline_session");
        cookie.setUseSecureCookie(isSecure);
        return cookie;
    }
}
