package dev.plumbline.index.lucene;

import static java.util.Objects.requireNonNullElseGet;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DisjunctionMaxQuery;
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
 * Makes the query for the chunks nearest to a vector. A search of the HNSW graph gets stuck among thousands of like
 * chunks, such as a sheet's rows, and misses the one policy that is nearer.
 *
 * @param mostScanned a scope with no more chunks is searched exactly, without the graph
 */
record NearestVectors(int mostScanned) {
    static final String FIELD = "vector";

    /** The graph is searched a second time among the chunks that have the query's words, where like chunks seldom crowd it. */
    Query query(IndexSearcher searcher, float[] vector, @Nullable Query scope, Query words, int wanted)
            throws IOException {
        Query within = requireNonNullElseGet(scope, MatchAllDocsQuery::new);
        if (searcher.count(within) <= mostScanned) {
            return new Exact(vector, wanted, within);
        }
        int neighbours = 3 * wanted; // a wider search misses less
        return new DisjunctionMaxQuery(
                List.of(
                        new KnnFloatVectorQuery(FIELD, vector, neighbours, scope),
                        new KnnFloatVectorQuery(FIELD, vector, neighbours, words)),
                0);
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
