package dev.plumbline.access;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Problem;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.security.oauth2.client.registration.ClientRegistration;
import org.springframework.security.oauth2.client.registration.ClientRegistrations;
import org.springframework.security.oauth2.core.ClientAuthenticationMethod;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.jwt.BadJwtException;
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
import org.springframework.util.function.SingletonSupplier;

/** The OpenID Connect issuer. It is first asked when it is needed, so that keys work while it is down. */
@Component
public class Issuer {
    public static final String REGISTRATION = "oidc";

    private final OidcSettings settings;
    private final Supplier<ClientRegistration> registration = SingletonSupplier.of(() -> asking(this::discoverLogin));
    private final Supplier<JwtDecoder> decoder = SingletonSupplier.of(() -> asking(this::discoverKeys));

    public Issuer(OidcSettings settings) {
        this.settings = settings;
    }

    public ClientRegistration registration() {
        return registration.get();
    }

    /** Throws unless the issuer answers, under the name that the settings give it. */
    public void requireUp() {
        requireNonNull(decoder.get());
    }

    /** The bearer of an access token, or why the token is refused. */
    public Person verify(String token) {
        try {
            return Person.of(decoder.get().decode(token).getClaims(), settings);
        } catch (JwtValidationException wrong) {
            throw refusal(wrong.getErrors().iterator().next().getDescription());
        } catch (BadJwtException unsigned) {
            throw refusal("The issuer did not sign it");
        } catch (JwtException keysOutOfReach) {
            throw unusable(keysOutOfReach);
        }
    }

    private ClientRegistration discoverLogin() {
        ClientRegistration.Builder client = ClientRegistrations.fromOidcIssuerLocation(settings.issuer())
                .registrationId(REGISTRATION)
                .clientId(settings.clientId())
                .clientSecret(settings.clientSecret())
                .clientSettings(ClientRegistration.ClientSettings.builder()
                        .requireProofKey(true)
                        .build())
                .scope(Stream.concat(Stream.of("openid"), settings.scopes().stream())
                        .toList())
                .redirectUri(settings.urlOr("{baseUrl}") + "/login/oauth2/code/" + REGISTRATION);
        return (settings.clientSecret().isEmpty()
                        ? client.clientAuthenticationMethod(ClientAuthenticationMethod.NONE)
                        : client)
                .build();
    }

    private JwtDecoder discoverKeys() {
        // Issuers type their access tokens as JWT or at+jwt, or not at all.
        NimbusJwtDecoder keys = NimbusJwtDecoder.withIssuerLocation(settings.issuer())
                .validateType(false)
                .build();
        keys.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                new JwtIssuerValidator(settings.issuer()),
                new JwtTimestampValidator(),
                new JwtClaimValidator<>(JwtClaimNames.EXP, Objects::nonNull),
                new JwtClaimValidator<List<String>>(
                        JwtClaimNames.AUD,
                        meant -> meant != null && !Collections.disjoint(meant, settings.audiences()))));
        return keys;
    }

    private <T> T asking(Supplier<T> discovery) {
        try {
            return discovery.get();
        } catch (RuntimeException failure) {
            throw unusable(failure);
        }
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
