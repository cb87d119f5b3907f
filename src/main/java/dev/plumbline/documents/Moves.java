package dev.plumbline.documents;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.plumbline.access.Visibility;
import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.FolderFiles;
import dev.plumbline.documents.sources.FolderFiles.Known;
import dev.plumbline.documents.sources.Restriction;
import dev.plumbline.documents.sources.VisibilityRules;
import dev.plumbline.index.VisibilityHistory;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/**
 * Keeps a restricted file restricted when it is moved or copied within the corpus folder. The groups that it carries hold
 * until an administrator changes them, or a setting gives its new folder groups of its own.
 */
@Component
class Moves {
    private final FolderFiles files;
    private final VisibilityRules rules;
    private final VisibilityHistory history;
    private final TransactionTemplate transaction;

    Moves(FolderFiles files, VisibilityRules rules, VisibilityHistory history, TransactionTemplate transaction) {
        this.files = files;
        this.rules = rules;
        this.history = history;
        this.transaction = transaction;
    }

    /** The groups that the file carries, in the form of an upload's. */
    Visibility given(String path) {
        return files.find(path).flatMap(this::carriedBy).map(Moves::asGiven).orElse(Visibility.OPEN);
    }

    /** The same for each file that carries groups, by path. */
    Map<String, Visibility> carried() {
        Map<String, Visibility> carried = new TreeMap<>();
        files.carrying()
                .forEach((path, file) -> carriedBy(file).ifPresent(brought -> carried.put(path, asGiven(brought))));
        return carried;
    }

    private static Visibility asGiven(Restriction carried) {
        return new Visibility(List.of(), carried.groups());
    }

    /** An administrator's word on a file that carries groups. With no groups it follows its folder again. */
    void regroup(String path, List<String> groups) {
        files.find(path)
                .ifPresent(file -> transaction.executeWithoutResult(status -> files.put(
                        new Known(path, file.hash(), groups.isEmpty() ? null : Restriction.ofFile(path, groups)))));
    }

    /** A setting around both the old place and the new one, such as that for "/", says nothing about the move. */
    private Optional<Restriction> carriedBy(Known file) {
        return Optional.ofNullable(file.carried())
                .filter(carried ->
                        rules.restrictionOf(file.path()).map(carried::isBelow).orElse(true));
    }

    private Optional<Restriction> restrictionOf(Known file) {
        return carriedBy(file).or(() -> rules.restrictionOf(file.path()));
    }

    /**
     * Puts files on record before they are indexed, and returns the groups of those that now carry some, by path.
     *
     * @param changed the paths of the listing that may be new or changed
     * @param indexed the folder's documents on record, by path
     */
    Map<String, List<String>> note(
            CorpusFolder.Listing listing, Collection<String> changed, Map<String, DocumentRecord> indexed) {
        return requireNonNull(transaction.execute(status -> new Pass(listing, indexed).note(changed)));
    }

    /** One comparison of the listing with the files that were known before it. */
    private final class Pass {
        private final CorpusFolder.Listing listing;
        private final Map<String, DocumentRecord> indexed;
        private final NavigableMap<String, Known> known = files.all();
        private final Map<String, List<Known>> byHash =
                known.values().stream().filter(file -> !file.hash().isEmpty()).collect(groupingBy(Known::hash));
        private final Map<String, List<Known>> vanishedByName;
        private final Map<String, List<String>> carrying = new TreeMap<>();

        Pass(CorpusFolder.Listing listing, Map<String, DocumentRecord> indexed) {
            this.listing = listing;
            this.indexed = indexed;
            Set<String> present = new HashSet<>(listing.hashes().values());
            this.vanishedByName = indexed.keySet().stream()
                    .filter(path -> !listing.files().containsKey(path))
                    .map(path -> known.getOrDefault(path, new Known(path, "", null)))
                    .filter(file -> !present.contains(file.hash()))
                    .collect(groupingBy(file -> nameOf(file.path())));
        }

        Map<String, List<String>> note(Collection<String> changed) {
            List<Known> untraced = new ArrayList<>();
            for (String path : changed) {
                Known before = known.get(path);
                Known file = new Known(
                        path, listing.hashes().getOrDefault(path, ""), before == null ? null : before.carried());
                if (file.equals(before)) {
                    continue;
                }
                boolean isNew = !indexed.containsKey(path);
                List<Known> origins = before == null && !isNew ? List.of() : originsOf(file, isNew);
                if (origins.isEmpty() && before == null && isNew) {
                    untraced.add(file);
                } else {
                    put(
                            file,
                            origins.stream()
                                    .flatMap(origin -> restrictionOf(origin).stream())
                                    .findFirst());
                    closeOldAnswers(path, origins);
                }
            }
            Map<String, Optional<Restriction>> byFolder = new HashMap<>();
            untraced.forEach(
                    file -> byFolder.computeIfAbsent(folderOf(file.path()), any -> ofRenamedFolder(file.path())));
            untraced.forEach(file -> put(file, byFolder.getOrDefault(folderOf(file.path()), Optional.empty())));
            known.values().stream()
                    .filter(file -> !listing.files().containsKey(file.path())
                            && listing.outageAround(file.path()).isEmpty())
                    .filter(file -> restrictionOf(file).isEmpty())
                    .forEach(file -> files.delete(file.path()));
            return carrying;
        }

        private void put(Known file, Optional<Restriction> brought) {
            Known noted = brought.map(restriction -> new Known(file.path(), file.hash(), restriction))
                    .filter(moved -> carriedBy(moved).isPresent())
                    .orElse(file);
            files.put(noted);
            known.put(noted.path(), noted);
            if (!noted.equals(file)) {
                carrying.put(noted.path(), requireNonNull(noted.carried()).groups());
            }
        }

        /**
         * What the file may have been before: one with its content that has just gone; else one with its content that is
         * open, or any with it; else, since a file can be edited on the way, one with its name that has just gone.
         */
        private List<Known> originsOf(Known file, boolean isNew) {
            List<Known> twins = byHash.getOrDefault(file.hash(), List.of());
            return Stream.of(
                            twins.stream().filter(this::hasJustGone).toList(),
                            twins.stream()
                                    .filter(twin -> restrictionOf(twin).isEmpty())
                                    .toList(),
                            twins,
                            isNew
                                    ? vanishedByName.getOrDefault(nameOf(file.path()), List.<Known>of())
                                    : List.<Known>of())
                    .filter(candidates -> !candidates.isEmpty())
                    .findFirst()
                    .orElse(List.of());
        }

        private boolean hasJustGone(Known file) {
            return indexed.containsKey(file.path()) && !listing.files().containsKey(file.path());
        }

        /** Recorded answers name a file by its old path. The groups of its new place hold for them before it is indexed there. */
        private void closeOldAnswers(String path, List<Known> origins) {
            for (Known origin : origins.stream().filter(this::hasJustGone).toList()) {
                history.noteMove(origin.path(), path);
                List<String> tags =
                        requireNonNull(indexed.get(origin.path())).visibility().tags();
                restrictionOf(requireNonNull(known.get(path)))
                        .ifPresent(now -> history.retire(origin.path(), new Visibility(tags, now.groups())));
            }
        }

        /** A new file is restricted like its neighbours if they all came from a restricted folder that is now gone. */
        private Optional<Restriction> ofRenamedFolder(String path) {
            List<String> folders = CorpusFolder.foldersAround(path);
            for (int depth = folders.size() - 1; depth > 0; depth--) {
                String folder = folders.get(depth);
                List<Known> neighbours = known.subMap(folder + "/", folder + (char) ('/' + 1)).values().stream()
                        .filter(file -> listing.files().containsKey(file.path()))
                        .toList();
                if (!neighbours.isEmpty()) {
                    return neighbours.stream().allMatch(file -> carriedBy(file).isPresent())
                            ? neighbours.stream()
                                    .min(Comparator.comparingInt(file -> CorpusFolder.foldersAround(file.path())
                                            .size()))
                                    .flatMap(Moves.this::carriedBy)
                                    .filter(from ->
                                            listing.files().keySet().stream().noneMatch(from::covers))
                            : Optional.empty();
                }
            }
            return Optional.empty();
        }
    }

    private static String nameOf(String path) {
        return path.substring(folderOf(path).length());
    }

    private static String folderOf(String path) {
        return path.substring(0, path.lastIndexOf('/') + 1);
    }
}
