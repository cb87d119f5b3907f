package dev.plumbline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.cli.Main;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The outcome of a plumbline command that ran in this process. */
public record Command(int status, String out, String err) {
    public static Command run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Arrays.stream(arguments)
                        .flatMap(each -> each instanceof List<?> list ? list.stream() : Stream.of(each))
                        .map(String::valueOf)
                        .toArray(String[]::new));
        return new Command(status, out.toString(), err.toString());
    }

    public Command exited(int expected) {
        assertThat(status).as(out + err).isEqualTo(expected);
        return this;
    }
}
