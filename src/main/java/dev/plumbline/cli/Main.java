package dev.plumbline.cli;

import picocli.CommandLine;

/** The {@code plumbline} command. */
@CommandLine.Command(
        name = "plumbline",
        description = "Answers from your documents, checked claim by claim.",
        subcommands = {
            Serve.class,
            AskCommand.class,
            IngestCommand.class,
            AuditCommand.class,
            CheckCommand.class,
            EvalCommand.class,
            CalibrateCommand.class,
            ReplayCommand.class,
            BackupCommand.class,
            MoveCommand.class,
            DoctorCommand.class
        })
public final class Main {
    @CommandLine.Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = CommandLine.ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        // Java's own client, which Git uses, would not send a proxy its password when it asks for a tunnel.
        System.getProperties().putIfAbsent("jdk.http.auth.tunneling.disabledSchemes", "");

        int status = commandLine().execute(arguments);
        if (status != Serve.RUNNING) {
            System.exit(status); // the broker's threads would keep a failed start alive
        }
    }

    public static CommandLine commandLine() {
        return new CommandLine(new Main())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((wrong, arguments) -> {
                    CommandLine command = wrong.getCommandLine();
                    if (arguments.length > 0 && arguments[0].equals("fit")) {
                        command.getErr()
                                .println(
                                        "plumbline: \"fit\" is gone, and no model needs fitting. \"calibrate\" chooses the checker's threshold on your labels, and \"eval\" shows what each plumbline.answer.min-confidence delivers.");
                        return 2;
                    }
                    command.getErr()
                            .println("plumbline: " + wrong.getMessage() + ". See \""
                                    + command.getCommandSpec().qualifiedName() + " --help\".");
                    return 2;
                })
                .setExecutionExceptionHandler((failure, command, parsed) -> {
                    command.getErr().println("plumbline: " + Failures.explain(failure));
                    return 2;
                });
    }
}
