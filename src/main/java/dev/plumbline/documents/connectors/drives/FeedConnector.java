package dev.plumbline.documents.connectors.drives;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.base.Problem;
import dev.plumbline.documents.SourceDocuments.Copy;
import dev.plumbline.documents.connectors.run.Connector;
import dev.plumbline.documents.connectors.run.Item;
import dev.plumbline.documents.connectors.run.RightsSync;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.connectors.tree.Entry;
import dev.plumbline.documents.connectors.tree.FileTree;
import dev.plumbline.documents.connectors.tree.Node;
import dev.plumbline.documents.connectors.tree.TreeStore;
import dev.plumbline.documents.rights.Grant;
import dev.plumbline.documents.rights.Rule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Lists a source that has drives with change feeds. It keeps each drive's tree on record and lists from that, so a file whose download
 * failed is tried again although no feed repeats it.
 */
public final class FeedConnector implements Connector {
    private static final int READ_BETWEEN_SAVES = 200;

    public record Drive(String id, String name) {}

    /** What differs from one service to the next. */
    public interface Service extends RightsSync.Directory {
        List<Drive> drives();

        /** Puts the changes since the cursor into the tree, or with none that holds all entries. Returns the next cursor. */
        String follow(Drive drive, String cursor, FileTree tree);

        /** All who may read it, by its own grants or its folders'. Gives nothing for an entry that has gone. */
        Optional<List<Grant>> readers(Drive drive, Entry entry);

        Optional<byte[]> download(Drive drive, Entry file);

        /** The root and the first few entries, read as the feed is. */
        List<Entry> sample(Drive drive);

        /** Tries the rights that the sample may not need, and names them. */
        default List<String> proveMore() {
            return List.of();
        }
    }

    private final Service service;
    private final @Nullable TreeStore store;

    public FeedConnector(Service service, @Nullable TreeStore store) {
        this.service = service;
        this.store = store;
    }

    @Override
    public void probe(SyncRun run) {
        service.sample(service.drives().get(0));
    }

    @Override
    public List<String> prove(SyncRun run) {
        List<Drive> drives = service.drives();
        Set<String> proved = new LinkedHashSet<>(
                List.of("the changes of " + drives.stream().map(Drive::name).collect(joining(" and "))));
        for (Drive drive : drives) {
            List<Entry> sample = service.sample(drive);
            sample.stream()
                    .filter(each -> !each.isFolder())
                    .min(Comparator.comparingLong(Entry::size))
                    .flatMap(file -> service.download(drive, file))
                    .ifPresent(bytes -> proved.add("files"));
            if (run.source().hasOwnRights()) {
                List<Grant> readers = service.readers(drive, sample.get(0)).orElse(List.of());
                if (readers.isEmpty()) {
                    throw SyncRun.problem("No reader of " + drive.name()
                            + " can be seen. docs/sources.md names the rights that this needs.");
                }
                proved.add("permissions");
                readers.forEach(grant ->
                        service.membersOf(grant.to()).ifPresent(members -> proved.add("the members of groups")));
            }
        }
        proved.addAll(run.source().hasOwnRights() ? service.proveMore() : List.of());
        return List.copyOf(proved);
    }

    @Override
    public Stream<Item> items(SyncRun run) {
        List<Item> items = new ArrayList<>();
        if (run.source().hasOwnRights()) {
            run.rights()
                    .refresh(
                            () -> {
                                list(run, items);
                                return items.stream().map(item -> requireNonNull(item.rule()));
                            },
                            service);
        } else {
            list(run, items);
        }
        return items.stream();
    }

    /** A drive that fails stops no other, and none of its documents is deleted. */
    private void list(SyncRun run, List<Item> items) {
        List<Drive> drives = service.drives().stream()
                .sorted(Comparator.comparing(Drive::id))
                .toList();
        Set<String> ids = drives.stream().map(Drive::id).collect(toSet());
        if (run.source().hasOwnRights()) {
            run.rights().closeUnless(item -> ids.contains(StringUtils.substringBefore(item, '/')));
        }
        requireNonNull(store).keepOnly(run.name(), ids);
        Set<String> names = new HashSet<>();
        for (Drive drive : drives) {
            String path = FileTree.nameAmong(names, drive.name(), drive.id());
            try {
                if (!run.source().excludes(path) && !run.isAborted()) {
                    items.addAll(new DriveSync(run, drive, path, store).list());
                }
            } catch (Problem failure) {
                run.rights().markIncomplete();
                run.cutShort(drive.name() + " could not be listed: " + SyncRun.explain(failure));
            }
        }
    }

    /** One drive's part in one sync. */
    private final class DriveSync {
        private final SyncRun run;
        private final Drive drive;
        private final String path;
        private final TreeStore trees;
        private final FileTree tree;
        private String cursor;

        DriveSync(SyncRun run, Drive drive, String path, TreeStore trees) {
            this.run = run;
            this.drive = drive;
            this.path = path;
            this.trees = trees;
            this.tree = trees.load(run.name(), drive.id());
            this.cursor = trees.cursor(run.name(), drive.id());
        }

        List<Item> list() {
            try {
                cursor = service.follow(drive, cursor, tree);
                if (run.source().hasOwnRights()) {
                    narrowAll(FileTree.Located::readers);
                    readRights();
                }
            } finally {
                if (run.source().hasOwnRights() && !run.isStopping()) {
                    narrowAll(DriveSync::sureReaders);
                }
                save();
            }
            return files().map(file -> new Item(
                            run,
                            file.path(),
                            file.entry().stamp(),
                            file.entry().url(),
                            file.entry().size(),
                            () -> service.download(drive, file.entry())
                                    .map(bytes -> Copy.of("", bytes)
                                            .changedOn(file.entry().changed())),
                            idOf(file.entry().id()),
                            run.source().hasOwnRights() ? Rule.of(sureReaders(file)) : null))
                    .toList();
        }

        private void readRights() {
            int read = 0;
            for (FileTree.Located each : tree.locate(path)) {
                Node.State state = tree.stateOf(each.entry().id());
                boolean isWanted = each.entry().isFolder()
                        ? !run.source().excludes(each.path())
                        : run.source().takes(each.path());
                if (state == Node.State.KNOWN || !isWanted) {
                    continue;
                }
                if (read++ % READ_BETWEEN_SAVES == 0) {
                    save();
                }
                run.pause(Duration.ZERO);
                try {
                    setReaders(each.entry().id(), service.readers(drive, each.entry()));
                } catch (Problem failure) {
                    if (state == Node.State.DUE) {
                        run.rights().markIncomplete();
                    }
                    run.failDownload("The readers of " + each.path(), failure);
                    if (run.isAborted()) {
                        return;
                    }
                }
            }
        }

        /** What a folder loses, all in it loses at once, before their own readers are asked for. */
        private void setReaders(String id, Optional<List<Grant>> readers) {
            if (readers.isEmpty() && tree.isRoot(id)) {
                throw SyncRun.problem("Its root was not found.");
            }
            Set<Grant> lost = tree.setReaders(id, readers.orElse(List.of()));
            if (!lost.isEmpty()) {
                Stream.concat(Stream.of(id), tree.below(id).stream())
                        .forEach(each -> run.rights()
                                .narrow(
                                        idOf(each),
                                        Rule.of(tree.readersOf(each).stream()
                                                .filter(grant -> !lost.contains(grant))
                                                .toList())));
            }
            if (readers.isEmpty()) {
                tree.remove(id);
            }
        }

        private void narrowAll(Function<FileTree.Located, List<Grant>> readers) {
            Set<String> present = new HashSet<>();
            files().forEach(file -> {
                present.add(idOf(file.entry().id()));
                run.rights().narrow(idOf(file.entry().id()), Rule.of(readers.apply(file)));
            });
            run.rights().closeUnless(item -> present.contains(item) || !item.startsWith(idOf("")));
        }

        private static List<Grant> sureReaders(FileTree.Located file) {
            return file.isSuspect() ? List.of() : file.readers();
        }

        private Stream<FileTree.Located> files() {
            return tree.locate(path).stream().filter(each -> !each.entry().isFolder());
        }

        private String idOf(String entry) {
            return drive.id() + "/" + entry;
        }

        private void save() {
            trees.save(run.name(), drive.id(), tree, cursor);
        }
    }
}
