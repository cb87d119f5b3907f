package dev.plumbline.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Samples;
import dev.plumbline.text.Question;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VetoTest {
    private static final String MANUAL =
            "Release a stale lock:\n\n```sh\nshipit lock release --env <name>\nshipit status\n```\n\nSee https://wiki.example.org/locks or quote form HR-204. The wait is max_wait_secs.";

    @ParameterizedTest
    @CsvSource(delimiter = '%', textBlock = """
        ```sh~shipit lock release --env staging~```         %
        ```sh~shipit lock release --env <your env> # soon~``` %
        ```sh~shipit lock release --env staging --force~``` % --force
        Release it with `shipit lock clear`.                % clear
        Add --dry-run to try it.                            % --dry-run
        Read [the wiki](https://wiki.example.org/locks).    %
        Read [the wiki](https://wiki.example.org/lock).     % https://wiki.example.org/lock
        Write to locks@example.org about it.                % locks@example.org
        Quote form HR 204, and set `max_wait_secs=3600`.    %
        Quote form HR-240.                                  % HR-240
        Raise min_wait_secs.                                % min_wait_secs
        At www.example.net, do this:~- Release the lock.    % www.example.net
        """)
    void namesALinkCommandFlagOrIdentifierThatIsInNoSource(String answer, String invented) {
        Draft draft = Samples.request(answer.replace('~', '\n'), MANUAL).draft();

        assertThat(new Veto(Question.of("How do I unlock staging?"), draft.evidence())
                        .against(draft.claims().get(0), draft))
                .isEqualTo(Optional.ofNullable(invented).map(words -> "the sources do not have \"" + words + "\""));
    }
}
