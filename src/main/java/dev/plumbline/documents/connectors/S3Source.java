package dev.plumbline.documents.connectors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.documents.SourceDocuments.Copy;
import dev.plumbline.documents.connectors.run.Connector;
import dev.plumbline.documents.connectors.run.Item;
import dev.plumbline.documents.connectors.run.SyncRun;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.Source;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.web.util.UriUtils;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.http.apache.ApacheHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** Lists the objects under a prefix of a bucket. It uses Amazon's client directly, since camel-aws2-s3 does not say whether a listing is whole. */
final class S3Source implements Connector {
    private final CorpusSettings corpus;

    S3Source(CorpusSettings corpus) {
        this.corpus = corpus;
    }

    @Override
    public void probe(SyncRun run) {
        client(run)
                .listObjectsV2(request ->
                        request.bucket(bucket(run)).prefix(prefix(run)).maxKeys(1));
    }

    @Override
    public Stream<Item> items(SyncRun run) {
        S3Client client = client(run);
        String prefix = prefix(run);
        return client
                .listObjectsV2Paginator(request -> request.bucket(bucket(run)).prefix(prefix))
                .stream()
                .map(S3Source::requireContinuable)
                .flatMap(page -> page.contents().stream())
                .filter(object -> !object.key().endsWith("/"))
                .map(object -> {
                    String path = object.key().substring(prefix.length());
                    return new Item(
                            run,
                            path,
                            object.eTag() + "/" + object.size(),
                            link(run, path),
                            object.size(),
                            () -> download(client, bucket(run), object.key()));
                });
    }

    private static ListObjectsV2Response requireContinuable(ListObjectsV2Response page) {
        if (page.isTruncated() == null
                || (page.isTruncated()
                        && (page.nextContinuationToken() == null
                                || page.nextContinuationToken().isEmpty()))) {
            throw SyncRun.problem("The store's reply is not a whole listing. Check the source's .endpoint.");
        }
        return page;
    }

    private Optional<Copy> download(S3Client client, String bucket, String key) throws IOException {
        try (ResponseInputStream<GetObjectResponse> in =
                client.getObject(request -> request.bucket(bucket).key(key))) {
            byte[] bytes = in.readNBytes(corpus.mostBytes() + 1);
            if (bytes.length > corpus.mostBytes()) {
                in.abort();
                return Optional.of(Copy.failed("the file is " + corpus.sizeLimit()));
            }
            return Optional.of(Copy.of(requireNonNullElse(in.response().contentType(), ""), bytes));
        } catch (NoSuchKeyException gone) {
            return Optional.empty();
        }
    }

    /** An object's own address needs a signature, so people are sent to it only where the settings give a link. */
    private static String link(SyncRun run, String path) {
        String link = run.source().link();
        return link.isEmpty()
                ? ""
                : link.replaceFirst("/?$", "/")
                        + UriUtils.encodePath(path, UTF_8).replace("+", "%2B");
    }

    private static String bucket(SyncRun run) {
        return run.source().url().split("/", -1)[2];
    }

    /** A prefix is a folder: "hr" does not take "hr-private/". */
    private static String prefix(SyncRun run) {
        String prefix = run.source().url().replaceFirst("^s3://[^/]+/?", "");
        return prefix.isEmpty() || prefix.endsWith("/") ? prefix : prefix + "/";
    }

    /** The client pages, and backs off when it is told to slow down. */
    private static S3Client client(SyncRun run) {
        Source source = run.source();
        S3ClientBuilder builder = S3Client.builder()
                .httpClientBuilder(ApacheHttpClient.builder())
                .region(Region.of(
                        source.region().isEmpty()
                                ? requireNonNullElse(System.getenv("AWS_REGION"), "us-east-1")
                                : source.region()))
                .credentialsProvider(
                        source.accessKey().isEmpty()
                                ? DefaultCredentialsProvider.builder().build()
                                : StaticCredentialsProvider.create(AwsBasicCredentials.create(
                                        source.accessKey().strip(),
                                        source.secretKey().strip())));
        return run.closing((source.endpoint().isEmpty()
                        ? builder.crossRegionAccessEnabled(true)
                        : builder.endpointOverride(URI.create(source.endpoint()))
                                .forcePathStyle(true))
                .build());
    }
}
