package dev.plumbline.models.hub;

import static java.util.Objects.requireNonNull;

import dev.plumbline.base.Hashes;
import dev.plumbline.models.Manifest;
import dev.plumbline.models.ModelRole;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;

/** Keeps downloaded models, in the layout of the Hugging Face cache so that other tools' copies are used too. */
final class ModelCache {
    private static final Logger LOG = LoggerFactory.getLogger(ModelCache.class);

    private final Path root;
    private final Hub hub;

    ModelCache(@Nullable String dir, Environment environment, Hub hub) {
        String home = environment.getProperty("HOME", System.getProperty("user.home"));
        String caches = environment.getProperty("XDG_CACHE_HOME", home + "/.cache");
        String hubHome = environment.getProperty("HF_HOME", caches + "/huggingface");
        String chosen = dir != null ? dir : environment.getProperty("HF_HUB_CACHE", hubHome + "/hub");
        this.root = Path.of(chosen.startsWith("~/") ? home + chosen.substring(1) : chosen);
        this.hub = hub;
    }

    /** Returns the folder that holds the model's files, each with the right checksum. */
    @SuppressWarnings("try") // the lock is held, not read
    Path fetch(String name, String revision, List<Manifest.Asset> assets) throws IOException {
        Path repository = repository(name);
        Path folder = snapshot(name, revision);
        for (Manifest.Asset asset : assets) {
            Path file = folder.resolve(asset.name());
            if (isStillWhole(file, asset, repository)) {
                continue;
            }
            Files.createDirectories(requireNonNull(file.getParent()));
            try (FileChannel channel = FileChannel.open(
                            repository.resolve("plumbline.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                    FileLock lock = channel.lock()) {
                if (!isWhole(file, asset)) { // another process may have fetched it meanwhile
                    download(name, revision, asset, file);
                }
            }
        }
        return folder;
    }

    /** By size alone; loading checks the checksums. */
    boolean has(Manifest model) {
        return model.files().stream()
                .allMatch(asset -> snapshot(model.name(), model.revision())
                                .resolve(asset.name())
                                .toFile()
                                .length()
                        == asset.size());
    }

    /** Where the manifest is kept that a name was first resolved to, which pins its commit. */
    Path pin(String name, String revision, ModelRole role) {
        return repository(name).resolve("plumbline").resolve(role.label() + "-" + revision + ".json");
    }

    /** Where the graphs that are built from the model's weights are kept. A model in a folder has its place by its path. */
    Path builds(Manifest model) {
        return repository(
                        Path.of(model.name()).isAbsolute()
                                ? "local/" + Hashes.ofParts(model.name()).substring(0, 16)
                                : model.name())
                .resolve("plumbline")
                .resolve(model.kind().label());
    }

    private Path repository(String name) {
        return root.resolve("models--" + name.replace("/", "--"));
    }

    private Path snapshot(String name, String revision) {
        return repository(name).resolve("snapshots").resolve(revision);
    }

    private void download(String name, String revision, Manifest.Asset asset, Path file) throws IOException {
        Path part = file.resolveSibling(file.getFileName() + ".part");
        boolean resumed = Files.exists(part);
        hub.download(name, revision, asset, part);
        if (isWhole(part, asset)) {
            Files.move(part, file, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.ATOMIC_MOVE);
            return;
        }
        Files.delete(part);
        if (!resumed) {
            throw new IOException("the downloaded " + asset.name() + " does not have the pinned checksum");
        }
        LOG.warn("The earlier part of {} was damaged; starting it again", asset.name());
        download(name, revision, asset, file);
    }

    /** Reading gigabytes takes seconds, so a file that has passed is checked again only when it has been written to. */
    private static boolean isStillWhole(Path file, Manifest.Asset asset, Path repository) throws IOException {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        Path passed = repository
                .resolve("plumbline")
                .resolve("checked")
                .resolve(Hashes.ofParts(asset.toString(), Files.size(file) + " " + Files.getLastModifiedTime(file)));
        if (Files.exists(passed)) {
            return true;
        }
        boolean isWhole = isWhole(file, asset);
        if (isWhole && !passed.toFile().mkdirs()) {
            LOG.debug("{} cannot be written, so each start checks {}", passed, file);
        }
        return isWhole;
    }

    private static boolean isWhole(Path file, Manifest.Asset asset) throws IOException {
        return Files.isRegularFile(file)
                && Files.size(file) == asset.size()
                && (asset.sha256() == null || Hashes.ofFile(file).equals(asset.sha256()));
    }
}
