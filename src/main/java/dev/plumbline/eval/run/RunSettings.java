package dev.plumbline.eval.run;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.check.CheckSettings;
import dev.plumbline.documents.sources.CorpusSettings;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.IndexSettings;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.LlmSettings;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Role;
import dev.plumbline.models.LocalModels;
import dev.plumbline.websearch.WebSearch;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.context.ApplicationContext;
import org.springframework.stereotype.Component;

/** What a run records of its setup. Values are picked by name, so that no key can slip into a report. */
@Component
public class RunSettings {
    private final ApplicationContext context;

    RunSettings(ApplicationContext context) {
        this.context = context;
    }

    public Map<String, Object> describe() {
        Map<String, Object> settings = new TreeMap<>();
        put(settings, "check", context.getBean(CheckSettings.class));
        LocalModels models = context.getBean(LocalModels.class);
        settings.put("models.missing", models.shortfall().orElse("none"));
        put(settings, "models", models.loaded());
        Llm llm = context.getBean(Llm.class);
        Arrays.stream(Role.values())
                .filter(role -> (role == Role.WRITER || role == Role.JUDGE) ? llm.has(role) : llm.isChosenFor(role))
                .forEach(role -> settings.put("llm.roles." + role.label(), llm.name(role)));
        LlmSettings chat = context.getBean(LlmSettings.class);
        put(
                settings,
                "llm",
                Json.object(
                        "temperature",
                        chat.temperature(),
                        "maxTokens",
                        chat.maxTokens(),
                        "prompts",
                        context.getBean(Prompts.class).fingerprint(),
                        "judgePrompts",
                        context.getBean(Prompts.class).fingerprintOfJudging()));
        // These exist only when questions are asked.
        context.getBeanProvider(AnswerSettings.class).ifAvailable(answer -> put(settings, "answer", answer));
        context.getBeanProvider(IndexSettings.class)
                .ifAvailable(index -> settings.put("index.candidates", index.candidates()));
        context.getBeanProvider(WebSearch.class).ifAvailable(web -> settings.put("web.enabled", web.isEnabled()));
        context.getBeanProvider(CorpusSettings.class)
                .ifAvailable(corpus -> settings.put("corpus.chunk-tokens", corpus.chunkTokens()));
        context.getBeanProvider(ChunkStore.class)
                .ifAvailable(chunks -> put(
                        settings,
                        "corpus",
                        Json.object(
                                "documents",
                                chunks.stamps().size(),
                                "fingerprint",
                                Hashes.ofParts(chunks.stamps().stream()
                                                .map(ChunkStore.Stamped::stamp)
                                                .sorted()
                                                .toArray(String[]::new))
                                        .substring(0, 12))));
        return settings;
    }

    private static void put(Map<String, Object> settings, String group, Object values) {
        Json.MAPPER.valueToTree(values).properties().stream()
                .filter(each -> !each.getValue().isNull())
                .forEach(each -> settings.put(
                        group + "." + each.getKey().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT),
                        Json.MAPPER.convertValue(each.getValue(), Object.class)));
    }
}
