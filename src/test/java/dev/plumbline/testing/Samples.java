package dev.plumbline.testing;

import static java.util.stream.Collectors.joining;

import dev.plumbline.base.Disk;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.text.Passage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** Three one-line documents that serve many tests. */
public final class Samples {
    public static final String LEAVE = "Staff get 23 days of paid leave a year. Up to 4 unused days carry over.";
    public static final String TRAVEL = "Hotels are refunded up to 140 euros a night. Claims are due within 21 days.";
    public static final String LAPTOP = "Laptops are replaced every 3 years.";

    private Samples() {}

    public static Path folder() {
        try {
            return Files.createTempDirectory(Files.createDirectories(Path.of("target", "scratch")), "test")
                    .toAbsolutePath();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Path corpus() {
        Path folder = folder();
        write(folder.resolve("people/leave.md"), LEAVE);
        write(folder.resolve("travel.md"), TRAVEL);
        write(folder.resolve("laptop.txt"), LAPTOP);
        return folder;
    }

    public static void write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static void move(Path from, Path to) {
        try {
            Files.createDirectories(to.getParent());
            Files.move(from, to);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** All the files under the folder as one text, whatever they hold. */
    public static String allText(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile)
                    .map(file -> new String(Disk.read(file), StandardCharsets.ISO_8859_1))
                    .collect(joining("\n"));
        }
    }

    public static CheckRequest request(String answer, String... contexts) {
        return new CheckRequest(answer, Arrays.stream(contexts).map(Passage::of).toList(), null);
    }

    public static CorpusSettings corpusSettings(String... pairs) {
        return settings(CorpusSettings.class, pairs);
    }

    public static ModelSettings modelSettings(String... pairs) {
        return settings(ModelSettings.class, pairs);
    }

    private static <T> T settings(Class<T> type, String... pairs) {
        Map<String, Object> values = new HashMap<>();
        Arrays.stream(pairs).map(pair -> pair.split("=", 2)).forEach(pair -> values.put("group." + pair[0], pair[1]));
        return new Binder(new MapConfigurationPropertySource(values)).bindOrCreate("group", type);
    }

    public static final OutsideHttp HTTP = new OutsideHttp(new StandardEnvironment());
}
