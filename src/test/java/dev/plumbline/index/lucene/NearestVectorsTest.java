package dev.plumbline.index.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.VectorUtil;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A few policies, and after them thousands of rows that are all alike. */
class NearestVectorsTest {
    private static final int DIMENSIONS = 64;
    private static final Random RANDOM = new Random(1);
    private static final float[] ROWS = direction();
    private static final List<float[]> POLICIES =
            Stream.generate(NearestVectorsTest::direction).limit(20).toList();
    private static IndexSearcher searcher;

    private static float[] direction() {
        float[] vector = new float[DIMENSIONS];
        for (int i = 0; i < DIMENSIONS; i++) {
            vector[i] = (float) RANDOM.nextGaussian();
        }
        return VectorUtil.l2normalize(vector);
    }

    private static float[] mixed(float[] main, float share, float[] other) {
        float[] vector = new float[DIMENSIONS];
        for (int i = 0; i < DIMENSIONS; i++) {
            vector[i] = main[i] + share * other[i];
        }
        return VectorUtil.l2normalize(vector);
    }

    @BeforeAll
    static void index() throws IOException {
        try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig())) {
            for (int n = 0; n < 3000; n++) {
                boolean isPolicy = n < POLICIES.size();
                writer.addDocument(List.of(new KnnFloatVectorField(
                        NearestVectors.FIELD,
                        isPolicy ? POLICIES.get(n) : mixed(ROWS, 0.3f, direction()),
                        NearestVectors.SIMILARITY)));
            }
            searcher = new IndexSearcher(DirectoryReader.open(writer));
        }
    }

    /** Each query is nearest to one policy, and nearer to the rows than to the other policies. */
    private static int policiesFound(int mostScanned, List<Integer> foundByWords) throws IOException {
        int found = 0;
        for (int n = 0; n < POLICIES.size(); n++) {
            float[] query = mixed(POLICIES.get(n), 0.6f, ROWS);
            found += new NearestVectors(mostScanned)
                                    .find(searcher, query, null, foundByWords, 50)
                                    .get(0)
                            == n
                    ? 1
                    : 0;
        }
        return found;
    }

    @Test
    void aScanFindsWhatTheGraphMisses() throws IOException {
        assertThat(policiesFound(0, List.of())).isLessThan(POLICIES.size());
        assertThat(policiesFound(3000, List.of())).isEqualTo(POLICIES.size());
    }

    @Test
    void withTooManyToScanWhatTheWordsFoundIsRankedByItsVectorToo() throws IOException {
        assertThat(policiesFound(0, IntStream.range(0, 50).boxed().toList())).isEqualTo(POLICIES.size());
    }
}
