package dev.plumbline.models;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.core.io.ClassPathResource;

/** A set of default models, each with its manifest under resources/models. */
public enum Profile {
    LIGHT("flan-t5-base", 3, 0.3),
    ACCURATE("flan-t5-large", 5, 0.7);

    private static final Map<String, Manifest> SHIPPED = new ConcurrentHashMap<>();

    private final String reader;

    private final int gigabytes;
    private final double reread;

    Profile(String reader, int gigabytes, double reread) {
        this.reread = reread;
        this.reader = reader;
        this.gigabytes = gigabytes;
    }

    /** The larger profile, if the machine or its container has more memory than that needs. */
    static Profile forThisMachine() {
        return memory() > (long) ACCURATE.gigabytes << 30 ? ACCURATE : LIGHT;
    }

    /** In bytes. In a container it is the container's limit. */
    public static long memory() {
        return ((com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                .getTotalMemorySize();
    }

    /** The least memory that a server needs. */
    public int gigabytes() {
        return gigabytes;
    }

    /** The share of claims that a fit lets the reader be asked about. It trades time for accuracy. */
    public double reread() {
        return reread;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public Manifest manifest(ModelRole role) {
        return SHIPPED.computeIfAbsent(
                switch (role) {
                    case EMBEDDER -> "all-MiniLM-L6-v2";
                    case RERANKER -> "ms-marco-MiniLM-L6-v2";
                    case EXTRACTOR -> "tinyroberta-squad2";
                    case ENTAILMENT -> "DeBERTa-v3-base-mnli-fever-anli";
                    case READER -> reader;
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
