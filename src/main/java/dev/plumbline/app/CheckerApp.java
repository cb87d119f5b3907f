package dev.plumbline.app;

import static java.util.stream.Collectors.joining;

import dev.plumbline.base.Routes;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.eval.DataSet;
import dev.plumbline.llm.Llm;
import dev.plumbline.models.LocalModels;
import dev.plumbline.privacy.Masker;
import dev.plumbline.privacy.PrivacySettings;
import dev.plumbline.telemetry.Traces;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.camel.spring.boot.CamelAutoConfiguration;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.context.properties.ConfigurationPropertiesScan;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.ComponentScan;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The models, the LLM and the checker alone: no port, no broker and no data folder. */
@Configuration(proxyBeanMethods = false)
@Import({CheckerParts.class, Masker.class})
@EnableConfigurationProperties(PrivacySettings.class)
@ImportAutoConfiguration(CamelAutoConfiguration.class)
@ComponentScan(
        basePackageClasses = {
            Routes.class,
            LocalModels.class,
            Llm.class,
            ClaimChecker.class,
            DataSet.class,
            Traces.class
        })
@ConfigurationPropertiesScan(basePackageClasses = {LocalModels.class, Llm.class, ClaimChecker.class, Traces.class})
public class CheckerApp {

    public static ConfigurableApplicationContext start(Map<String, String> settings) {
        return start(settings, Map.of());
    }

    /** Each of the parts replaces the default bean of its type. */
    public static ConfigurableApplicationContext start(Map<String, String> settings, Map<Class<?>, Object> parts) {
        return start(CheckerApp.class, List.of("chat"), settings, parts);
    }

    static ConfigurableApplicationContext start(
            Class<?> configuration, List<String> routes, Map<String, String> settings, Map<Class<?>, Object> parts) {
        Map<String, String> all = new HashMap<>(settings);
        all.put(
                "camel.main.routes-include-pattern",
                routes.stream()
                        .map(name -> "classpath:routes/" + name + ".yaml")
                        .collect(joining(",")));
        all.put("logging.target", "System.err");
        all.putIfAbsent("logging.level.dev.plumbline.llm.Connections", "warn");
        return Launch.of(
                configuration,
                WebApplicationType.NONE,
                all,
                context -> parts.forEach(
                        (type, part) -> context.getBeanFactory().registerSingleton(type.getName(), part)));
    }
}
