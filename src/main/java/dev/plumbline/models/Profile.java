package dev.plumbline.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.io.ClassPathResource;

/** A set of default models, each with its manifest under resources/models. */
public enum Profile {
    LIGHT,
    MULTILINGUAL;

    private static final Map<String, Manifest> SHIPPED = new ConcurrentHashMap<>();

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Manifest manifest(ModelRole role) {
        return SHIPPED.computeIfAbsent(
                switch (role) {
                    case EMBEDDER -> this == LIGHT ? "all-MiniLM-L6-v2" : "paraphrase-multilingual-MiniLM-L12-v2";
                    case RERANKER -> this == LIGHT ? "ms-marco-MiniLM-L6-v2" : "mmarco-mMiniLMv2-L12-H384-v1";

                    case ENTAILMENT -> this == LIGHT ? "DeBERTa-v3-base-mnli-fever-anli" : "mDeBERTa-v3-base-mnli-xnli";
                    case READER -> "flan-t5-base";
                },
                Profile::read);
    }

    private static Manifest read(String name) {
        try {
            return Json.read(
                    new ClassPathResource("models/" + name + ".json").getContentAsString(UTF_8), Manifest.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
