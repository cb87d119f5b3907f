package dev.plumbline.documents.connectors;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Samples;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.revwalk.RevCommit;
import org.junit.jupiter.api.Test;

class CommitDatesTest {
    private static RevCommit commit(Git git, String day, String path, String text) throws Exception {
        Samples.write(git.getRepository().getWorkTree().toPath().resolve(path), text);
        git.add().addFilepattern(".").call();
        PersonIdent who =
                new PersonIdent("test", "test@example.org", Instant.parse(day + "T12:00:00Z"), ZoneOffset.UTC);
        return git.commit()
                .setMessage("change")
                .setSign(false)
                .setAuthor(who)
                .setCommitter(who)
                .call();
    }

    @Test
    void aFileHasTheDayOfItsOwnLastCommitAndNotThatOfAMerge() throws Exception {
        try (Git git = Git.init()
                .setInitialBranch("main")
                .setDirectory(Samples.folder().toFile())
                .call()) {
            commit(git, "2019-01-05", "faq.md", "Old.");
            commit(git, "2020-02-06", "hr/leave.md", "First.");
            git.checkout().setCreateBranch(true).setName("side").call();
            RevCommit side = commit(git, "2021-03-07", "hr/leave.md", "Second.");
            git.checkout().setName("main").call();
            commit(git, "2022-04-08", "news.md", "New.");
            git.merge().include(side).setCommit(false).call();
            RevCommit tip = commit(git, "2023-05-09", "merged.md", "Merged.");
            CommitDates dates = new CommitDates(git.getRepository(), tip);

            for (String each : List.of(
                    "news.md 2022-04-08", "faq.md 2019-01-05", "hr/leave.md 2021-03-07", "merged.md 2023-05-09")) {
                String path = each.split(" ", -1)[0];
                assertThat(path + " " + dates.of(path, git.getRepository().resolve("main:" + path)))
                        .isEqualTo(each);
            }
        }
    }
}
