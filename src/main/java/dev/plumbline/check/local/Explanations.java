package dev.plumbline.check.local;

import static java.util.stream.Collectors.joining;

import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Support;
import dev.plumbline.check.exact.DroppedCondition;
import dev.plumbline.check.exact.SourceLines;
import dev.plumbline.check.exact.WordOverlap;
import dev.plumbline.text.english.Quantity;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a local verdict into words, with the quotes that bear it out. */
final class Explanations {
    private static final int MOST_NAMED = 4;

    private Explanations() {}

    static ClaimVerdict supported(WordOverlap words, double risk) {
        List<Evidence> evidence = words.premise().evidence(words.claim());
        String reason = evidence.size() > 1
                ? "the quoted lines together say this"
                : words.coveredByOne() == 1 ? "the source says this" : "the source says this in other words";
        return new ClaimVerdict(Support.SUPPORTED, reason, evidence, risk);
    }

    /** The model takes any unrelated premise for a contradiction, so one is called only when the line is about the same thing. */
    static ClaimVerdict failed(Reading reading, double contradicted, double risk) {
        WordOverlap words = reading.words();
        Optional<DroppedCondition> dropped = reading.dropped()
                .filter(found -> contradicted <= 0.5
                        && (found.isExclusive() || words.newWords().size() <= 1));
        if (dropped.isPresent()) {
            return new ClaimVerdict(
                    Support.UNSUPPORTED,
                    "the source adds a condition that the answer leaves out: \""
                            + dropped.get().condition().words() + "\"",
                    List.of(dropped.get().line().evidence()),
                    risk);
        }
        WordOverlap.Clash clash = words.clash();
        if (clash != null && (contradicted > 0.5 || words.coveredByOne() >= 0.5)) {
            return new ClaimVerdict(
                    Support.CONTRADICTED, clash.describe(), List.of(clash.line().evidence()), risk);
        }
        if (contradicted > 0.8 && words.coveredByOne() >= 0.5) {
            SourceLines.Line line = words.premise().core().get(0);
            return new ClaimVerdict(
                    Support.CONTRADICTED,
                    missing(words)
                                    .map(what -> "the source does not mention " + what + "; it says: ")
                                    .orElse("the source says otherwise: ")
                            + "\"" + line.text() + "\"",
                    List.of(line.evidence()),
                    risk);
        }
        return ClaimVerdict.unsupported(
                missing(words)
                        .map(what -> "the sources do not mention " + what)
                        .orElse("the sources use these words, but do not say this"),
                risk);
    }

    private static Optional<String> missing(WordOverlap words) {
        List<String> specific = Stream.concat(
                        words.newNames().stream(), words.newNumbers().stream().map(Quantity::text))
                .toList();
        List<String> named = specific.isEmpty() ? words.newWords() : specific;
        return named.isEmpty()
                ? Optional.empty()
                : Optional.of(named.stream()
                        .limit(MOST_NAMED)
                        .map(each -> "\"" + each + "\"")
                        .collect(joining(", ")));
    }
}
