package dev.plumbline.documents.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Proxies;
import dev.plumbline.db.DataSettings;
import dev.plumbline.documents.SourceDocuments.Copy;
import dev.plumbline.documents.connectors.run.Connector;
import dev.plumbline.documents.connectors.run.Item;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.sources.Source;
import java.io.File;
import java.io.IOException;
import java.net.Authenticator;
import java.net.Proxy;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.TransportCommand;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.eclipse.jgit.api.errors.JGitInternalException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.EmptyProgressMonitor;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.CredentialsProvider;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.SshTransport;
import org.eclipse.jgit.transport.TagOpt;
import org.eclipse.jgit.transport.TransportHttp;
import org.eclipse.jgit.transport.URIish;
import org.eclipse.jgit.transport.UsernamePasswordCredentialsProvider;
import org.eclipse.jgit.transport.http.HttpConnection;
import org.eclipse.jgit.transport.http.HttpConnectionFactory;
import org.eclipse.jgit.transport.http.JDKHttpConnectionFactory;
import org.eclipse.jgit.transport.sshd.IdentityPasswordProvider;
import org.eclipse.jgit.transport.sshd.SshdSessionFactory;
import org.eclipse.jgit.transport.sshd.SshdSessionFactoryBuilder;
import org.eclipse.jgit.treewalk.TreeWalk;
import org.eclipse.jgit.util.FS;
import org.springframework.stereotype.Component;
import org.springframework.util.FileSystemUtils;
import org.springframework.web.util.UriUtils;

/** Lists the files of a branch, from a bare copy of its history in the data folder. It uses JGit directly, since camel-git needs a work tree. */
@Component
class GitSource implements Connector {
    private static final String TIP = "refs/plumbline/tip";
    private static final int TIMEOUT_SECONDS = 60;
    private static final String LFS_POINTER = "version https://git-lfs.github.com/spec/";

    private final Path copies;
    private final Proxies proxies;

    GitSource(DataSettings data, Proxies proxies) {
        this.proxies = proxies;
        this.copies = Path.of(data.dir(), "git");
    }

    @Override
    public void probe(SyncRun run) {
        branch(run);
    }

    @Override
    public Stream<Item> items(SyncRun run) throws IOException {
        Ref branch = branch(run);
        Repository copy = fetch(run, branch);
        String link = link(run.source(), Repository.shortenRefName(branch.getName()));
        List<Item> items = new ArrayList<>();
        CommitDates dates = new CommitDates(copy, copy.resolve(TIP + "^{commit}"));
        try (TreeWalk walk = new TreeWalk(copy)) {
            walk.addTree(copy.resolve(TIP + "^{tree}"));
            walk.setRecursive(true);
            while (walk.next()) {
                String path = walk.getPathString();
                ObjectId blob = walk.getObjectId(0);
                if ((walk.getRawMode(0) & FileMode.TYPE_MASK) == FileMode.TYPE_FILE) {
                    items.add(new Item(
                            run,
                            path,
                            "blob " + blob.name(),
                            link.isEmpty() ? "" : link + UriUtils.encodePath(path, UTF_8),
                            walk.getObjectReader().getObjectSize(blob, Constants.OBJ_BLOB),
                            () -> Optional.of(read(copy, blob).changedOn(dates.of(path, blob)))));
                } else if (run.source().takes(path)) {
                    run.remark(path + " was left out: it is a symbolic link or a submodule.");
                }
            }
        }
        return items.stream();
    }

    void deleteCopy(String source) {
        FileSystemUtils.deleteRecursively(copies.resolve(source).toFile());
    }

    private static Copy read(Repository copy, ObjectId blob) throws IOException {
        byte[] bytes = copy.open(blob).getBytes(Integer.MAX_VALUE);
        return new String(bytes, 0, Math.min(bytes.length, LFS_POINTER.length()), UTF_8).equals(LFS_POINTER)
                ? Copy.failed("the file is kept in Git LFS, which is not read")
                : Copy.of("", bytes);
    }

    private Ref branch(SyncRun run) {
        String name = run.source().branch();
        Map<String, Ref> refs;
        try {
            refs = authorized(Git.lsRemoteRepository().setRemote(run.source().url()), run)
                    .callAsMap();
        } catch (GitAPIException | JGitInternalException e) {
            throw unreachable(e);
        }
        return Stream.of(name.isEmpty() ? Constants.HEAD : Constants.R_HEADS + name, Constants.R_TAGS + name)
                .map(refs::get)
                .filter(Objects::nonNull)
                .findFirst()
                .map(Ref::getTarget)
                .orElseThrow(() -> SyncRun.problem("The repository has no "
                        + (name.isEmpty() ? "default branch. Set its .branch." : "branch " + name + ".")));
    }

    /** A copy that a crash has damaged is deleted, so that the next sync starts afresh. */
    private Repository fetch(SyncRun run, Ref branch) throws IOException {
        Path folder = copies.resolve(run.name());
        try {
            Git git = run.closing(
                    Git.init().setBare(true).setDirectory(folder.toFile()).call());
            git.getRepository().getConfig().setBoolean("gc", null, "autoDetach", false);
            boolean isShallow =
                    !git.getRepository().getObjectDatabase().getShallowCommits().isEmpty();
            if (isShallow || !branch.getObjectId().equals(git.getRepository().resolve(TIP))) {
                authorized(git.fetch(), run)
                        .setRemote(run.source().url())
                        .setRefSpecs(new RefSpec("+" + branch.getName() + ":" + TIP))
                        .setTagOpt(TagOpt.NO_TAGS)
                        .setUnshallow(isShallow)
                        .setProgressMonitor(new EmptyProgressMonitor() {
                            @Override
                            public boolean isCancelled() {
                                return run.isStopping();
                            }
                        })
                        .call()
                        .getTrackingRefUpdates()
                        .stream()
                        .filter(update -> update.getResult().name().matches(".*FAILURE|REJECTED.*"))
                        .findFirst()
                        .ifPresent(update -> {
                            throw SyncRun.problem("Its copy in the data folder could not be updated.");
                        });
            }
            return git.getRepository();
        } catch (GitAPIException | IOException | RuntimeException e) {
            FileSystemUtils.deleteRecursively(folder);
            throw unreachable(e);
        }
    }

    private static Problem unreachable(Exception failure) {
        String message = Stream.of(String.valueOf(failure.getMessage()), SyncRun.explain(failure))
                .distinct()
                .reduce((outer, root) -> outer.contains(root.replaceFirst("\\.$", "")) ? outer : outer + ": " + root)
                .orElseThrow();
        return SyncRun.problem("The repository cannot be read: "
                + (message.contains("no CredentialsProvider") ? "it needs a .token" : message));
    }

    private <C extends TransportCommand<C, ?>> C authorized(C command, SyncRun run) {
        Source source = run.source();
        CredentialsProvider credentials = new UsernamePasswordCredentialsProvider(
                source.user().isEmpty() ? "x-access-token" : source.user(), source.secret());
        return command.setTimeout(TIMEOUT_SECONDS)
                .setCredentialsProvider(
                        source.secret().isEmpty() || !source.key().isEmpty() ? null : credentials)
                .setTransportConfigCallback(transport -> {
                    if (transport instanceof SshTransport ssh) {
                        ssh.setSshSessionFactory(run.closing(sessions(source, credentials)));
                    } else if (transport instanceof TransportHttp http) {
                        http.setHttpConnectionFactory(connections());
                    }
                });
    }

    /** JGit would ask the JVM for a proxy, which knows nothing of HTTPS_PROXY. It has no other way to give a proxy its password. */
    private HttpConnectionFactory connections() {
        Authenticator.setDefault(proxies.authenticator());
        return new JDKHttpConnectionFactory() {
            @Override
            public HttpConnection create(URL url, Proxy ofTheJvm) throws IOException {
                return super.create(
                        url,
                        proxies.select(URI.create(url.getProtocol() + "://" + url.getAuthority()))
                                .get(0));
            }
        };
    }

    /** With no credentials provider to ask, a host that is not in known_hosts is refused. */
    private static SshdSessionFactory sessions(Source source, CredentialsProvider credentials) {
        File home = FS.DETECTED.userHome();
        SshdSessionFactoryBuilder builder = new SshdSessionFactoryBuilder()
                .setHomeDirectory(home)
                .setSshDirectory(new File(home, ".ssh"))
                .setKeyPasswordProvider(asked -> new IdentityPasswordProvider(credentials) {
                    @Override
                    protected char[] getPassword(URIish uri, String message) {
                        return source.secret().toCharArray();
                    }
                });
        if (!source.key().isEmpty()) {
            if (!Files.isReadable(Path.of(source.key()))) {
                throw SyncRun.problem("The key file " + source.key() + " cannot be read.");
            }
            builder.setDefaultIdentities(folder -> List.of(Path.of(source.key())));
        }
        if (!source.knownHosts().isEmpty()) {
            builder.setDefaultKnownHostsFiles(folder -> List.of(Path.of(source.knownHosts())));
        }
        return builder.build(null);
    }

    /** GitHub and GitLab both know /blob/BRANCH/PATH. */
    static String link(Source source, String branch) {
        if (!source.link().isEmpty()) {
            return source.link().replaceFirst("/?$", "/");
        }
        Matcher remote = Pattern.compile(
                        "(?:(?<web>https?://[^/]+)/|(?:ssh://)?[\\w.-]+@(?<host>[\\w.-]+)(?::\\d+/|[:/]))(?<path>.+?)(?:\\.git)?/?")
                .matcher(source.url());
        if (!remote.matches()) {
            return "";
        }
        String site = remote.group("web") != null ? remote.group("web") : "https://" + remote.group("host");
        return site + "/" + remote.group("path") + (site.endsWith("//bitbucket.org") ? "/src/" : "/blob/")
                + UriUtils.encodePath(branch, UTF_8) + "/";
    }
}
