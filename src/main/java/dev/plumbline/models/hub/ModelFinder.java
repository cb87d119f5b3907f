package dev.plumbline.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.models.Manifest;
import dev.plumbline.models.ModelNeeds;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.ModelSettings;
import dev.plumbline.models.Profile;
import dev.plumbline.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;

/** Turns a role's setting, which is a Hugging Face name, a folder or a manifest file, into a model on this machine. */
public final class ModelFinder {
    private static final Pattern HUB_NAME = Pattern.compile("(\\w[\\w.-]*/\\w[\\w.-]*)(?:@(\\w[\\w.-]*))?");

    /** The folder is null for the embedder that comes with the libraries. */
    public record Found(Manifest manifest, @Nullable Path folder) {}

    private final ModelSettings settings;
    private final Hub hub;
    private final ModelCache cache;

    /** For each role that is set, the fields of its manifest that the user gave: at least the name. */
    private final Map<ModelRole, ObjectNode> given = new EnumMap<>(ModelRole.class);

    /** A setting that cannot name a model is thrown at once, before anything is downloaded. */
    public ModelFinder(ModelSettings settings, Environment environment, OutsideHttp http) {
        this.settings = settings;
        this.hub = new Hub(environment, http);
        this.cache = new ModelCache(settings.dir(), environment, hub);
        for (ModelRole role : ModelRole.values()) {
            settings.choice(role).ifPresent(choice -> given.put(role, read(role, choice)));
        }
    }

    /** Downloads what is not in the cache. */
    public Found find(ModelRole role) throws IOException {
        ObjectNode fields = given.get(role);
        if (fields == null) {
            return fetch(settings.profile().manifest(role));
        }
        String name = fields.get("name").asText();
        if (Path.of(name).isAbsolute()) {
            Path folder = Path.of(name);
            return new Found(
                    overlay(
                            ModelFolder.describe(
                                    role,
                                    name,
                                    null,
                                    folder,
                                    ModelFolder.weights(folder).orElseThrow()),
                            fields),
                    folder);
        }
        Optional<Manifest> known = known(role);
        return fetch(overlay(known.isPresent() ? known.get() : resolve(role, name, revision(fields)), fields));
    }

    /** The roles whose model is not on this machine yet. Nothing is downloaded to find out. */
    public List<String> absent(ModelNeeds needs) {
        return Arrays.stream(ModelRole.values())
                .filter(needs::includes)
                .filter(role -> settings.server(role).isEmpty())
                .filter(role -> settings.enabled() || role == ModelRole.EMBEDDER)
                .filter(role -> !given.containsKey(role)
                        || !Path.of(given.get(role).get("name").asText()).isAbsolute())
                .filter(role -> known(role)
                        .filter(model -> isBundled(model) || cache.has(model))
                        .isEmpty())
                .map(ModelRole::label)
                .toList();
    }

    public Path builds(Manifest model) {
        return cache.builds(model);
    }

    public void requireHub() throws IOException {
        hub.requireReachable();
    }

    /** The manifest that is shipped for the role's model, or that its name was resolved to before. */
    private Optional<Manifest> known(ModelRole role) {
        ObjectNode fields = given.get(role);
        if (fields == null) {
            return Optional.of(settings.profile().manifest(role));
        }
        String name = fields.get("name").asText();
        return shipped(role)
                .filter(model -> model.name().equals(name)
                        && fields.path("revision").asText(model.revision()).equals(model.revision()))
                .findFirst()
                .or(() -> Optional.of(cache.pin(name, revision(fields), role))
                        .filter(Files::exists)
                        .map(pin -> Json.read(new String(Disk.read(pin), UTF_8), Manifest.class)));
    }

    private Found fetch(Manifest model) throws IOException {
        return new Found(model, isBundled(model) ? null : cache.fetch(model.name(), model.revision(), model.files()));
    }

    /** Downloads the model as it is on the hub now, and pins that commit for later starts. */
    private Manifest resolve(ModelRole role, String name, String revision) throws IOException {
        Hub.Remote tokenizer = hub.describe(name, revision, ModelFolder.TOKENIZER)
                .orElseThrow(() -> new IOException("there is no folder " + name + ", and the hub has no "
                        + ModelFolder.TOKENIZER + " under that name"));
        String commit = tokenizer.commit();
        Optional<Hub.Remote> weights = Optional.empty();
        for (String file : ModelFolder.WEIGHTS) {
            weights = weights.isPresent() ? weights : hub.describe(name, commit, file);
        }
        Manifest.Asset chosen = weights.orElseThrow(() -> new IOException(name + " has none of " + ModelFolder.WEIGHTS))
                .asset();
        List<Manifest.Asset> assets = new ArrayList<>(List.of(tokenizer.asset(), chosen));
        for (String file : Stream.concat(
                        ModelFolder.CONFIGS.stream(), Stream.of(chosen.name() + ModelFolder.EXTERNAL_DATA))
                .toList()) {
            hub.describe(name, commit, file).ifPresent(remote -> assets.add(remote.asset()));
        }
        Manifest manifest = ModelFolder.describe(role, name, commit, cache.fetch(name, commit, assets), chosen.name());
        Stream.of(revision, commit).forEach(each -> Disk.write(cache.pin(name, each, role), Json.write(manifest)));
        return manifest;
    }

    /** The revision and the files always describe what was really loaded. */
    private static Manifest overlay(Manifest described, ObjectNode fields) {
        ObjectNode merged = Json.MAPPER.valueToTree(described);
        merged.setAll(fields.deepCopy().remove(List.of("revision", "files")));
        return Json.MAPPER.convertValue(merged, Manifest.class);
    }

    private static ObjectNode read(ModelRole role, String choice) {
        String setting = "plumbline.models." + role.label() + " is " + choice;
        Path path = Path.of(choice).toAbsolutePath().normalize();
        boolean isFile = Files.isRegularFile(path);
        ObjectNode fields = isFile
                ? manifestFile(role, path, setting)
                : Json.MAPPER.createObjectNode().put("name", choice);
        String name = fields.get("name").asText();
        Path folder = isFile ? path.resolveSibling(name).normalize() : path;
        Matcher hubName = HUB_NAME.matcher(name);
        if (Files.isRegularFile(folder.resolve(ModelFolder.TOKENIZER))
                && ModelFolder.weights(folder).isPresent()) {
            return fields.put("name", folder.toString());
        }
        if (!Files.isDirectory(folder) && hubName.matches()) {
            fields.put("name", hubName.group(1));
            return hubName.group(2) == null ? fields : fields.put("revision", hubName.group(2));
        }
        if (shipped(role).anyMatch(model -> model.name().equals(name))) {
            return fields;
        }
        throw Problem.setup(
                setting + (isFile ? ", whose name " + name : ", which")
                        + " must be a Hugging Face name such as owner/model, or a folder with tokenizer.json and either model.onnx or model.safetensors.");
    }

    private static ObjectNode manifestFile(ModelRole role, Path file, String setting) {
        try {
            Fields fields = Fields.parse(Texts.ofFile(Disk.read(file)));
            fields.requiredText("name");
            fields.integer("window", 16, 512);
            if (fields.node().has("calibration")) {
                throw Problem.invalid(
                        "Remove its \"calibration\", which \"plumbline fit\" wrote and nothing reads any more.");
            }
            ObjectNode node = (ObjectNode) fields.node();
            node.properties().removeIf(field -> field.getValue().isNull());
            Manifest usual = Profile.LIGHT.manifest(role);
            Json.MAPPER
                    .reader()
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .treeToValue(Json.MAPPER.<ObjectNode>valueToTree(usual).setAll(node), Manifest.class);
            if (!node.path("kind").asText(role.label()).equals(role.label())
                    || !revision(node).matches("\\w[\\w.-]*")) {
                throw Problem.invalid(
                        "Its kind must be " + role.label() + ", and its revision a branch, a tag or a commit.");
            }
            return node;
        } catch (Problem | JsonProcessingException e) {
            throw Problem.setup(setting + ", which is not a usable manifest: "
                    + (e instanceof JsonProcessingException wrong ? wrong.getOriginalMessage() : e.getMessage()));
        }
    }

    private static String revision(ObjectNode fields) {
        return fields.path("revision").asText("main");
    }

    private static Stream<Manifest> shipped(ModelRole role) {
        return Arrays.stream(Profile.values()).map(profile -> profile.manifest(role));
    }

    private static boolean isBundled(Manifest model) {
        return model.name().equals(Profile.LIGHT.manifest(ModelRole.EMBEDDER).name());
    }
}
