package dev.plumbline.models.hub;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Problem;
import dev.plumbline.base.Progress;
import dev.plumbline.base.Proxies;
import dev.plumbline.base.Threads;
import dev.plumbline.models.Manifest;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;

/** Downloads files from Hugging Face or a mirror of it. HttpURLConnection is used for its timeout on a stalled body. */
final class Hub {
    private static final Logger LOG = LoggerFactory.getLogger(Hub.class);
    private static final int PROBE_MILLIS = 8000;
    private static final int TRIES = 4;
    private static final double MEGABYTE = 1e6;

    private final Environment environment;
    private final Proxies proxies;
    private final String endpoint;
    private @Nullable CompletableFuture<Integer> probe;

    Hub(Environment environment) {
        this.environment = environment;
        this.proxies = new Proxies(environment);
        this.endpoint =
                environment.getProperty("HF_ENDPOINT", "https://huggingface.co").replaceAll("/+$", "");
    }

    /** A file on the hub, and the commit that its revision stands for. */
    record Remote(String commit, Manifest.Asset asset) {}

    /** Empty when the repository has no such file. A large file's own reply redirects to its storage, and describes it. */
    Optional<Remote> describe(String repository, String revision, String file) throws IOException {
        requireReachable();
        HttpURLConnection reply = request("HEAD", address(repository, revision, file), 0);
        int status = reply.getResponseCode();
        if (status == 404) {
            return Optional.empty();
        }
        String commit = requireNonNullElse(reply.getHeaderField("X-Repo-Commit"), "");
        if (status >= 400 || !commit.matches("\\p{XDigit}{40}")) {
            throw new IOException(endpoint + " answered " + status + " for " + repository
                    + ", and there is no such folder. Check the name; a private model needs HF_TOKEN");
        }
        String tag = requireNonNullElse(
                        reply.getHeaderField("X-Linked-Etag"), String.valueOf(reply.getHeaderField("ETag")))
                .replaceAll("^W/|\"", "");
        long size = reply.getHeaderFieldLong("X-Linked-Size", reply.getContentLengthLong());
        return Optional.of(new Remote(commit, new Manifest.Asset(file, size, tag.length() == 64 ? tag : null)));
    }

    private URI address(String repository, String revision, String file) {
        return URI.create(endpoint + "/" + repository + "/resolve/" + revision + "/" + file);
    }

    /** Completes the part file, going on from where it ends. */
    void download(String repository, String revision, Manifest.Asset asset, Path part) throws IOException {
        requireReachable();
        URI address = address(repository, revision, asset.name());
        LOG.info("Downloading {} of {} ({} MB), once", asset.name(), repository, Math.round(asset.size() / MEGABYTE));
        int fruitless = 0;
        while (sizeOf(part) < asset.size()) {
            long before = sizeOf(part);
            IOException failure = new IOException("the download of " + asset.name() + " keeps ending early");
            try {
                transfer(address, part, asset.size(), repository);
            } catch (FileNotFoundException refused) {
                throw refused;
            } catch (IOException e) {
                failure = e;
            }
            if (sizeOf(part) <= before && ++fruitless == TRIES) {
                throw failure;
            }
        }
    }

    /** Asks once for all models, with a deadline that covers the name lookup too. */
    synchronized void requireReachable() throws IOException {
        if (environment.getProperty("HF_HUB_OFFLINE", "").matches("(?i)1|true|yes|on")) {
            throw new IOException("it is not in the cache, and HF_HUB_OFFLINE is set");
        }
        if (probe == null) {
            probe = CompletableFuture.supplyAsync(
                            this::knock,
                            task -> Threads.daemons("hub").newThread(task).start())
                    .orTimeout(PROBE_MILLIS, TimeUnit.MILLISECONDS);
        }
        try {
            probe.join();
        } catch (CompletionException e) {
            throw new IOException(endpoint + " cannot be reached (" + Problem.rootMessage(e) + ")");
        }
    }

    private int knock() {
        try {
            HttpURLConnection connection = open(URI.create(endpoint + "/"), PROBE_MILLIS);
            connection.setRequestMethod("HEAD");
            return connection.getResponseCode();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void transfer(URI address, Path part, long size, String name) throws IOException {
        HttpURLConnection connection = request("GET", address, sizeOf(part));
        int status = connection.getResponseCode();
        if (status != 200 && status != 206) {
            String message = endpoint + " answered " + status + " for " + address.getPath();
            throw status < 500 && status != 429 ? new FileNotFoundException(message) : new IOException(message);
        }
        long have = status == 206 ? sizeOf(part) : 0;
        Progress progress = new Progress("Downloading " + name, Math.round((size - have) / MEGABYTE), "MB", LOG::info);
        try (InputStream in = connection.getInputStream();
                OutputStream out = new FileOutputStream(part.toFile(), status == 206)) {
            byte[] buffer = new byte[1 << 16];
            for (int read = in.read(buffer); read >= 0 && have <= size; read = in.read(buffer)) {
                out.write(buffer, 0, read);
                have += read;
                progress.advance(read / MEGABYTE);
            }
        }
    }

    /** Follows redirects by hand, so that the token goes to the hub alone. */
    private HttpURLConnection request(String method, URI first, long from) throws IOException {
        int timeout = 1000 * environment.getProperty("HF_HUB_DOWNLOAD_TIMEOUT", Integer.class, 30);
        String token = environment.getProperty("HF_TOKEN", "");
        URI address = first;
        for (int hops = 0; hops < 10; hops++) {
            HttpURLConnection connection = open(address, timeout);
            connection.setRequestMethod(method);
            connection.setRequestProperty("Accept-Encoding", "identity");
            if (from > 0) {
                connection.setRequestProperty("Range", "bytes=" + from + "-");
            }
            if (!token.isBlank() && first.getAuthority().equals(address.getAuthority())) {
                connection.setRequestProperty("Authorization", "Bearer " + token);
            }
            if (connection.getResponseCode() / 100 != 3
                    || connection.getHeaderField("Location") == null
                    || (method.equals("HEAD") && connection.getHeaderField("X-Linked-Size") != null)) {
                return connection;
            }
            address = address.resolve(connection.getHeaderField("Location"));
            connection.disconnect();
        }
        throw new IOException(endpoint + " redirects without end");
    }

    private HttpURLConnection open(URI address, int timeoutMillis) throws IOException {
        HttpURLConnection connection = (HttpURLConnection)
                address.toURL().openConnection(proxies.select(address).get(0));
        proxies.authenticator(address.getScheme()).ifPresent(connection::setAuthenticator);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(PROBE_MILLIS);
        connection.setReadTimeout(timeoutMillis);
        return connection;
    }

    private static long sizeOf(Path part) throws IOException {
        return Files.exists(part) ? Files.size(part) : 0;
    }
}
