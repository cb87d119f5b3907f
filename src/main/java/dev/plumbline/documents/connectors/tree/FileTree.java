package dev.plumbline.documents.connectors.tree;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import dev.plumbline.documents.rights.Grant;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One drive's entries by id. A feed names neither paths nor what lies in a moved folder, so both are worked out here. */
public final class FileTree {
    /** An entry that can be reached from the root, with its path from there and its readers. */
    public record Located(String path, Entry entry, List<Grant> readers, boolean isSuspect) {}

    private final Map<String, Node> nodes = new HashMap<>();
    private final SetMultimap<String, String> children = TreeMultimap.create();
    private final Set<String> unsaved = new HashSet<>();
    private @Nullable Set<String> unlisted;

    FileTree(List<Node> stored) {
        stored.forEach(this::set);
        unsaved.clear();
    }

    public boolean has(String id) {
        return nodes.containsKey(id);
    }

    /** {@code mayHaveOtherReaders} is true where the feed says so, or does not say what has changed. */
    public void put(Entry entry, boolean mayHaveOtherReaders) {
        Node old = nodes.get(entry.id());
        boolean isMoved = old == null
                || !old.entry().parent().equals(entry.parent())
                || old.entry().inherits() != entry.inherits();
        boolean isSuspect = isMoved || mayHaveOtherReaders || (old != null && old.state() == Node.State.SUSPECT);
        set(
                entry.inherits()
                        ? new Node(entry, List.of(), Node.State.KNOWN)
                        : new Node(entry, readersOf(entry.id()), isSuspect ? Node.State.SUSPECT : Node.State.DUE));
        if (isMoved) {
            markBelow(entry.id(), Node.State.SUSPECT);
        }
        if (unlisted != null) {
            unlisted.remove(entry.id());
        }
    }

    /** What lay in a folder stays, out of reach, since the feed need not name it again when the folder is restored. */
    public void remove(String id) {
        Node old = nodes.remove(id);
        if (old != null) {
            children.remove(old.entry().parent(), id);
            unsaved.add(id);
        }
    }

    /** Runs a listing of everything, and only if that ends well removes what it lacked. */
    public <T> T replaceBy(Supplier<T> listing) {
        Set<String> left = new HashSet<>(nodes.keySet());
        unlisted = left;
        try {
            T result = listing.get();
            left.forEach(this::remove);
            return result;
        } finally {
            unlisted = null;
        }
    }

    public boolean isRoot(String id) {
        return children.containsEntry("", id);
    }

    public Node.State stateOf(String id) {
        return nodes.containsKey(id) ? nodes.get(id).state() : Node.State.KNOWN;
    }

    /** Returns the grants that it has lost. What lies below it may have lost them too, so that is read again. */
    public Set<Grant> setReaders(String id, List<Grant> readers) {
        Node old = requireNonNull(nodes.get(id));
        Set<Grant> lost = new HashSet<>(old.readers());
        readers.forEach(lost::remove);
        set(new Node(old.entry(), readers, Node.State.KNOWN));
        if (!Set.copyOf(readers).equals(Set.copyOf(old.readers()))) {
            markBelow(id, lost.isEmpty() ? Node.State.DUE : Node.State.SUSPECT);
        }
        return lost;
    }

    private void markBelow(String id, Node.State state) {
        below(id).stream()
                .map(nodes::get)
                .filter(node -> !node.entry().inherits() && node.state().compareTo(state) < 0)
                .forEach(node -> set(new Node(node.entry(), node.readers(), state)));
    }

    /** The ids of all that lies in a folder, at any depth. Half a feed can leave two folders in each other. */
    public Set<String> below(String id) {
        Set<String> found = new LinkedHashSet<>();
        for (Deque<String> open = new ArrayDeque<>(List.of(id)); !open.isEmpty(); ) {
            children.get(open.remove()).stream().filter(found::add).forEach(open::add);
        }
        return found;
    }

    /** Its own, or those of the nearest folder above it that has its own. */
    public List<Grant> readersOf(String id) {
        Set<String> passed = new HashSet<>();
        Node node = nodes.get(id);
        while (node != null
                && node.entry().inherits()
                && passed.add(node.entry().id())) {
            node = nodes.get(node.entry().parent());
        }
        return node == null ? List.of() : node.readers();
    }

    /** Each folder comes before what lies in it. The root has the given path. */
    public List<Located> locate(String rootPath) {
        List<Located> all = new ArrayList<>();
        children.get("").stream()
                .map(nodes::get)
                .forEach(root -> all.add(
                        new Located(rootPath, root.entry(), root.readers(), root.state() == Node.State.SUSPECT)));
        for (int next = 0; next < all.size(); next++) {
            Located folder = all.get(next);
            Set<String> taken = new HashSet<>();
            for (String id : children.get(folder.entry().id())) {
                Node node = requireNonNull(nodes.get(id));
                all.add(new Located(
                        folder.path() + "/" + nameAmong(taken, node.entry().name(), id),
                        node.entry(),
                        node.entry().inherits() ? folder.readers() : node.readers(),
                        folder.isSuspect() || node.state() == Node.State.SUSPECT));
            }
        }
        return all;
    }

    /** A name that a path cannot hold, or that is taken, gets the id too. */
    public static String nameAmong(Set<String> taken, String name, String id) {
        String own = Normalizer.normalize(name.strip(), Normalizer.Form.NFC);
        String safe = own.replaceAll("[/\\\\\\p{Cc}]|^\\.+$", "-");
        return safe.equals(own) && !safe.isEmpty() && taken.add(own) ? own : id + " " + safe;
    }

    /** The entries that have changed since the last call, by id; one that was removed is empty. */
    Map<String, Optional<Node>> takeUnsaved() {
        Map<String, Optional<Node>> changed =
                unsaved.stream().collect(toMap(id -> id, id -> Optional.ofNullable(nodes.get(id))));
        unsaved.clear();
        return changed;
    }

    private void set(Node node) {
        String id = node.entry().id();
        Node old = nodes.put(id, node);
        if (old != null) {
            children.remove(old.entry().parent(), id);
        }
        children.put(node.entry().parent(), id);
        if (!node.equals(old)) {
            unsaved.add(id);
        }
    }
}
