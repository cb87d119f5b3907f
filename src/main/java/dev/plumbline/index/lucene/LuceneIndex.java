package dev.plumbline.index.lucene;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.plumbline.access.Scope;
import dev.plumbline.base.Problem;
import dev.plumbline.index.Chunk;
import dev.plumbline.index.Fusion;
import dev.plumbline.index.IndexTerms;
import dev.plumbline.index.SearchIndex;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.lucene.analysis.core.WhitespaceAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LRUQueryCache;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryCache;
import org.apache.lucene.search.SearcherFactory;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.springframework.util.FileSystemUtils;

/** BM25 and HNSW in the data folder. What a crash loses here is written again from the records. */
public final class LuceneIndex implements SearchIndex {
    private static final int MOST_TERMS = 500;
    private static final NearestVectors NEAREST = new NearestVectors(50_000);

    /** A caller can pass thousands of rules, whose terms take time to sort. */
    private final LoadingCache<Scope, Query> filters = Caffeine.newBuilder()
            .maximumWeight(500_000)
            .<Scope, Query>weigher((scope, filter) -> 100 + scope.rules().size())
            .build(LuceneIndex::filterOf);

    /** Lucene's own cache passes over small segments, where looking up thousands of rules still takes longer than the search. */
    private final SearcherFactory caching = new SearcherFactory() {
        private final QueryCache cache = new LRUQueryCache(1000, 32 << 20, segment -> true, Float.POSITIVE_INFINITY);

        @Override
        public IndexSearcher newSearcher(IndexReader reader, @Nullable IndexReader previous) {
            IndexSearcher searcher = new IndexSearcher(reader);
            searcher.setQueryCache(cache);
            return searcher;
        }
    };

    private final Path folder;
    private final Directory directory;
    private volatile IndexWriter writer;
    private volatile SearcherManager searchers;

    /** Opens the index for the fingerprint, beside any others under the root. */
    public LuceneIndex(Path root, String fingerprint) throws IOException {
        folder = root.resolve(fingerprint);
        // An interrupt closes the channel of a file being read, but cannot close a mapping.
        directory = new MMapDirectory(folder);
        writer = open();
        searchers = new SearcherManager(writer, caching);
    }

    @Override
    public void requireIntact() {
        if (isDeleted()) {
            throw new Problem(Problem.Kind.UNAVAILABLE, "The index's folder " + folder + " was deleted.");
        }
    }

    private boolean isDeleted() {
        return !Files.exists(folder.resolve(IndexWriter.WRITE_LOCK_NAME));
    }

    /** A failed write, as on a full disk, closes the writer for good. */
    @Override
    public void open(CamelContext camel) {
        if (!writer.isOpen() || isDeleted()) {
            try {
                IOUtils.closeWhileHandlingException(searchers, writer::rollback);
                Files.createDirectories(folder);
                writer = open();
                searchers = new SearcherManager(writer, caching);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private IndexWriter open() throws IOException {
        try {
            if (DirectoryReader.indexExists(directory)) {
                DirectoryReader.open(directory).close();
            }
        } catch (IOException damaged) {
            LoggerFactory.getLogger(LuceneIndex.class)
                    .warn("The index is damaged, and will be rebuilt from the records: {}", damaged.getMessage());
            for (String file : directory.listAll()) {
                directory.deleteFile(file);
            }
        }
        return new IndexWriter(
                directory, new IndexWriterConfig(new WhitespaceAnalyzer()).setCodec(WideVectors.codec()));
    }

    @Override
    public void add(List<Chunk> chunks) {
        try {
            for (Chunk chunk : chunks) {
                Document document = new Document();
                document.add(new StringField("id", chunk.id(), Field.Store.YES));
                document.add(new StringField("version", chunk.stamp(), Field.Store.NO));
                chunk.visibility().terms().forEach(tag -> document.add(new StringField("tag", tag, Field.Store.NO)));
                document.add(new TextField("terms", String.join(" ", IndexTerms.of(chunk.passage())), Field.Store.NO));
                document.add(new KnnFloatVectorField(NearestVectors.FIELD, chunk.vector(), NearestVectors.SIMILARITY));
                writer.updateDocument(new Term("id", chunk.id()), document);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void delete(String stamp) {
        try {
            writer.deleteDocuments(new Term("version", stamp));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public List<String> search(List<String> query, float @Nullable [] vector, Scope scope, int limit) {
        Query filter = scope.isEverything() ? null : filters.get(scope.withoutIdentities());
        BooleanQuery.Builder words = new BooleanQuery.Builder().setMinimumNumberShouldMatch(1);
        query.stream()
                .distinct()
                .limit(MOST_TERMS)
                .forEach(term -> words.add(new TermQuery(new Term("terms", term)), BooleanClause.Occur.SHOULD));
        if (filter != null) {
            words.add(filter, BooleanClause.Occur.FILTER);
        }
        int depth = Math.max(limit, Fusion.DEPTH);
        return read(searcher -> {
            List<Integer> byWords = Arrays.stream(searcher.search(words.build(), depth).scoreDocs)
                    .map(hit -> hit.doc)
                    .toList();
            List<List<Integer>> rankings = vector == null
                    ? List.of(byWords)
                    : List.of(NEAREST.find(searcher, vector, filter, byWords, depth), byWords);
            StoredFields fields = searcher.storedFields();
            List<String> ids = new ArrayList<>();
            for (int doc : Fusion.fuse(rankings, limit)) {
                ids.add(fields.document(doc).get("id"));
            }
            return ids;
        });
    }

    private static Query filterOf(Scope scope) {
        BooleanQuery.Builder within = new BooleanQuery.Builder();
        scope.filter()
                .forEach(terms -> within.add(
                        new TermInSetQuery(
                                "tag", terms.stream().map(BytesRef::new).toList()),
                        BooleanClause.Occur.FILTER));
        return new ConstantScoreQuery(within.build()); // one query, so that the searcher caches its documents
    }

    @Override
    public Map<String, Integer> stamps() {
        return read(searcher -> {
            Map<String, Integer> counts = new HashMap<>();
            Terms terms = MultiTerms.getTerms(searcher.getIndexReader(), "version");
            TermsEnum each = terms == null ? TermsEnum.EMPTY : terms.iterator();
            for (BytesRef term = each.next(); term != null; term = each.next()) {
                String stamp = term.utf8ToString();
                counts.put(stamp, searcher.count(new TermQuery(new Term("version", stamp))));
            }
            counts.values().removeIf(count -> count == 0);
            return counts;
        });
    }

    @Override
    public void settle() {
        try (DirectoryStream<Path> others =
                Files.newDirectoryStream(folder.getParent(), other -> !other.equals(folder))) {
            writer.commit();
            for (Path other : others) {
                FileSystemUtils.deleteRecursively(other);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private interface Reading<T> {
        T from(IndexSearcher searcher) throws IOException;
    }

    /** Refreshing before a read, not after each write, keeps an import from making a segment for every document. */
    private <T> T read(Reading<T> reading) {
        SearcherManager manager = searchers;
        try {
            manager.maybeRefreshBlocking();
            IndexSearcher searcher = manager.acquire();
            try {
                return reading.from(searcher);
            } finally {
                manager.release(searcher);
            }
        } catch (IOException | IllegalStateException e) {
            throw new Problem(
                    Problem.Kind.UNAVAILABLE, "The index cannot be read or written: " + Problem.rootMessage(e), e);
        }
    }

    @Override
    public void close() {
        IOUtils.closeWhileHandlingException(searchers, writer, directory);
    }
}
