package dev.plumbline.app;

import dev.plumbline.base.Routes;
import dev.plumbline.db.DataFolder;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.CollectionName;
import dev.plumbline.index.Fingerprint;
import dev.plumbline.index.IndexSettings;
import dev.plumbline.index.SearchIndex;
import dev.plumbline.index.lucene.LuceneIndex;
import dev.plumbline.index.milvus.MilvusIndex;
import dev.plumbline.index.qdrant.QdrantIndex;
import dev.plumbline.models.Embedder;
import java.io.IOException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Opens the search index that the settings name. */
@Configuration(proxyBeanMethods = false)
public class IndexConfiguration {

    @Bean
    SearchIndex searchIndex(
            IndexSettings settings,
            DataFolder data,
            Fingerprint fingerprint,
            ChunkStore chunks,
            Embedder embedder,
            Routes routes)
            throws IOException {
        // With the database's id in the name, two Plumblines can share a store without tidying away each other's
        // chunks.
        CollectionName name =
                new CollectionName(settings.collection() + "_" + chunks.installation() + "_", fingerprint.value());
        return switch (settings.type()) {
            case LUCENE -> new LuceneIndex(data.root().resolve("index"), fingerprint.value());
            case QDRANT -> new QdrantIndex(settings, name, embedder.dimensions(), routes);
            case MILVUS -> new MilvusIndex(settings, name, embedder.dimensions());
        };
    }
}
