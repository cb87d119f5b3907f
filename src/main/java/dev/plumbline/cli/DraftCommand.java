package dev.plumbline.cli;

import dev.plumbline.access.Scope;
import dev.plumbline.app.AnsweringApp;
import dev.plumbline.app.CheckerApp;
import dev.plumbline.base.Disk;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.rights.Rights;
import dev.plumbline.eval.run.Drafting;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Role;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ConfigurableApplicationContext;
import picocli.CommandLine;

/** {@code plumbline eval draft}. */
@CommandLine.Command(
        name = "draft",
        sortOptions = false,
        description = "Have an LLM propose a starter data set from the documents. Its rows are marked model-labelled.")
final class DraftCommand extends SettingFlags implements Callable<Integer> {
    @CommandLine.Option(names = "--corpus", paramLabel = "DIR", description = "The documents (default: as for serve).")
    @Nullable
    String corpus;

    @CommandLine.Mixin
    EvalCommand.GroupFlags groups = new EvalCommand.GroupFlags();

    @CommandLine.Option(
            names = "--out",
            paramLabel = "FILE",
            description = "A new JSON Lines file (default: standard output).")
    @Nullable
    Path out;

    @CommandLine.Option(names = "--count", paramLabel = "N", description = "How many questions (default: 30).")
    int count = 30;

    @Override
    public Integer call() throws IOException {
        if (count < 1 || count > 10_000) {
            throw Problem.invalid("--count is " + count + ", but must be from 1 to 10000.");
        }
        Path file = out;
        if (file != null && Files.exists(file)) {
            throw Problem.invalid(file + " exists, and may hold your corrections. Choose another name with --out.");
        }
        Map<String, String> settings = settings();
        Scope scope = Scope.ofGroups(groups.names());
        try (ConfigurableApplicationContext probe =
                CheckerApp.start(settings)) { // before minutes are spent on indexing
            if (!probe.getBean(Llm.class).has(Role.JUDGE)) {
                throw Problem.setup("Drafting questions needs an LLM. Choose one with --llm.");
            }
        }
        Path work = Files.createTempDirectory("plumbline-draft");
        try (ConfigurableApplicationContext context = AnsweringApp.start(settings, corpus, work)) {
            Consumer<String> line = file == null ? command().getOut()::println : text -> Disk.append(file, text + "\n");
            int written = context.getBean(Drafting.class)
                    .draft(
                            context.getBean(ChunkStore.class),
                            context.getBean(Rights.class).resolve(scope),
                            count,
                            row -> line.accept(Json.write(row)),
                            command().getErr()::println);
            command()
                    .getErr()
                    .println(
                            written + " of " + count
                                    + " questions drafted. They are model-labelled: read them, above all the unanswerable ones, before you trust them.");
            return written > 0 ? 0 : 1;
        } finally {
            Disk.delete(work);
        }
    }
}
