package dev.plumbline.models.hub;

import dev.plumbline.base.OutsideHttp;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Progress;
import dev.plumbline.models.Manifest;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpResponse;
import org.apache.hc.core5.http.io.HttpClientResponseHandler;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;

/** Downloads files from Hugging Face or a mirror of it. */
final class Hub {
    private static final Logger LOG = LoggerFactory.getLogger(Hub.class);
    private static final Duration PROBE_TIME = Duration.ofSeconds(8);
    private static final Duration PROBE_HOLDS = Duration.ofSeconds(2);
    private static final int TRIES = 4;
    private static final int MOST_REDIRECTS = 10;
    private static final double MEGABYTE = 1e6;

    private final Environment environment;
    private final OutsideHttp http;
    private final String endpoint;
    private @Nullable String unreachable;
    private @Nullable Instant probed;

    Hub(Environment environment, OutsideHttp http) {
        this.environment = environment;
        this.http = http;
        this.endpoint =
                environment.getProperty("HF_ENDPOINT", "https://huggingface.co").replaceAll("/+$", "");
    }

    /** A file on the hub, and the commit that its revision stands for. */
    record Remote(String commit, Manifest.Asset asset) {}

    /** Empty when the repository has no such file. A large file's own reply redirects to its storage, and describes it. */
    Optional<Remote> describe(String repository, String revision, String file) throws IOException {
        requireReachable();
        HttpResponse reply = request("HEAD", address(repository, revision, file), 0, head -> head);
        int status = reply.getCode();
        if (status == 404) {
            return Optional.empty();
        }
        String commit = header(reply, "X-Repo-Commit").orElse("");
        if (status >= 400 || !commit.matches("\\p{XDigit}{40}")) {
            throw new IOException(endpoint + " answered " + status + " for " + repository
                    + ", and there is no such folder. Check the name; a private model needs HF_TOKEN");
        }
        String tag = header(reply, "X-Linked-Etag", "ETag").orElse("").replaceAll("^W/|\"", "");
        long size = header(reply, "X-Linked-Size", "Content-Length")
                .map(Long::parseLong)
                .orElse(-1L);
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
                request("GET", address, before, reply -> transfer(reply, address, part, asset.size(), repository));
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

    /** One answer serves the models that are loaded together. The deadline covers the name lookup too. */
    synchronized void requireReachable() throws IOException {
        if (environment.getProperty("HF_HUB_OFFLINE", "").matches("(?i)1|true|yes|on")) {
            throw new IOException("it is not in the cache, and HF_HUB_OFFLINE is set");
        }
        if (probed == null || Instant.now().isAfter(probed.plus(PROBE_HOLDS))) {
            try {
                http.send(new HttpUriRequestBase("HEAD", URI.create(endpoint + "/")), PROBE_TIME);
                unreachable = null;
            } catch (IOException | TimeoutException e) {
                unreachable = endpoint + " cannot be reached (" + Problem.rootMessage(e) + ")";
            }
            probed = Instant.now();
        }
        if (unreachable != null) {
            throw new IOException(unreachable);
        }
    }

    private long transfer(ClassicHttpResponse reply, URI address, Path part, long size, String name)
            throws IOException {
        int status = reply.getCode();
        if (status != 200 && status != 206) {
            String message = endpoint + " answered " + status + " for " + address.getPath();
            throw status < 500 && status != 429 ? new FileNotFoundException(message) : new IOException(message);
        }
        long have = status == 206 ? sizeOf(part) : 0;
        Progress progress = new Progress("Downloading " + name, Math.round((size - have) / MEGABYTE), "MB", LOG::info);
        InputStream in = reply.getEntity().getContent();
        try (OutputStream out = new FileOutputStream(part.toFile(), status == 206)) {
            byte[] buffer = new byte[1 << 16];
            for (int read = in.read(buffer); read >= 0 && have <= size; read = in.read(buffer)) {
                out.write(buffer, 0, read);
                have += read;
                progress.advance(read / MEGABYTE);
            }
        }
        return have;
    }

    /** Follows redirects by hand, so that the token goes to the hub alone. */
    private <T> T request(String method, URI first, long from, HttpClientResponseHandler<T> reader) throws IOException {
        Duration silence = Duration.ofSeconds(environment.getProperty("HF_HUB_DOWNLOAD_TIMEOUT", Integer.class, 30));
        String token = environment.getProperty("HF_TOKEN", "");
        List<URI> addresses = new ArrayList<>(List.of(first));
        while (addresses.size() <= MOST_REDIRECTS) {
            URI address = addresses.get(addresses.size() - 1);
            HttpUriRequestBase request = new HttpUriRequestBase(method, address);
            request.setHeader("Accept-Encoding", "identity");
            if (from > 0) {
                request.setHeader("Range", "bytes=" + from + "-");
            }
            if (!token.isBlank() && first.resolve("/").equals(address.resolve("/"))) {
                request.setHeader("Authorization", "Bearer " + token);
            }
            Optional<T> result = http.stream(request, silence, reply -> {
                Optional<String> next = header(reply, "Location")
                        .filter(any -> reply.getCode() / 100 == 3
                                && !(method.equals("HEAD") && reply.containsHeader("X-Linked-Size")));
                next.map(address::resolve).ifPresent(addresses::add);
                return next.isPresent() ? Optional.empty() : Optional.of(reader.handleResponse(reply));
            });
            if (result.isPresent()) {
                return result.get();
            }
        }
        throw new IOException(endpoint + " redirects without end");
    }

    /** The first of the named headers that the reply has. */
    private static Optional<String> header(HttpResponse reply, String... names) {
        return Stream.of(names)
                .map(reply::getFirstHeader)
                .filter(Objects::nonNull)
                .map(Header::getValue)
                .findFirst();
    }

    private static long sizeOf(Path part) throws IOException {
        return Files.exists(part) ? Files.size(part) : 0;
    }
}
