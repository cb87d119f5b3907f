package dev.plumbline.llm;

import java.util.Locale;

/** Where an LLM runs. OPENAI with a base URL is any OpenAI-compatible server. */
public enum Provider {
    NONE("", "", "", ""),
    GROQ("https://api.groq.com/openai/v1", "GROQ_API_KEY", "openai/gpt-oss-20b", "openai/gpt-oss-120b"),
    OPENAI("https://api.openai.com/v1", "OPENAI_API_KEY", "gpt-6-luna", "gpt-6-sol"),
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

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
