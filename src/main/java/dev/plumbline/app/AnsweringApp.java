package dev.plumbline.app;

import dev.plumbline.answer.Inquiry;
import dev.plumbline.audit.Auditor;
import dev.plumbline.base.Problem;
import dev.plumbline.conversation.Conversations;
import dev.plumbline.db.DataSettings;
import dev.plumbline.db.Database;
import dev.plumbline.db.DatabaseSettings;
import dev.plumbline.desk.verified.VerifiedAnswers;
import dev.plumbline.documents.DocumentService;
import dev.plumbline.documents.connectors.SingleSync;
import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.FolderFiles;
import dev.plumbline.index.Retriever;
import dev.plumbline.privacy.AccessLog;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.websearch.WebSearch;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.builder.RouteBuilder;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.DataSourceTransactionManagerAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.JdbcClientAutoConfiguration;
import org.springframework.boot.autoconfigure.jdbc.JdbcTemplateAutoConfiguration;
import org.springframework.boot.autoconfigure.transaction.TransactionAutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** All that answers a question, on storage of its own and with no port or broker, so that it can run beside a server. */
@Configuration(proxyBeanMethods = false)
@Import({CheckerApp.class, IndexConfiguration.class, AnswerParts.class, AccessLog.class})
@ImportAutoConfiguration({
    JdbcTemplateAutoConfiguration.class,
    JdbcClientAutoConfiguration.class,
    DataSourceTransactionManagerAutoConfiguration.class,
    TransactionAutoConfiguration.class
})
@ComponentScan(
        basePackageClasses = {
            Database.class,
            Retriever.class,
            WebSearch.class,
            DocumentService.class,
            Inquiry.class,
            Conversations.class,
            AnswerStore.class,
            Auditor.class,
            VerifiedAnswers.class
        })
@ConfigurationPropertiesScan(
        basePackageClasses = {
            Database.class,
            Retriever.class,
            WebSearch.class,
            DocumentService.class,
            Inquiry.class,
            Conversations.class,
            AnswerStore.class,
            Auditor.class,
            VerifiedAnswers.class
        })
public class AnsweringApp {
    /** The index stays in the work folder, so that the next run embeds only what has changed. */
    public static ConfigurableApplicationContext start(
            Map<String, String> settings, @Nullable String corpus, Path work) {
        return start(
                settings,
                corpus,
                work,
                Map.of(FolderFiles.OfServer.class, filesOfServer(Binder.get(Launch.environment(settings)))));
    }

    /** Only the server's records say which files came from a restricted folder. */
    private static FolderFiles.OfServer filesOfServer(Binder settings) {
        FolderFiles.OfServer none = new FolderFiles.OfServer(List.of());
        try {
            return Database.peek(
                            Path.of(settings.bindOrCreate("plumbline.data", DataSettings.class)
                                    .dir()),
                            settings.bindOrCreate("plumbline.database", DatabaseSettings.class),
                            FolderFiles.TABLE,
                            FolderFiles::ofServer)
                    .orElse(none);
        } catch (Problem outOfReach) {
            if (settings.bindOrCreate("plumbline.corpus", CorpusSettings.class)
                    .folders()
                    .isEmpty()) {
                return none;
            }
            throw outOfReach;
        }
    }

    /** Each of the parts replaces the default bean of its type. A corpus that is named stands alone, without the sources. */
    public static ConfigurableApplicationContext start(
            Map<String, String> settings, @Nullable String corpus, Path work, Map<Class<?>, Object> parts) {
        Map<String, String> all = new HashMap<>(settings);
        if (corpus != null) {
            all.put("plumbline.corpus.dir", CorpusFolder.require(corpus).toString());
        }
        all.put("plumbline.data.dir", work.toString());
        all.put("plumbline.index.type", "lucene");
        all.put("plumbline.database.url", "");
        all.put("plumbline.answer.reuse", "0");
        all.putIfAbsent("logging.level.dev.plumbline.telemetry.AnswerLog", "warn");
        ConfigurableApplicationContext context = CheckerApp.start(
                AnsweringApp.class,
                List.of("ask", "correct", "gate", "chat", "ingest", "web-search", "sources/sync"),
                all,
                parts);
        try {
            if (corpus == null) {
                context.getBean(SingleSync.class).syncAll();
            } else {
                context.getBean(SingleSync.class).leaveOutAll();
            }
        } catch (RuntimeException e) {
            context.close();
            throw e;
        }
        return context;
    }

    /** The run scores each answer itself, so the wire tap leads nowhere. */
    @Bean
    RouteBuilder unaudited() {
        return new RouteBuilder() {
            @Override
            public void configure() {
                from("direct:audit-answer").stop();
            }
        };
    }
}
