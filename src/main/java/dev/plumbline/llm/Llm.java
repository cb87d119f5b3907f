package dev.plumbline.llm;

import static java.util.Objects.requireNonNull;

import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.plumbline.base.Problem;
import dev.plumbline.base.Routes;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The way for other features to call an LLM. Every call goes through the route {@code direct:chat}. */
@Component
public class Llm {
    private final Connections connections;
    private final Prompts prompts;
    private final Routes routes;

    Llm(Connections connections, Prompts prompts, Routes routes) {
        this.connections = connections;
        this.prompts = prompts;
        this.routes = routes;
    }

    /** True when an LLM can play the role. */
    public boolean has(Role role) {
        return connections.find(role).isPresent();
    }

    /** True when the settings give the role to an LLM by name, so that it replaces a local model. */
    public boolean isChosenFor(Role role) {
        return has(role) && connections.isNamed(role);
    }

    /** True when the settings keep every LLM from the role, by giving it the provider "none". */
    public boolean isBarredFrom(Role role) {
        return !has(role) && connections.isNamed(role);
    }

    /** The provider and model that play the role. */
    public String name(Role role) {
        return connections.of(role).endpoint().name();
    }

    /** A prompt that goes into another as a part of it. */
    public String fill(String prompt, Map<String, String> values) {
        Prompts.Prompt filled = prompts.fill(prompt, values);
        return filled.system() + "\n" + filled.user();
    }

    public Reply ask(Role role, String prompt, Map<String, String> values, Budget budget) {
        return ask(role, prompt, values, null, budget);
    }

    /** Fills the named prompt and sends it. With a schema the reply should be JSON, but may not be. */
    public Reply ask(Role role, String prompt, Map<String, String> values, @Nullable JsonSchema schema, Budget budget) {
        return send(role, prompts.fill(prompt, values), schema, budget);
    }

    /** The reply is streamed to the follower, and then returned whole. */
    public Reply stream(
            Role role, String prompt, Map<String, String> values, ChatCall.Follower follower, Budget budget) {
        return send(ChatCall.of(role, prompts.fill(prompt, values), null, follower, budget));
    }

    public Reply send(Role role, Prompts.Prompt prompt, @Nullable JsonSchema schema, Budget budget) {
        return send(ChatCall.of(role, prompt, schema, null, budget));
    }

    private Reply send(ChatCall call) {
        return requireNonNull(routes.call("direct:chat", call, ChatCall.class).reply());
    }

    /** A trivial call, which shows whether the role's LLM works at all. */
    public Reply greet(Role role, Duration time) {
        return send(role, new Prompts.Prompt("", "Reply with the word OK."), null, Budget.of(time));
    }

    /** The day on which the role's server will stop serving its model, if it has said so. */
    public Optional<LocalDate> shutdownDate(Role role) {
        return connections.of(role).shutdownDate();
    }

    /** The role whose call ended in this problem. */
    public static Optional<Role> roleBehind(Problem problem) {
        return problem instanceof CallFailed failed ? Optional.of(failed.role) : Optional.empty();
    }
}
