package dev.plumbline.app;

import dev.plumbline.access.OidcSettings;
import dev.plumbline.answer.Answerer;
import dev.plumbline.base.Ports;
import dev.plumbline.base.Threads;
import dev.plumbline.documents.sources.CorpusFolder;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.documents.sources.Sources;
import dev.plumbline.endpoints.http.HttpSettings;
import dev.plumbline.endpoints.kafka.Cluster;
import dev.plumbline.endpoints.routes.UserRoutes;
import dev.plumbline.models.LocalModels;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.FilterType;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;

/** The whole service. */
@Configuration(proxyBeanMethods = false)
@EnableAutoConfiguration
@ComponentScan(
        basePackages = "dev.plumbline",
        excludeFilters = @ComponentScan.Filter(type = FilterType.REGEX, pattern = "dev\\.plumbline\\.app\\..*"))
@Import({IndexConfiguration.class, CheckerParts.class, AnswerParts.class})
@ConfigurationPropertiesScan("dev.plumbline")
public class Server {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    /** Returns once the service is ready to answer. */
    public static ConfigurableApplicationContext start(Map<String, String> settings) {
        ConfigurableApplicationContext context = Launch.of(
                Server.class,
                WebApplicationType.SERVLET,
                settings,
                starting -> checkBeforeStarting(starting.getEnvironment()));
        Environment environment = context.getEnvironment();
        LOG.info(
                "Plumbline is ready: http://{}:{}, and Kafka at {}",
                environment.getProperty("server.address"),
                environment.getProperty("local.server.port"),
                context.getBean(Cluster.class).address());
        if (!context.getBean(Answerer.class).isLlm()) {
            LOG.info(
                    "With no LLM, answers are quotes. For written answers, follow-ups and sums over tables, add --llm ollama, or --llm openai with OPENAI_API_KEY set (docs/llm.md).");
        }
        return context;
    }

    /** The models are downloaded and loaded while the rest of the service starts. */
    @Bean
    static BeanPostProcessor modelLoader() {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof LocalModels models) {
                    Threads.daemons("models").newThread(models::shortfall).start();
                }
                return bean;
            }
        };
    }

    /** The commonest mistakes, reported before seconds are spent on starting. */
    private static void checkBeforeStarting(ConfigurableEnvironment environment) {
        SettingsFile.of(environment).requireIfNamed();
        Binder settings = Binder.get(environment);
        Sources.read(environment);
        UserRoutes.files(environment);
        CorpusFolder.require(
                settings.bindOrCreate("plumbline.corpus", CorpusSettings.class).dir());
        settings.bindOrCreate("plumbline.http", HttpSettings.class)
                .requireGuarded(settings.bind("server.address", String.class).get(), OidcSettings.read(settings));
        Ports.require(
                settings.bind("server.address", String.class).get(),
                settings.bind("server.port", Integer.class).get(),
                "HTTP",
                "--port");
    }
}
