package dev.plumbline.cli;

import static java.util.stream.Collectors.joining;

import dev.plumbline.base.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.validation.BindValidationException;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.validation.FieldError;

/** Says in one line why a command failed. */
final class Failures {
    private Failures() {}

    static String explain(Throwable failure) {
        List<Throwable> causes = new ArrayList<>(Problem.causes(failure));
        if (System.getenv("PLUMBLINE_DEBUG") != null) {
            LoggerFactory.getLogger(Failures.class).error("The command failed", failure);
        }
        return Problem.behind(failure).map(Throwable::getMessage).orElseGet(() -> {
            Collections.reverse(causes);
            return causes.stream()
                    .map(Failures::recognize)
                    .flatMap(Optional::stream)
                    .findFirst()
                    .orElse(Problem.rootMessage(failure) + " (set PLUMBLINE_DEBUG=1 for the details)");
        });
    }

    private static Optional<String> recognize(Throwable cause) {
        if (cause instanceof UnboundConfigurationPropertiesException unbound) {
            return Optional.of("Unknown setting "
                    + unbound.getUnboundProperties().stream()
                            .map(each -> each.getName().toString())
                            .collect(joining(", "))
                    + ". docs/settings.md lists the settings.");
        }
        if (cause instanceof BindValidationException invalid) {
            return Optional.of(invalid.getValidationErrors().getAllErrors().stream()
                    .map(FieldError.class::cast)
                    .map(error -> invalid.getValidationErrors().getName() + "."
                            + error.getField().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT) + " is "
                            + error.getRejectedValue() + ", but " + error.getDefaultMessage() + ".")
                    .collect(joining(" ")));
        }
        if (cause instanceof BindException wrong) {
            ConfigurationProperty property = wrong.getProperty();
            if (wrong.getTarget().getType().toClass() == Map.class) {
                return Optional.of(wrong.getName() + " has an unknown name under it ("
                        + Problem.rootMessage(wrong).replaceFirst(".*\\.", "")
                        + "). docs/settings.md lists the settings.");
            }
            return Optional.of(wrong.getName() + (property == null ? "" : " is \"" + property.getValue() + "\", but")
                    + " must be " + expected(wrong.getTarget().getType().toClass()) + ".");
        }
        if (cause instanceof PortInUseException busy) {
            return Optional.of("Port " + busy.getPort()
                    + " is in use. Stop what is using it, or choose another with --port and --kafka-port.");
        }
        return Optional.empty();
    }

    private static String expected(Class<?> type) {
        if (type.isEnum()) {
            return Arrays.stream(type.getEnumConstants())
                    .map(value -> value.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
                    .collect(joining(", ", "one of ", ""));
        }
        return switch (type.getSimpleName().toLowerCase(Locale.ROOT)) {
            case "int", "integer", "short" -> "a whole number";
            case "double" -> "a number such as 0.5";
            case "boolean" -> "true or false";
            case "duration" -> "a time such as 30s or 5m";
            case "datasize" -> "a size such as 50MB";
            default -> "set as docs/settings.md describes";
        };
    }
}
