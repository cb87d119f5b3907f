package dev.plumbline.eval.fit;

import dev.plumbline.base.Disk;
import dev.plumbline.base.Hashes;
import dev.plumbline.models.OutputStore;
import dev.plumbline.models.Vectors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The models' outputs in a file, so that a fit can be interrupted, or run again after a change, without computing them again. */
public final class DiskOutputs implements OutputStore {
    private final Map<String, float[]> outputs = new ConcurrentHashMap<>();
    private final Path file;

    /** A line is a key, a tab, the output in Base64, and a tab that shows that a crash did not cut it short. */
    public DiskOutputs(Path file) {
        this.file = file;
        if (Files.exists(file)) {
            try (Stream<String> lines = Files.lines(file)) {
                lines.map(line -> line.split("\t", -1))
                        .filter(parts -> parts.length == 3)
                        .forEach(parts -> outputs.put(
                                parts[0], Vectors.read(Base64.getDecoder().decode(parts[1]))));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public float @Nullable [] get(String model, List<String> input) {
        return outputs.get(key(model, input));
    }

    @Override
    public synchronized void put(String model, List<String> input, float[] output) {
        String key = key(model, input);
        if (outputs.putIfAbsent(key, output) == null) {
            Disk.append(file, "\n" + key + "\t" + Base64.getEncoder().encodeToString(Vectors.bytes(output)) + "\t");
        }
    }

    private static String key(String model, List<String> input) {
        return Hashes.ofParts(Stream.concat(Stream.of(model), input.stream()).toArray(String[]::new))
                .substring(0, 32);
    }
}
