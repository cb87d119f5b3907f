package dev.plumbline.index.lucene;

import dev.plumbline.models.Embedder;
import java.io.IOException;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.KnnVectorsWriter;
import org.apache.lucene.codecs.lucene912.Lucene912Codec;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;

/** Lucene's own format for vectors, without its limit of 1,024 dimensions. It writes the same files under the same name. */
final class WideVectors extends KnnVectorsFormat {
    private final KnnVectorsFormat usual;

    private WideVectors(KnnVectorsFormat usual) {
        super(usual.getName());
        this.usual = usual;
    }

    static Codec codec() {
        KnnVectorsFormat format = new WideVectors(new Lucene99HnswVectorsFormat());
        return new Lucene912Codec() {
            @Override
            public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
                return format;
            }
        };
    }

    @Override
    public KnnVectorsWriter fieldsWriter(SegmentWriteState state) throws IOException {
        return usual.fieldsWriter(state);
    }

    @Override
    public KnnVectorsReader fieldsReader(SegmentReadState state) throws IOException {
        return usual.fieldsReader(state);
    }

    @Override
    public int getMaxDimensions(String field) {
        return Embedder.MOST_DIMENSIONS;
    }
}
