package dev.plumbline.llm;

import java.util.Locale;

/** Where an LLM runs. OPENAI with a base URL is any OpenAI-compatible server. */
public enum Provider {
    NONE("", "", "", ""),
    GROQ("https://api.groq.com/openai/v1", "GROQ_API_KEY", "openai/gpt-oss-20b", "openai/gpt-oss-120b"),
    OPENAI("https://api.openai.com/v1", "OPENAI_API_KEY", "gpt-6-luna", "gpt-6-sol"),
    ANTHROPIC("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY", "claude-haiku-4-5", "claude-sonnet-4-6"),
    GEMINI(
            "https://generativelanguage.googleapis.com/v1beta",
            "GEMINI_API_KEY",
            "gemini-flash-lite-latest",
            "gemini-flash-latest"),
    OLLAMA("http://127.0.0.1:11434", "", "llama3.2:3b", "llama3.1:8b");

    final String address;
    final String keyVariable;
    final String smallModel;
    final String largeModel;

    Provider(String address, String keyVariable, String smallModel, String largeModel) {
        this.address = address;
        this.keyVariable = keyVariable;
        this.smallModel = smallModel;
        this.largeModel = largeModel;
    }

    boolean speaksOpenAi() {
        return this == GROQ || this == OPENAI;
    }

    /** The address as LangChain4j wants it. People give it with the API's version and without. */
    String base(String url) {
        return switch (this) {
            case OLLAMA -> url.replaceFirst("/(v1|api)$", "");
            case ANTHROPIC, GEMINI ->
                url.matches(".*/v\\d\\w*") ? url : url + address.substring(address.lastIndexOf('/'));
            default -> url;
        };
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
