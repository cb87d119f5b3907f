package dev.plumbline.documents.connectors.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.aad.msal4j.ClientCredentialFactory;
import com.microsoft.aad.msal4j.ClientCredentialParameters;
import com.microsoft.aad.msal4j.ConfidentialClientApplication;
import com.microsoft.aad.msal4j.HttpMethod;
import com.microsoft.aad.msal4j.HttpRequest;
import com.microsoft.aad.msal4j.HttpResponse;
import com.microsoft.aad.msal4j.IClientCredential;
import com.microsoft.aad.msal4j.IHttpResponse;
import com.microsoft.aad.msal4j.MsalException;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.sources.Source;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.classic.methods.HttpGet;

/** Gets an application's tokens from Entra ID, by its certificate or its secret. */
public final class EntraTokens {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final Source source;
    private final OutsideHttp http;
    private final URI login;

    public EntraTokens(Source source, OutsideHttp http) {
        this.source = source;
        this.http = http;
        this.login = URI.create(source.login().isEmpty() ? "https://login.microsoftonline.com" : source.login());
    }

    /** A new one, for the API at this origin. */
    public String forApi(String origin) {
        try {
            return ConfidentialClientApplication.builder(source.clientId().strip(), credential())
                    .authority("https://" + login.getAuthority() + "/"
                            + source.tenant().strip())
                    .validateAuthority(false)
                    .instanceDiscovery(false)
                    .httpClient(this::send)
                    .build()
                    .acquireToken(ClientCredentialParameters.builder(Set.of(origin + "/.default"))
                            .build())
                    .join()
                    .accessToken();
        } catch (CompletionException | MsalException | MalformedURLException failure) {
            throw new Problem(
                    Problem.Kind.UNAVAILABLE,
                    "Entra ID gave no token. Check the source's .tenant, .client-id, and .key or .client-secret. The cause: "
                            + StringUtils.truncate(Problem.rootMessage(failure), 300));
        }
    }

    private IClientCredential credential() {
        if (source.key().isEmpty()) {
            return ClientCredentialFactory.createFromSecret(
                    source.clientSecret().strip());
        }
        try (InputStream file = Files.newInputStream(Path.of(source.key()))) {
            return ClientCredentialFactory.createFromCertificate(file, source.password());
        } catch (IOException | GeneralSecurityException | IllegalArgumentException unusable) {
            throw Problem.setup(
                    "The source's .key must be a PKCS #12 file (.pfx) with a certificate and its key, which .password opens: "
                            + unusable + ".");
        }
    }

    /** The library knows only HTTPS, and neither the environment's proxy nor our limits. */
    private IHttpResponse send(HttpRequest request) throws IOException, TimeoutException {
        String url = request.url().toString().replaceFirst("^https", login.getScheme());
        OutsideHttp.Reply reply = http.send(
                request.httpMethod() == HttpMethod.POST
                        ? OutsideHttp.post(
                                url, Map.of(), request.body().getBytes(UTF_8), "application/x-www-form-urlencoded")
                        : new HttpGet(url),
                TIMEOUT);
        return new HttpResponse().statusCode(reply.status()).body(reply.body());
    }
}
