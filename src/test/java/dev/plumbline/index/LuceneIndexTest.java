package dev.plumbline.index;
import java.io.IOException;
import java.nio.file.Path;
import dev.plumbline.testing.Samples;

class LuceneIndexTest extends IndexContract {
    private final Path folder = Samples.folder();

    @Override
    SearchIndex create(String fingerprint) throws IOException {
        return new LuceneIndex(folder, fingerprint);
    }
}
