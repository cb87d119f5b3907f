package dev.plumbline.index;

import dev.plumbline.testing.Samples;
import java.io.IOException;
import java.nio.file.Path;

class LuceneIndexTest extends IndexContract {
    private final Path folder = Samples.folder();

    @Override
    SearchIndex create(String fingerprint) throws IOException {
        return new LuceneIndex(folder, fingerprint);
    }
}
