package dev.plumbline.app;

import dev.plumbline.base.Routes;
import dev.plumbline.index.CollectionName;
import dev.plumbline.index.IndexSettings;
import dev.plumbline.index.milvus.MilvusIndex;
import dev.plumbline.index.qdrant.QdrantIndex;

/** Finds out whether the store that the settings name can be used, without changing anything in it. */
public final class StoreProbe {
    private StoreProbe() {}

    /** Describes the store, or throws why it cannot be used. */
    public static String of(IndexSettings settings, Routes routes) {
        CollectionName name = new CollectionName(settings.collection(), "");
        switch (settings.type()) {
            case QDRANT -> {
                try (QdrantIndex index = new QdrantIndex(settings, name, 0, routes)) {
                    return "Qdrant answers, and has " + index.collections().size() + " collections";
                }
            }
            case MILVUS -> {
                try (MilvusIndex index = new MilvusIndex(settings, name, 0)) {
                    return "Milvus answers, and has " + index.collections().size() + " collections";
                }
            }
            default -> {
                return "Lucene, in the data folder";
            }
        }
    }
}
