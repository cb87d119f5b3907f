package dev.plumbline.eval;

import dev.plumbline.testing.Command;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The shipped gate: the real models must keep answering the sample corpus this well. */
@Tag("full")
class GoldenSetTest {
    @Test
    void theSampleCorpusPassesItsGate() {
        Command.run(
                        "eval",
                        "evals/golden.jsonl",
                        "--corpus",
                        "corpus",
                        "--out",
                        "target/golden",
                        "--min",
                        "correctness=0.85",
                        "--min",
                        "faithfulness=1",
                        "--min",
                        "hit_rate=0.95",
                        "--min",
                        "right_abstentions=0.75",
                        "--max",
                        "wrong_answers=0.15")
                .exited(0);
    }
}
