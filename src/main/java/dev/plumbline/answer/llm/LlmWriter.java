package dev.plumbline.answer.llm;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Writer;
import dev.plumbline.base.Problem;
import dev.plumbline.check.CheckLimits;
import dev.plumbline.check.ClaimExtractor;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Reply;
import dev.plumbline.llm.Role;
import dev.plumbline.text.Layout;
import dev.plumbline.text.english.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Has the LLM write or repair a draft, and tells a draft from a refusal. */
public final class LlmWriter implements Writer {
    private static final Pattern DECLINE =
            Pattern.compile("(?s)(?:^|\\n)\\W*(?:NOT_FOUND|NOT FOUND|(?i:not_found))\\b[*`:\\s-]*(.*)");

    private final Llm llm;
    private final ClaimExtractor claims;
    private final AnswerSettings settings;

    public LlmWriter(Llm llm, ClaimExtractor claims, AnswerSettings settings) {
        this.claims = claims;
        this.llm = llm;
        this.settings = settings;
    }

    @Override
    public String name() {
        return llm.name(Role.WRITER);
    }

    @Override
    public boolean canRepair() {
        return true;
    }

    @Override
    public Written write(Inquiry inquiry, Budget budget) {
        return ask("write", inquiry, values(inquiry), budget);
    }

    @Override
    public Written repair(Inquiry inquiry, List<String> faults, Budget budget) {
        Map<String, String> values = values(inquiry);
        values.put("draft", Prompts.data(inquiry.draft().text()));
        values.put("faults", Prompts.numbered("fault", faults));
        return ask("repair", inquiry, values, budget);
    }

    private Map<String, String> values(Inquiry inquiry) {
        return new HashMap<>(Map.of(
                "passages", Prompts.passages(inquiry.search().passages()),
                "question", inquiry.prompted(),
                "maxWords", String.valueOf(settings.maxWords())));
    }

    private Written ask(String prompt, Inquiry inquiry, Map<String, String> values, Budget budget) {
        Reply reply = llm.ask(Role.WRITER, prompt, values, budget);
        if (CheckLimits.isTooLong(reply.text())) {
            throw new Problem(
                    Problem.Kind.LLM_REFUSED,
                    "The writer's LLM (" + llm.name(Role.WRITER) + ") sent a reply that is too long to check: "
                            + CheckLimits.ANSWER_LIMIT + ". Lower plumbline.llm.max-tokens, or choose another model.");
        }
        String text = reply.cutOff() ? wholeSentences(reply.text()) : reply.text();
        if (Words.isBlank(text)) {
            // Silence says nothing about the documents, so it must not become "not found".
            throw reply.cutOff()
                    ? new Problem(
                            Problem.Kind.LLM_REFUSED,
                            "The writer's LLM reached its token cap before it finished a sentence. Raise plumbline.llm.max-tokens.")
                    : new Problem(
                            Problem.Kind.LLM_FAILED,
                            "The writer's LLM (" + llm.name(Role.WRITER)
                                    + ") sent an empty reply. Try again, or choose another model.");
        }
        Matcher decline = DECLINE.matcher(text);
        String proposal = "";
        if (decline.find()) {
            proposal = decline.group(1);
            text = text.substring(0, decline.start()).strip();
        }
        return new Written(
                claims.extract(text, inquiry.question()).claims().isEmpty() ? "" : text,
                proposal,
                reply.cutOff() ? "the reply reached the token cap; its unfinished end was dropped" : null);
    }

    private static String wholeSentences(String text) {
        return Layout.of(text).stream()
                .filter(unit -> unit.plain().matches(".*[.!?。][\"')]?"))
                .reduce((first, last) -> last)
                .map(unit -> text.substring(0, unit.span().end()))
                .orElse("");
    }
}
