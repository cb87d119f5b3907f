package dev.plumbline.documents.connectors;

import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.treewalk.filter.TreeFilter;
import org.jspecify.annotations.Nullable;

/** When each file of a Git branch was last changed. The history is read newest first, and only as far as the files that are asked for need. */
final class CommitDates {
    private final Map<String, LocalDate> byPathAndBlob = new HashMap<>();
    private final RevWalk history;

    CommitDates(Repository repository, ObjectId tip) throws IOException {
        history = new RevWalk(repository);
        history.markStart(history.parseCommit(tip));
    }

    /** The day, in UTC, of the latest commit that gave the path this content. */
    @Nullable
    LocalDate of(String path, ObjectId blob) throws IOException {
        String key = path + " " + blob.name();
        while (!byPathAndBlob.containsKey(key)) {
            RevCommit commit = history.next();
            if (commit == null) {
                return null;
            }
            note(commit);
        }
        return byPathAndBlob.get(key);
    }

    /** A merge changes only the files that differ from those of all its parents. */
    private void note(RevCommit commit) throws IOException {
        LocalDate day = LocalDate.ofInstant(Instant.ofEpochSecond(commit.getCommitTime()), ZoneOffset.UTC);
        try (TreeWalk files = new TreeWalk(history.getObjectReader())) {
            files.setRecursive(true);
            files.addTree(commit.getTree());
            for (RevCommit parent : commit.getParents()) {
                files.addTree(history.parseCommit(parent).getTree());
            }
            files.setFilter(commit.getParentCount() == 0 ? TreeFilter.ALL : TreeFilter.ANY_DIFF);
            while (files.next()) {
                if (IntStream.range(1, files.getTreeCount()).noneMatch(parent -> files.idEqual(0, parent))) {
                    byPathAndBlob.putIfAbsent(
                            files.getPathString() + " " + files.getObjectId(0).name(), day);
                }
            }
        }
        commit.disposeBody();
    }
}
