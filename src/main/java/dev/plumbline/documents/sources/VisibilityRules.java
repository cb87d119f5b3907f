package dev.plumbline.documents.sources;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Visibility;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Tags;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Works out a document's tags and groups from its upload and the settings. Nothing in the file can give it a group. */
@Component
public class VisibilityRules {
    /** By the start of a path, in lower case and with its last slash; the longest first. */
    private final Map<String, List<String>> folders = new TreeMap<>(Comparator.reverseOrder());

    private final Sources sources;

    VisibilityRules(CorpusSettings corpus, Sources sources) {
        this.sources = sources;
        sources.all().forEach((name, source) -> {
            if (source.groups() != null) {
                folders.put(prefix(name), Tags.normalize(source.groups()));
            }
        });
        corpus.folders().forEach((name, folder) -> {
            String setting = "plumbline.corpus.folders." + name;
            if ((folder.owners().isEmpty() || !folder.groups().isEmpty())
                    && folders.put(
                                    prefix(requireNonNullElse(folder.path(), name)),
                                    Visibility.requireGroups(setting + ".groups", folder.groups()))
                            != null) {
                throw Problem.setup(
                        setting + " is for a folder that another setting gives groups to. List them in one.");
            }
        });
    }

    static String prefix(String folder) {
        String path = Normalizer.normalize(folder.strip(), Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replace('\\', '/');
        return (path + "/").replaceFirst("^\\.?/+", "").replaceFirst("/+$", "/");
    }

    /**
     * The upload's groups count first, and then those of the deepest folder that has any.
     *
     * @param ownTags from its path and its front matter
     * @return empty for a document whose source is no longer in the settings
     */
    public Optional<Visibility> of(String path, Origin origin, Visibility given, List<String> ownTags) {
        Optional<List<String>> tags = origin == Origin.SOURCE
                ? sources.ownerOf(path).map(sources.all()::get).map(Source::tags)
                : Optional.of(given.tags());
        List<String> groups = groupsOf(path, given);
        return tags.map(more -> new Visibility(
                Tags.normalize(Stream.concat(more.stream(), ownTags.stream()).toList()),
                groups,
                ruleOf(path, origin, given)));
    }

    /** A rule on record holds until a sync replaces it, even if the settings no longer ask for the source's rights. */
    public String ruleOf(String path, Origin origin, Visibility given) {
        boolean needsOne = origin == Origin.SOURCE
                && sources.ownerOf(path)
                        .map(sources.all()::get)
                        .filter(Source::hasOwnRights)
                        .isPresent();
        return needsOne && given.rule().isEmpty() ? Visibility.UNKNOWN_RULE : given.rule();
    }

    /** What a caller must pass to be told the names of any of the source's documents. */
    public Visibility ofSource(String name) {
        return new Visibility(
                List.of(), groupsOf(name, Visibility.OPEN), ruleOf(name + "/", Origin.SOURCE, Visibility.OPEN));
    }

    public List<String> groupsOf(String path, Visibility given) {
        return given.groups().isEmpty()
                ? restrictionOf(path).map(Restriction::groups).orElse(List.of())
                : given.groups();
    }

    /** That of the deepest folder or source around the path that has groups. */
    public Optional<Restriction> restrictionOf(String path) {
        return restrictions().filter(restriction -> restriction.covers(path)).findFirst();
    }

    public Stream<Restriction> restrictions() {
        return folders.entrySet().stream().map(folder -> new Restriction(folder.getKey(), folder.getValue()));
    }

    /** The folders that have groups but none of the documents, as a misspelt one has not. Sources may still be syncing. */
    public List<String> unused(Collection<String> paths) {
        return restrictions()
                .filter(each -> sources.ownerOf(each.folder()).isEmpty()
                        && paths.stream().noneMatch(each::covers))
                .map(each -> each.folder().isEmpty() ? "/" : each.folder().replaceFirst("/$", ""))
                .toList();
    }
}
