package dev.plumbline.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.LoggerFactory;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

/** Starts a Spring context with settings from, in order of precedence: flags, the environment, {@code .env}, and the settings file. */
public final class Launch {

    private Launch() {}

    static ConfigurableApplicationContext of(
            Class<?> configuration,
            WebApplicationType type,
            Map<String, String> flags,
            ApplicationContextInitializer<ConfigurableApplicationContext> prepare) {
        SpringApplication application = new SpringApplication(configuration);
        application.setWebApplicationType(type);
        application.setBannerMode(Banner.Mode.OFF);
        application.setLogStartupInfo(false);
        ConfigurableEnvironment environment = environment(flags);
        Path saved = SettingsFile.of(environment).path();
        if (Files.exists(saved)) {
            application.addInitializers(
                    context -> LoggerFactory.getLogger(Launch.class).info("Settings are read from {}", saved));
        }
        // An application.properties in the working folder belongs to some other program.
        application.setDefaultProperties(Map.of("spring.config.location", "classpath:/application.yaml"));
        application.setEnvironment(environment);
        application.addInitializers(prepare);
        return application.run();
    }

    /** The settings alone, for a command that starts no context. */
    public static ConfigurableEnvironment environment(Map<String, String> flags) {
        ConfigurableEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("flags", new HashMap<>(flags)));
        DotEnv.load(Path.of(".env"), environment);
        SettingsFile.of(environment).load();
        KnownSettings.require(environment);
        Path home = Path.of(environment.getProperty("PLUMBLINE_HOME", "."));
        environment
                .getPropertySources()
                .addLast(new MapPropertySource(
                        "folders",
                        Map.of(
                                "plumbline.corpus.dir",
                                home.resolve("corpus").toString(),
                                "plumbline.data.dir",
                                home.resolve("data").toString())));
        return environment;
    }
}
