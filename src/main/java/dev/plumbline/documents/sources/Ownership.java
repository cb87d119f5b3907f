package dev.plumbline.documents.sources;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.access.Visibility;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The groups that own each folder and source, as the settings name them. */
@Component
public class Ownership {
    private final List<Restriction> owned = new ArrayList<>();

    Ownership(CorpusSettings corpus, Sources sources) {
        corpus.folders()
                .forEach((name, folder) -> add(
                        "plumbline.corpus.folders." + name, requireNonNullElse(folder.path(), name), folder.owners()));
        sources.all().forEach((name, source) -> add("plumbline.sources." + name, name, source.owners()));
    }

    private void add(String setting, String folder, List<String> owners) {
        if (!owners.isEmpty()) {
            owned.add(new Restriction(
                    VisibilityRules.prefix(folder), Visibility.requireGroups(setting + ".owners", owners)));
        }
    }

    /** An administrator owns everything. */
    public boolean ownsAny(Principal who) {
        return who.may(Access.ADMIN) || foldersOf(who).findAny().isPresent();
    }

    /** True if the path lies in a folder of theirs, at any depth. */
    public boolean covers(Principal who, String path) {
        return who.may(Access.ADMIN) || foldersOf(who).anyMatch(folder -> folder.covers(path));
    }

    /** A key that is confined to tags, or only sends observations, owns nothing. */
    private Stream<Restriction> foldersOf(Principal who) {
        List<String> groups = requireNonNullElse(who.scope().groups(), List.of());
        boolean mayOwn = who.scope().tags().isEmpty() && (who.may(Access.ASK) || who.may(Access.REVIEW));
        return owned.stream().filter(folder -> mayOwn && !Collections.disjoint(folder.groups(), groups));
    }
}
