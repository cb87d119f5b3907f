package dev.plumbline.index;

import dev.plumbline.db.DataFolder;
import java.io.IOException;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Opens the search index. */
@Configuration(proxyBeanMethods = false)
class IndexConfiguration {

    @Bean
    SearchIndex searchIndex(DataFolder data, Fingerprint fingerprint) throws IOException {
        return new LuceneIndex(data.root().resolve("index"), fingerprint.value());
    }
}
