package dev.plumbline.access;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.proc.JWTProcessor;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import java.net.URI;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.http.MediaType;
import org.springframework.http.RequestEntity;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.converter.FormHttpMessageConverter;
import org.springframework.security.oauth2.client.endpoint.OAuth2RefreshTokenGrantRequest;
import org.springframework.security.oauth2.client.endpoint.RestClientRefreshTokenTokenResponseClient;
import org.springframework.security.oauth2.client.http.OAuth2ErrorResponseErrorHandler;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenDecoderFactory;
import org.springframework.security.oauth2.client.oidc.authentication.OidcIdTokenValidator;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserRequest;
import org.springframework.security.oauth2.client.oidc.userinfo.OidcUserService;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.client.userinfo.DefaultOAuth2UserService;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2AccessToken;
import org.springframework.security.oauth2.core.OAuth2AuthenticationException;
import org.springframework.security.oauth2.core.OAuth2AuthorizationException;
import org.springframework.security.oauth2.core.OAuth2RefreshToken;
import org.springframework.security.oauth2.core.endpoint.OAuth2AccessTokenResponse;
import org.springframework.security.oauth2.core.http.converter.OAuth2AccessTokenResponseHttpMessageConverter;
import org.springframework.security.oauth2.core.oidc.OidcIdToken;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.JwtValidationException;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.RestTemplate;

/** The OpenID Connect issuer. It is first asked when it is needed, so that keys work while it is down. */
@Component
public class Issuer {
    public static final String REGISTRATION = "oidc";

    private final OidcSettings settings;
    private final ClientHttpRequestFactory requests;
    private final RestTemplate rest;
    private final Supplier<ClientRegistration> registration = discovered(this::discoverLogin);
    private final Supplier<JWTProcessor<SecurityContext>> keys = discovered(this::discoverKeys);

    public Issuer(OidcSettings settings, OutsideHttp http) {
        this.settings = settings;
        this.requests = http.forSpring();
        this.rest = new RestTemplate(requests);
    }

    public ClientRegistration registration() {
        return registration.get();
    }

    /** Throws unless the issuer answers, under the name that the settings give it. */
    public void requireUp() {
        requireNonNull(keys.get());
    }

    /** The bearer of an access token, or why the token is refused. */
    public Person verify(String token) {
        try {
            Jwt jwt = accessTokens().decode(token);
            if (new Claims(jwt.getClaims())
                    .isIdToken(Objects.toString(jwt.getHeaders().get("typ"), ""), settings.clientId())) {
                throw refusal("It is an ID token, which only says who signed in. Send an access token");
            }
            return Person.of(jwt.getClaims(), settings);
        } catch (JwtValidationException wrong) {
            throw refusal(wrong.getErrors().iterator().next().getDescription());
        } catch (BadJwtException unsigned) {
            throw refusal("The issuer did not sign it");
        } catch (JwtException keysOutOfReach) {
            throw unusable(keysOutOfReach);
        }
    }

    /** The decoder of the ID tokens that come with signing in. */
    public JwtDecoder idTokens() {
        NimbusJwtDecoder decoder = new NimbusJwtDecoder(keys.get());
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                new JwtTimestampValidator(), new OidcIdTokenValidator(registration())));
        decoder.setClaimSetConverter(OidcIdTokenDecoderFactory.createDefaultClaimTypeConverter());
        return decoder;
    }

    /** A client of the issuer's token endpoint. */
    public RestClient tokenClient() {
        return RestClient.builder()
                .requestFactory(requests)
                .messageConverters(
                        List.of(new FormHttpMessageConverter(), new OAuth2AccessTokenResponseHttpMessageConverter()))
                .defaultStatusHandler(new OAuth2ErrorResponseErrorHandler())
                .build();
    }

    /** Joins an ID token's claims with those of the issuer's user info. */
    public OidcUserService users() {
        DefaultOAuth2UserService userInfo = new DefaultOAuth2UserService();
        userInfo.setRestOperations(rest);
        OidcUserService users = new OidcUserService();
        users.setOauth2UserService(userInfo);
        return users;
    }

    /** Asks what holds now for someone who signed in earlier. Empty if the issuer no longer vouches for them. */
    public Optional<SignIn> renew(SignIn earlier) {
        String refreshToken = earlier.refreshToken();
        if (refreshToken == null) {
            return Optional.empty();
        }
        RestClientRefreshTokenTokenResponseClient tokens = new RestClientRefreshTokenTokenResponseClient();
        tokens.setRestClient(tokenClient());
        try {
            // The request wants the earlier access token too, though it does not send it.
            OAuth2AccessTokenResponse fresh = tokens.getTokenResponse(new OAuth2RefreshTokenGrantRequest(
                    registration(),
                    new OAuth2AccessToken(OAuth2AccessToken.TokenType.BEARER, "spent", null, null),
                    new OAuth2RefreshToken(refreshToken, null)));
            if (!(fresh.getAdditionalParameters().get("id_token") instanceof String encoded)) {
                return Optional.empty();
            }
            Jwt id = idTokens().decode(encoded);
            Person now = Person.of(
                    users().loadUser(new OidcUserRequest(
                                    registration(),
                                    fresh.getAccessToken(),
                                    new OidcIdToken(encoded, id.getIssuedAt(), id.getExpiresAt(), id.getClaims())))
                            .getAttributes(),
                    settings);
            return Optional.of(new SignIn(
                            now,
                            fresh.getRefreshToken() == null
                                    ? refreshToken
                                    : fresh.getRefreshToken().getTokenValue(),
                            Instant.now()))
                    .filter(renewed -> now.subject().equals(earlier.person().subject()));
        } catch (OAuth2AuthorizationException failure) {
            // Issuers refuse a refresh token under many codes. The first of these is Spring's, for a call that failed.
            if (failure.getError()
                    .getErrorCode()
                    .matches("invalid_token_response|server_error|temporarily_unavailable")) {
                throw unusable(failure);
            }
            return Optional.empty();
        } catch (OAuth2AuthenticationException | JwtException failure) {
            throw unusable(failure);
        }
    }

    private ClientRegistration discoverLogin() {
        Map<String, Object> described = requireNonNull(rest.exchange(
                        RequestEntity.get(URI.create(
                                        settings.issuer().replaceFirst("/$", "") + "/.well-known/openid-configuration"))
                                .accept(MediaType.APPLICATION_JSON)
                                .build(),
                        new ParameterizedTypeReference<Map<String, Object>>() {})
                .getBody());
        Claims metadata = new Claims(described);
        if (!metadata.text("issuer").equals(settings.issuer())) {
            throw new IllegalStateException("it calls itself " + metadata.text("issuer"));
        }
        ClientRegistration.Builder client = ClientRegistrations.fromOidcConfiguration(described)
                .registrationId(REGISTRATION)
                .clientId(settings.clientId())
                .clientSecret(settings.clientSecret())
                .clientSettings(ClientRegistration.ClientSettings.builder()
                        .requireProofKey(true)
                        .build())
                .scope(Stream.concat(Stream.of("openid"), settings.scopes().stream())
                        .filter(scope -> !scope.equals(OidcSettings.OFFLINE_ACCESS)
                                || metadata.values("scopes_supported").contains(scope))
                        .toList())
                .redirectUri(settings.urlOr("{baseUrl}") + "/login/oauth2/code/" + REGISTRATION);
        return (settings.clientSecret().isEmpty()
                        ? client.clientAuthenticationMethod(ClientAuthenticationMethod.NONE)
                        : client)
                .build();
    }

    /** What checks the signatures of both kinds of token. Spring's builder shows it only to a customizer. */
    private JWTProcessor<SecurityContext> discoverKeys() {
        AtomicReference<@Nullable JWTProcessor<SecurityContext>> built = new AtomicReference<>();
        NimbusJwtDecoder.withIssuerLocation(settings.issuer())
                .restOperations(rest)
                .validateType(false) // issuers type their access tokens as JWT or at+jwt, or not at all
                .jwtProcessorCustomizer(built::set)
                .build();
        return requireNonNull(built.get());
    }

    private JwtDecoder accessTokens() {
        NimbusJwtDecoder decoder = new NimbusJwtDecoder(keys.get());
        decoder.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                new JwtIssuerValidator(settings.issuer()),
                new JwtTimestampValidator(),
                new JwtClaimValidator<>(JwtClaimNames.EXP, Objects::nonNull),
                new JwtClaimValidator<List<String>>(
                        JwtClaimNames.AUD,
                        meant -> meant != null && !Collections.disjoint(meant, settings.audiences()))));
        return decoder;
    }

    /** Kept once it has succeeded. No lock is held, or callers would queue up behind an issuer that hangs. */
    private <T> Supplier<T> discovered(Supplier<T> discovery) {
        AtomicReference<@Nullable T> known = new AtomicReference<>();
        return () -> {
            try {
                return requireNonNull(known.updateAndGet(before -> before == null ? discovery.get() : before));
            } catch (RuntimeException failure) {
                throw unusable(failure);
            }
        };
    }

    private static Problem refusal(String why) {
        return new Problem(Problem.Kind.UNAUTHORIZED, "The token is refused. " + why + ".");
    }

    private Problem unusable(Exception failure) {
        return new Problem(
                Problem.Kind.UNAVAILABLE,
                "The issuer " + settings.issuer() + " cannot be used ("
                        + StringUtils.truncate(Problem.rootMessage(failure), 300)
                        + "). Try again, or correct plumbline.oidc.issuer.");
    }
}
