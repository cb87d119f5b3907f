package dev.plumbline.documents.connectors.api;

import com.google.api.client.http.HttpResponseException;
import com.google.auth.oauth2.ServiceAccountCredentials;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.sources.Source;
import dev.plumbline.text.Markup;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Gets a service account's tokens from Google. With a user in the settings it acts as that user. */
public record GoogleTokens(Source source, OutsideHttp http) {
    /** A new one, for a scope such as "drive.readonly". */
    public String forScope(String scope) {
        ServiceAccountCredentials account;
        try (InputStream file = Files.newInputStream(Path.of(source.key()))) {
            account = ServiceAccountCredentials.fromStream(file, http::forGoogle);
        } catch (IOException | IllegalArgumentException unusable) {
            throw Problem.setup("The source's .key must be the file of a service account's JSON key: "
                    + unusable.getClass().getSimpleName() + " at " + source.key() + ".");
        }
        try {
            return account.toBuilder()
                    .setScopes(List.of("https://www.googleapis.com/auth/" + scope))
                    .setServiceAccountUser(StringUtils.stripToNull(source.user()))
                    .build()
                    .refreshAccessToken()
                    .getTokenValue();
        } catch (IOException failure) {
            int status = Problem.causes(failure).stream()
                    .filter(HttpResponseException.class::isInstance)
                    .mapToInt(cause -> ((HttpResponseException) cause).getStatusCode())
                    .findFirst()
                    .orElse(503);
            throw new BearerApi.Refused(
                    status,
                    "Google gave no token for " + scope + ". Check the source's .key and .user. The cause: "
                            + StringUtils.truncate(Markup.oneLine(Problem.rootMessage(failure)), 300));
        }
    }
}
