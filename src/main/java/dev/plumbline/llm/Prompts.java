package dev.plumbline.llm;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/**
 * The prompt files. The part above a line of three dashes is the system message, the rest the user message.
 * Placeholders are filled in one pass, so text that looks like one stays text.
 */
@Component
public class Prompts {
    private static final List<String> NAMES = List.of(
            "topic",
            "grade",
            "rewrite",
            "write",
            "query",
            "judge",
            "same-question",
            "conflict",
            "gaps",
            "eval-correctness",
            "eval-passages",
            "eval-questions",
            "eval-rubric",
            "eval-draft");
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{\\s*(\\w+)\\s*}}");
    private static final Pattern OUR_TAGS = Pattern.compile(
            "(?i)<(?=\\s*/?\\s*(?:document|lead|progress|passage|question|claim|draft|answer|quer|table|fault|reference|example|pair|statement|verified)\\w*[\\s>])");

    /** A filled prompt. */
    public record Prompt(String system, String user) {}

    private final Map<String, String> templates = new HashMap<>();
    private final Map<String, String> versions;

    public Prompts(LlmSettings settings) throws IOException {
        for (String name : NAMES) {
            try (InputStream in = requireNonNull(Prompts.class.getResourceAsStream("/prompts/" + name + ".txt"))) {
                templates.put(name, Texts.ofFile(in.readAllBytes()));
            }
        }
        if (settings.prompts() != null) {
            override(Path.of(settings.prompts()));
        }
        versions = Collections.unmodifiableMap(NAMES.stream()
                .filter(name -> !name.startsWith("eval-"))
                .collect(toMap(
                        Function.identity(),
                        name -> Hashes.ofParts(templates.getOrDefault(name, "")).substring(0, 12),
                        (first, second) -> first,
                        TreeMap::new)));
    }

    private void override(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            throw Problem.setup("plumbline.llm.prompts is " + folder + ", which is not a folder.");
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.txt")) {
            for (Path file : files) {
                String name = file.getFileName().toString().replaceFirst("\\.txt$", "");
                String builtIn = templates.get(name);
                if (builtIn == null) {
                    throw Problem.setup(file + " replaces no prompt. The prompts are " + String.join(".txt, ", NAMES)
                            + ".txt."
                            + (name.equals("repair") ? " Delete it: write.txt now serves for repairs too." : ""));
                }
                String template = Texts.ofFile(Files.readAllBytes(file));
                Set<String> needed = placeholders(builtIn);
                needed.remove("maxWords");
                if (!placeholders(builtIn).containsAll(placeholders(template))
                        || !placeholders(template).containsAll(needed)) {
                    throw Problem.setup(
                            file + " has the placeholders " + placeholders(template) + ", but must have "
                                    + placeholders(builtIn)
                                    + ". If it comes from an earlier release, copy this release's file and make your changes there.");
                }
                templates.put(name, template);
            }
        }
    }

    /** The prompt's file as it is in use, built in or replaced. */
    public String template(String name) {
        return requireNonNull(templates.get(name));
    }

    /** A hash of each prompt that a server uses, by its name. */
    public Map<String, String> versions() {
        return versions;
    }

    /** Differs when any prompt does. */
    public String fingerprint() {
        return Hashes.ofParts(NAMES.stream().map(this::template).toArray(String[]::new))
                .substring(0, 12);
    }

    /** Differs when a prompt that scores a run does. */
    public String fingerprintOfJudging() {
        return Hashes.ofParts(NAMES.stream()
                        .filter(name -> name.matches("judge|eval-(?!draft).*"))
                        .map(this::template)
                        .toArray(String[]::new))
                .substring(0, 12);
    }

    public Prompt fill(String name, Map<String, String> values) {
        return fillTemplate(template(name), values);
    }

    public static Prompt fillTemplate(String template, Map<String, String> values) {
        List<String> parts = Arrays.stream(template.split("(?m)^---\\s*$", 2))
                .map(part -> PLACEHOLDER
                        .matcher(part.strip())
                        .replaceAll(found -> Matcher.quoteReplacement(requireNonNull(values.get(found.group(1))))))
                .toList();
        return parts.size() == 2 ? new Prompt(parts.get(0), parts.get(1)) : new Prompt("", parts.get(0));
    }

    /** Makes text safe between a prompt's tags: it can neither close one nor open another. */
    public static String data(String text) {
        return OUR_TAGS.matcher(text).replaceAll("&lt;");
    }

    /** The texts, each between tags that number it from 1. */
    public static String numbered(String tag, List<String> texts) {
        return IntStream.range(0, texts.size())
                .mapToObj(i -> "<" + tag + " n=\"" + (i + 1) + "\">\n" + data(texts.get(i)) + "\n</" + tag + ">")
                .collect(joining("\n"));
    }

    public static String passages(List<Passage> passages) {
        return numbered("passage", passages.stream().map(Passage::whole).toList());
    }

    private static Set<String> placeholders(String template) {
        return PLACEHOLDER
                .matcher(template)
                .results()
                .map(found -> found.group(1))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
