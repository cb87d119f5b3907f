package dev.plumbline.models;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.text.Language;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * All that Plumbline knows about one model. docs/models.md describes the JSON form.
 *
 * @param name the repository on the hub, or the path of a folder
 * @param revision the commit on the hub; for a folder, a hash of the weights
 * @param labels a classifier's outputs in their order, from the model's own config
 * @param window the most tokens that the model reads
 * @param quantize true to run the weights as 8-bit integers
 * @param languages the codes of those that it reads, such as "en"; empty for all
 */
public record Manifest(
        ModelRole kind,
        String name,
        String revision,
        List<Asset> files,
        Architecture architecture,
        List<String> labels,
        int window,
        Pooling pooling,
        Prefixes prefixes,
        boolean quantize,
        List<String> languages) {

    public Manifest {
        languages = requireNonNullElse(languages, List.of()); // a manifest that an earlier release pinned has none
    }

    public boolean reads(String text) {
        if (languages.isEmpty()) {
            return true;
        }
        Language language = Language.of(text);
        return language == Language.UNKNOWN || languages.contains(language.code);
    }

    /** A file of the model. The hub gives no SHA-256 for a small file, so that is null until it is downloaded. */
    public record Asset(String name, long size, @Nullable String sha256) {}

    /**
     * What the shapes of the weights do not tell.
     *
     * @param type the config's model_type
     * @param epsilon of the layer normalization
     */
    public record Architecture(String type, int heads, double epsilon) {}

    /** How an embedder's token vectors become one vector: their mean, or the first token's. */
    public enum Pooling {
        MEAN,
        CLS;

        @JsonValue
        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What an embedder was trained to see before a query and before a passage, such as "query: ". */
    public record Prefixes(String query, String passage) {
        public Prefixes {
            query = requireNonNullElse(query, "");
            passage = requireNonNullElse(passage, "");
        }
    }

    /** The name without its owner or its parent folders. */
    public String shortName() {
        return name.replaceFirst(".*[/\\\\]", "");
    }

    /** Differs between any two models whose outputs can differ. */
    public String identity() {
        return name + "@"
                + Hashes.ofParts(revision, Json.write(List.of(architecture, labels, window, pooling, prefixes)))
                        .substring(0, 12);
    }
}
