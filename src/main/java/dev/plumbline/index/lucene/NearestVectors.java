package dev.plumbline.index.lucene;

import static java.util.Objects.requireNonNullElseGet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopDocs;
import org.apache.lucene.search.TotalHits;
import org.apache.lucene.search.knn.KnnCollectorManager;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Finds the chunks nearest to a vector. A search of the HNSW graph gets stuck among thousands of like
 * chunks, such as a sheet's rows, and misses the one policy that is nearer.
 *
 * @param mostScanned a scope with no more chunks is searched exactly, without the graph
 */
record NearestVectors(int mostScanned) {
    static final String FIELD = "vector";
    static final VectorSimilarityFunction SIMILARITY = VectorSimilarityFunction.DOT_PRODUCT;

    /** Lucene's numbers of the nearest chunks, in order. Those that the search by words found are compared even if the graph misses them. */
    List<Integer> find(
            IndexSearcher searcher, float[] vector, @Nullable Query scope, List<Integer> foundByWords, int wanted)
            throws IOException {
        Query within = requireNonNullElseGet(scope, MatchAllDocsQuery::new);
        if (searcher.count(within) <= mostScanned) {
            return Stream.of(searcher.search(new Exact(vector, wanted, within), wanted).scoreDocs)
                    .map(hit -> hit.doc)
                    .toList();
        }
        Query inGraph = new KnnFloatVectorQuery(FIELD, vector, 3 * wanted, scope); // a wider search misses less
        List<ScoreDoc> hits = new ArrayList<>(List.of(searcher.search(inGraph, wanted).scoreDocs));
        for (int doc : foundByWords) {
            hits.add(new ScoreDoc(doc, SIMILARITY.compare(vector, vectorOf(searcher, doc))));
        }
        return hits.stream()
                .sorted(Comparator.comparingDouble(hit -> -hit.score))
                .map(hit -> hit.doc)
                .distinct()
                .limit(wanted)
                .toList();
    }

    private static float[] vectorOf(IndexSearcher searcher, int doc) throws IOException {
        List<LeafReaderContext> segments = searcher.getLeafContexts();
        LeafReaderContext segment = segments.get(ReaderUtil.subIndex(doc, segments));
        FloatVectorValues vectors = segment.reader().getFloatVectorValues(FIELD);
        vectors.advance(doc - segment.docBase);
        return vectors.vectorValue();
    }

    /** Lucene compares every vector that passes the filter when the search of the graph reports that it is incomplete. */
    private static final class Exact extends KnnFloatVectorQuery {
        Exact(float[] vector, int wanted, Query filter) {
            super(FIELD, vector, wanted, filter);
        }

        @Override
        protected TopDocs approximateSearch(
                LeafReaderContext segment, Bits accepted, int mostVisited, KnnCollectorManager collectors) {
            return new TopDocs(new TotalHits(0, TotalHits.Relation.GREATER_THAN_OR_EQUAL_TO), new ScoreDoc[0]);
        }
    }
}
