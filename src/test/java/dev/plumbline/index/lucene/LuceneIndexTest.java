package dev.plumbline.index.lucene;

import dev.plumbline.index.IndexContract;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.nio.file.Path;

class LuceneIndexTest extends IndexContract {
    private final Path folder = Samples.folder();

    @Override
    protected SearchIndex create(String fingerprint) throws IOException {
        return new LuceneIndex(folder, fingerprint);
    }
}
