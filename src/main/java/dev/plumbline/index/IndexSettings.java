package dev.plumbline.index;

import dev.plumbline.base.Problem;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Pattern;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

/**
 * The search index.
 *
 * @param type The [store](stores.md): {@code lucene}, {@code qdrant} or {@code milvus}.
 * @param url The store's gRPC address; {@code https} switches TLS on. Default: the store's port on this machine.
 * @param apiKey The store's key or token.
 * @param collection The start of the collection's name.
 * @param candidates Passages that the reranker reads for each search of a question. For {@code /api/v1/search} it
 *     reads at least {@code limit}.
 */
@Validated
@ConfigurationProperties(prefix = "plumbline.index", ignoreUnknownFields = false)
public record IndexSettings(
        @DefaultValue("lucene") Type type,
        @Nullable String url,
        @Nullable String apiKey,

        @DefaultValue("plumbline") @Pattern(regexp = "[A-Za-z]\\w{0,100}")
        String collection,

        @DefaultValue("8") @Min(1) @Max(200) int candidates) {

    public enum Type {
        LUCENE,
        QDRANT,
        MILVUS
    }

    /** The address, with the store's usual gRPC port where none is given. */
    public URI address(int usualPort) {
        String text = url == null || url.isBlank() ? "127.0.0.1" : url.strip();
        try {
            URI given = new URI(text.contains("://") ? text.replaceFirst("^grpc", "http") : "http://" + text);
            if (given.getHost() != null
                    && given.getUserInfo() == null
                    && given.getScheme().matches("https?")) {
                boolean hostedMilvus = type == Type.MILVUS && given.getScheme().equals("https");
                return new URI(
                        given.getScheme(),
                        null,
                        given.getHost(),
                        given.getPort() >= 0 ? given.getPort() : hostedMilvus ? 443 : usualPort,
                        null,
                        null,
                        null);
            }
        } catch (URISyntaxException e) {
            throw Problem.setup("plumbline.index.url is not a URL: " + e.getReason() + ".");
        }
        throw Problem.setup("plumbline.index.url must be a URL such as http://127.0.0.1:" + usualPort
                + ", with no user or password in it.");
    }

    /** Milvus's database, which is the URL's path. */
    public Optional<String> database() {
        return Optional.ofNullable(url)
                .map(text -> text.strip().replaceAll("^(?:\\w+://)?[^/]*/?|/*(?:\\?.*)?$", ""))
                .filter(name -> !name.isEmpty());
    }

    public Optional<String> key() {
        return Optional.ofNullable(apiKey).filter(key -> !key.isBlank());
    }

    @Override
    public String toString() {
        return "IndexSettings[" + type + "]";
    }
}
