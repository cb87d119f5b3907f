package dev.plumbline;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.langchain4j.model.chat.ChatModel;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.index.Retriever;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A feature, with its subpackages, may use only those of the layers before its own. */
    private static final List<List<String>> LAYERS = List.of(
            List.of("base"),
            List.of("text", "db"),
            List.of("access", "tabular"),
            List.of("models", "llm", "privacy"),
            List.of("index", "check", "websearch"),
            List.of("documents", "answer"),
            List.of("conversation"),
            List.of("records"),
            List.of("audit"),
            List.of("eval", "telemetry", "observe", "desk", "findings"),
            List.of("endpoints"),
            List.of("app"),
            List.of("cli"));

    private static final JavaClasses CODE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.plumbline");

    private static String[] packages(Stream<String> names) {
        return names.map(name -> "dev.plumbline." + name + "..").toArray(String[]::new);
    }

    @Test
    void importsPointLeftOnly() {
        classes()
                .should()
                .resideInAnyPackage(packages(LAYERS.stream().flatMap(List::stream)))
                .check(CODE);
        for (int layer = 0; layer < LAYERS.size() - 1; layer++) {
            for (String name : LAYERS.get(layer)) {
                String[] forbidden = packages(
                        LAYERS.stream().skip(layer).flatMap(List::stream).filter(other -> !other.equals(name)));
                noClasses()
                        .that()
                        .resideInAPackage("dev.plumbline." + name + "..")
                        .should()
                        .dependOnClassesThat()
                        .resideInAnyPackage(forbidden)
                        .allowEmptyShould(true)
                        .check(CODE);
            }
        }
    }

    @Test
    void noPackagesDependOnEachOther() {
        slices().matching("dev.plumbline.(**)").should().beFreeOfCycles().check(CODE);
    }

    @Test
    void noPackageIsTooLargeToTakeInAtOnce() {
        assertThat(CODE.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
                        .collect(groupingBy(type -> type.getPackageName(), counting())))
                .allSatisfy((name, files) -> assertThat(files).as(name).isLessThanOrEqualTo(22));
    }

    @Test
    void onlyTheChatRoutesPackageHoldsAChatModel() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.plumbline.llm")
                .should()
                .dependOnClassesThat()
                .areAssignableTo(ChatModel.class)
                .check(CODE);
    }

    /** The limits on searches and checks are in their routes. */
    @Test
    void noEndpointGoesAroundTheRoutes() {
        noClasses()
                .that()
                .resideInAPackage("dev.plumbline.endpoints..")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(Retriever.class, ClaimChecker.class)
                .check(CODE);
    }
}
