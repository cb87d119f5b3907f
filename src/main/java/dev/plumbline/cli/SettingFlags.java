package dev.plumbline.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The flags that every command that reads the settings takes. */
abstract class SettingFlags {
    private static final Pattern SETTING =
            Pattern.compile("(?s)--((?:plumbline|server|spring|logging|management|camel)\\.[^=]+)(?:=(.*))?");

    @CommandLine.Option(
            names = "--llm",
            paramLabel = "PROVIDER",
            description = "none, groq, openai, anthropic, gemini or ollama. Any other setting: --plumbline.NAME=VALUE.")
    @Nullable
    String llm;

    @CommandLine.Spec
    CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Unmatched
    List<String> others = new ArrayList<>();

    CommandLine command() {
        return requireNonNull(spec).commandLine();
    }

    /** The settings given, by name. */
    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        for (String flag : others) {
            Matcher setting = SETTING.matcher(flag);
            if (!setting.matches()) {
                throw Problem.setup("Unknown argument " + flag.replaceFirst("(?s)=.*", "")
                        + ". See --help; a setting is written --plumbline.NAME=VALUE.");
            }
            settings.put(setting.group(1), requireNonNullElse(setting.group(2), "true"));
        }
        if (llm != null) {
            settings.put("plumbline.llm.provider", llm);
        }
        return settings;
    }
}
