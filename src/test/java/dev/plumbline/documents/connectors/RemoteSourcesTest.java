package dev.plumbline.documents.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import dev.plumbline.base.Threads;
import dev.plumbline.testing.LoopbackServer;
import dev.plumbline.testing.Programs;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.server.command.AbstractCommandSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** SeaweedFS as the S3 server, and Git's own programs behind HTTP and SSH. */
@Tag("full")
class RemoteSourcesTest {
    private static final Path REPOSITORY = Samples.folder();
    private static final LoopbackServer GIT = new LoopbackServer(RemoteSourcesTest::gitOverHttp);

    private static volatile String token = "git-secret";
    private static volatile boolean isCuttingListings;
    private static Process weed;
    private static ServerSocket relay;
    private static S3Client s3;
    private static SshServer ssh;
    private static SourcedServer server;

    @BeforeAll
    static void start() throws Exception {
        Samples.write(REPOSITORY.resolve("desks.md"), "Desks are booked daily.");
        Programs.output(
                "",
                Map.of(),
                "sh",
                "-c",
                "cd \"$0\" && git init -q -b main && git add . && git -c user.name=Test -c user.email=test@example.org commit -q -m Add",
                REPOSITORY.toString());
        Path keys = startSsh();
        server = new SourcedServer("""
                sources.store.type=s3
                sources.store.url=s3://company/hr
                sources.store.endpoint=http://127.0.0.1:%d
                sources.store.access-key=reader
                sources.store.secret-key=s3-secret
                sources.store.exclude=*.tmp
                sources.web.type=git
                sources.web.url=%s/.git
                sources.web.token=git-secret
                sources.shell.type=git
                sources.shell.url=ssh://git@127.0.0.1:%d%s
                sources.shell.branch=main
                sources.shell.key=%5$s/key
                sources.shell.known-hosts=%5$s/known_hosts
                sources.stranger.type=git
                sources.stranger.url=ssh://git@127.0.0.1:%3$d%4$s
                sources.stranger.key=%5$s/key
                sources.stranger.known-hosts=%5$s/none
                """.formatted(startS3(), GIT.url(), ssh.getPort(), REPOSITORY, keys));
    }

    /** Returns the port of a relay to it, which can drop the request for a listing's second page. */
    private static int startS3() throws IOException {
        Path folder = Samples.folder();
        int port = Programs.freePort();
        List<String> command = new ArrayList<>(List.of(
                "weed",
                "server",
                "-s3",
                "-dir=" + folder,
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=64",
                "-s3.port.iceberg=0",
                "-s3.port=" + port));
        Stream.of(
                        "master.port",
                        "master.port.grpc",
                        "volume.port",
                        "volume.port.grpc",
                        "filer.port",
                        "filer.port.grpc",
                        "s3.port.grpc")
                .forEach(name -> command.add("-" + name + "=" + Programs.freePort()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile());
        builder.environment().putAll(Map.of("AWS_ACCESS_KEY_ID", "reader", "AWS_SECRET_ACCESS_KEY", "s3-secret"));
        weed = builder.start();
        s3 = S3Client.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + port))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(
                        StaticCredentialsProvider.create(AwsBasicCredentials.create("reader", "s3-secret")))
                .build();
        await().atMost(Duration.ofMinutes(2))
                .ignoreExceptions()
                .until(() -> s3.createBucket(request -> request.bucket("company")) != null);
        relay = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
        inBackground(() -> {
            while (!relay.isClosed()) {
                Socket client = relay.accept();
                Socket store = new Socket(InetAddress.getLoopbackAddress(), port);
                InputStream replies = store.getInputStream(); // before the other direction can close the socket
                inBackground(() -> pipe(client.getInputStream(), store.getOutputStream()));
                inBackground(() -> pipe(replies, client.getOutputStream()));
            }
            return null;
        });
        return relay.getLocalPort();
    }

    private static void inBackground(Callable<?> work) {
        Threads.daemons("relay").newThread(new FutureTask<>(work)).start();
    }

    private static Void pipe(InputStream from, OutputStream to) throws IOException {
        try (to) {
            byte[] buffer = new byte[1 << 16];
            for (int read = from.read(buffer); read >= 0; read = from.read(buffer)) {
                if (isCuttingListings && new String(buffer, 0, read, UTF_8).contains("continuation-token=")) {
                    break;
                }
                to.write(buffer, 0, read);
                to.flush();
            }
            return null;
        }
    }

    private static Path startSsh() throws Exception {
        KeyPair host = KeyPairGenerator.getInstance("EC").generateKeyPair();
        KeyPair user = KeyPairGenerator.getInstance("EC").generateKeyPair();
        ssh = SshServer.setUpDefaultServer();
        ssh.setHost("127.0.0.1");
        ssh.setKeyPairProvider(KeyPairProvider.wrap(host));
        ssh.setPublickeyAuthenticator((name, key, session) -> KeyUtils.compareKeys(key, user.getPublic()));
        ssh.setCommandFactory((channel, command) -> new AbstractCommandSupport(command, null) {
            @Override
            public void run() {
                try {
                    Process git = new ProcessBuilder("git", "upload-pack", REPOSITORY.toString()).start();
                    inBackground(() -> pipe(getInputStream(), git.getOutputStream()));
                    pipe(git.getInputStream(), getOutputStream());
                    onExit(0);
                } catch (IOException e) {
                    onExit(1);
                }
            }
        });
        ssh.start();
        Path folder = Samples.folder();
        try (OutputStream out = Files.newOutputStream(folder.resolve("key"))) {
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(user, "test", null, out);
        }
        Samples.write(
                folder.resolve("known_hosts"),
                "[127.0.0.1]:" + ssh.getPort() + " " + PublicKeyEntry.toString(host.getPublic()) + "\n");
        return folder;
    }

    private static void gitOverHttp(HttpExchange exchange) throws IOException {
        if (!("Basic " + Base64.getEncoder().encodeToString(("x-access-token:" + token).getBytes(UTF_8)))
                .equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
            exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"git\"");
            LoopbackServer.send(exchange, 401, new byte[0]);
            return;
        }
        ProcessBuilder backend = new ProcessBuilder("git", "http-backend");
        backend.environment()
                .putAll(Map.of(
                        "GIT_PROJECT_ROOT",
                        REPOSITORY.toString(),
                        "GIT_HTTP_EXPORT_ALL",
                        "1",
                        "REQUEST_METHOD",
                        exchange.getRequestMethod(),
                        "PATH_INFO",
                        exchange.getRequestURI().getPath(),
                        "QUERY_STRING",
                        requireNonNullElse(exchange.getRequestURI().getQuery(), ""),
                        "CONTENT_TYPE",
                        "application/x-git-upload-pack-request",
                        "HTTP_CONTENT_ENCODING",
                        requireNonNullElse(exchange.getRequestHeaders().getFirst("Content-Encoding"), ""),
                        "GIT_PROTOCOL",
                        requireNonNullElse(exchange.getRequestHeaders().getFirst("Git-Protocol"), "")));
        Process process = backend.start();
        try (OutputStream in = process.getOutputStream()) {
            exchange.getRequestBody().transferTo(in);
        }
        String[] reply =
                new String(process.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1).split("\r\n\r\n", 2);
        reply[0].lines()
                .map(line -> line.split(": ", 2))
                .forEach(header -> exchange.getResponseHeaders().set(header[0], header[1]));
        LoopbackServer.send(exchange, 200, reply[1].getBytes(StandardCharsets.ISO_8859_1));
    }

    @AfterAll
    static void stop() throws IOException {
        if (weed != null) {
            weed.destroyForcibly();
        }
        server.close();
        relay.close();
        ssh.close();
        GIT.close();
    }

    private static void put(String key, String text) {
        s3.putObject(request -> request.bucket("company").key(key), RequestBody.fromString(text));
    }

    @Test
    void aBucketIsFollowedThroughAnOutageInMidListingAndARestart() {
        IntStream.range(0, 1000)
                .parallel()
                .forEach(n -> put("hr/b" + n + ".tmp", "x")); // they fill the first page of the listing
        Map.of(
                        "hr/a+b é.md",
                        "Desks are free.",
                        "hr/y.md",
                        "Keys are at reception.",
                        "hr/z.md",
                        "The roof is new.",
                        "hr-private/pay.md",
                        "Secret.",
                        "hr/large.txt",
                        "a ".repeat(600_000))
                .forEach(RemoteSourcesTest::put);
        assertThat(server.sync("store").get("state").asText()).isEqualTo("synced");
        assertThat(server.paths("store")).containsExactly("a+b é.md", "large.txt", "y.md", "z.md");
        assertThat(server.api.get("/api/v1/documents/store/large.txt").body()).contains("max-file-size");

        put("hr/y.md", "Keys are in the safe.");
        s3.deleteObject(request -> request.bucket("company").key("hr/z.md"));
        isCuttingListings = true;
        assertThat(server.sync("store").get("error").asText()).contains("Nothing was deleted");
        assertThat(server.paths("store")).hasSize(4);

        isCuttingListings = false;
        server.restartWithout("nothing");
        JsonNode state = server.state("store");
        assertThat(List.of(state.get("fetched").asInt(), state.get("removed").asInt()))
                .containsExactly(1, 1);
        assertThat(server.sync("store").get("fetched").asInt()).isZero();
        assertThat(server.found("keys", "store").get("text").asText()).contains("safe");
    }

    @Test
    void aRepositoryIsReadWithATokenAndKeptWhenThatIsRefused() {
        assertThat(server.sync("web").toString()).contains("\"synced\"");
        token = "renewed";
        assertThat(server.sync("web").get("error").asText())
                .contains("not authorized")
                .doesNotContain("git-secret");
        assertThat(server.paths("web")).containsExactly("desks.md");
    }

    @Test
    void aRepositoryIsReadWithAKeyFromAKnownHostAlone() {
        assertThat(server.sync("shell").toString()).contains("\"synced\"");
        assertThat(server.paths("shell")).containsExactly("desks.md");
        assertThat(server.sync("stranger").get("error").asText()).contains("key did not validate");
    }
}
