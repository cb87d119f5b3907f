package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.text.Layout;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;

class SettingsDocTest {

    @Test
    void theReferenceListsEverySettingWithItsDefault() throws Exception {
        List<String> doc = Files.readAllLines(Path.of("docs/settings.md"));
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(ConfigurationProperties.class));
        var groups = scanner.findCandidateComponents("dev.plumbline");
        assertThat(groups).isNotEmpty();
        for (var group : groups) {
            Class<?> type = Class.forName(group.getBeanClassName());
            String prefix =
                    type.getAnnotation(ConfigurationProperties.class).prefix().replace("plumbline.", "");
            RecordComponent[] settings = type.getRecordComponents();
            for (int i = 0; i < settings.length; i++) {
                String name = "`" + prefix + "."
                        + settings[i].getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT) + "`";
                DefaultValue value =
                        type.getDeclaredConstructors()[0].getParameters()[i].getAnnotation(DefaultValue.class);
                String expected = value == null ? "" : String.join(",", value.value());
                assertThat(doc)
                        .as(name)
                        .anyMatch(line -> line.startsWith("|")
                                && Layout.cells(line).size() == 3
                                && line.substring(0, line.indexOf('|', 1)).contains(name)
                                && Layout.cells(line).get(1).contains(expected));
            }
        }
    }
}
