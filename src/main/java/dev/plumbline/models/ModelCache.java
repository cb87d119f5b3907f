package dev.plumbline.models;

import dev.plumbline.base.Hashes;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;

/** Keeps downloaded models, in the layout of the Hugging Face cache so that other tools' copies are used too. */
final class ModelCache {
    private static final Logger LOG = LoggerFactory.getLogger(ModelCache.class);

    private final Path root;
    private final Hub hub;

    ModelCache(@Nullable String dir, Environment environment) {
        String home = environment.getProperty("HOME", System.getProperty("user.home"));
        String caches = environment.getProperty("XDG_CACHE_HOME", home + "/.cache");
        String hubHome = environment.getProperty("HF_HOME", caches + "/huggingface");
        String chosen = dir != null ? dir : environment.getProperty("HF_HUB_CACHE", hubHome + "/hub");
        this.root = Path.of(chosen.startsWith("~/") ? home + chosen.substring(1) : chosen);
        this.hub = new Hub(environment);
    }

    /** Returns the folder that holds the model's files, each with the right checksum. */
    @SuppressWarnings("try") // the lock is held, not read
    Path fetch(PinnedModel model) throws IOException {
        Path repository = repository(model);
        Path folder = snapshot(model);
        for (PinnedModel.Asset asset : List.of(model.tokenizer(), model.weights())) {
            Path file = folder.resolve(asset.name());
            if (isWhole(file, asset)) {
                continue;
            }
            Files.createDirectories(folder);
            try (FileChannel channel = FileChannel.open(
                            repository.resolve("plumbline.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                    FileLock lock = channel.lock()) {
                if (!isWhole(file, asset)) { // another process may have fetched it meanwhile
                    download(model, asset, file);
                }
            }
        }
        return folder;
    }

    /** By size alone; loading checks the checksums. */
    boolean has(PinnedModel model) {
        return Stream.of(model.tokenizer(), model.weights())
                .allMatch(
                        asset -> snapshot(model).resolve(asset.name()).toFile().length() == asset.size());
    }

    void requireHub() throws IOException {
        hub.requireReachable();
    }

    private Path repository(PinnedModel model) {
        return root.resolve("models--" + model.repository().replace("/", "--"));
    }

    private Path snapshot(PinnedModel model) {
        return repository(model).resolve("snapshots").resolve(model.revision());
    }

    private void download(PinnedModel model, PinnedModel.Asset asset, Path file) throws IOException {
        Path part = file.resolveSibling(asset.name() + ".part");
        boolean resumed = Files.exists(part);
        hub.download(model, asset, part);
        if (isWhole(part, asset)) {
            Files.move(part, file, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.ATOMIC_MOVE);
            return;
        }
        Files.delete(part);
        if (!resumed) {
            throw new IOException("the downloaded " + asset.name() + " does not have the pinned checksum");
        }
        LOG.warn("The earlier part of {} was damaged; starting it again", asset.name());
        download(model, asset, file);
    }

    private static boolean isWhole(Path file, PinnedModel.Asset asset) throws IOException {
        return Files.isRegularFile(file)
                && Files.size(file) == asset.size()
                && Hashes.ofFile(file).equals(asset.sha256());
    }
}
