package dev.plumbline.cli;

import static java.util.Objects.requireNonNull;

import dev.plumbline.answer.Answer;
import dev.plumbline.answer.AnswerText;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Texts;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hc.core5.http.HttpEntity;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** {@code plumbline ask}. */
@CommandLine.Command(
        name = "ask",
        sortOptions = false,
        description = "Ask a running server a question.",
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {
            "0:There is a reply, which may be a decline.",
            "2:Wrong arguments, no server, or an error from it."
        })
final class AskCommand implements Runnable {
    @CommandLine.Spec
    CommandLine.Model.@Nullable CommandSpec spec;

    @CommandLine.Parameters(
            arity = "1..*",
            paramLabel = "QUESTION",
            description = "The question; - reads it from standard input.")
    List<String> words = new ArrayList<>();

    @CommandLine.Option(names = "--json", description = "Print the whole Answer as JSON.")
    boolean json;

    @CommandLine.Option(
            names = {"--conversation", "--conversation-id"},
            paramLabel = "ID",
            description = "Any name, the same for a question and its follow-ups.")
    @Nullable
    String conversation;

    @CommandLine.Option(
            names = {"--tag", "--tags"},
            paramLabel = "TAG",
            split = ",",
            description = "Search only documents with one of these tags.")
    List<String> tags = new ArrayList<>();

    @CommandLine.Mixin
    ServerClient server = new ServerClient();

    @Override
    public void run() {
        String question = words.equals(List.of("-"))
                ? Texts.ofFile(Disk.read(Path.of("-"))).strip()
                : String.join(" ", words);
        HttpEntity request = ServerClient.json(
                Json.write(Json.object("question", question, "conversationId", conversation, "tags", tags)));
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        StringBuilder shown = new StringBuilder();
        ServerClient.Response response = json
                ? server.send("POST", "/api/v1/ask", request)
                : server.ask(request, text -> {
                    shown.append(text);
                    out.append(Terminal.safe(text)).flush();
                });
        if (response.status() != 200) {
            out.append(shown.isEmpty() ? "" : "\n").flush();
            throw Problem.invalid(response.detail());
        }
        out.println(
                json
                        ? response.body().toString()
                        : Terminal.safe(AnswerText.of(Json.MAPPER.convertValue(response.body(), Answer.class))
                                .substring(shown.length())));
    }
}
