package dev.plumbline.check.local;

import dev.plumbline.check.exact.DroppedCondition;
import dev.plumbline.check.exact.Premise;
import dev.plumbline.check.exact.WordOverlap;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Words;
import java.util.List;
import java.util.Optional;

/** The signals from which a claim's risk is estimated. */
final class ClaimSignals {
    /** In words. Below this the premise holds most of the sources anyway. */
    private static final int SHORT_SOURCES = 300;

    /** Few labelled answers have more claims. Beyond this the fit says nothing, and length must not excuse a claim. */
    private static final int MOST_CLAIMS = 12;

    private ClaimSignals() {}

    static Signals of(Reading reading, Entailment.Chances chances, int claimsInAnswer) {
        WordOverlap words = reading.words();
        double entailed = Estimate.logit(chances.entailed());
        Optional<DroppedCondition> dropped = reading.dropped();
        return Signals.NONE
                .with(ModelRole.ENTAILMENT, "entailed", entailed)
                // The model is most reliable on a short claim that one line covers.
                .with(
                        "entailedAndCovered",
                        entailed * words.coveredByOne() / Math.sqrt(claimsInAnswer * (1.0 + words.size())))
                .with("contradicted", chances.contradicted())
                .with("newWords", Math.log1p(words.newWords().size()))
                .with("newRun", Math.log(Math.max(1, words.longestNewRun())))
                .with("length", Math.log1p(words.size()))
                .with("newName", !words.newNames().isEmpty())
                .with(
                        "droppedLimit",
                        dropped.filter(DroppedCondition::isExclusive)
                                .map(found -> Math.pow(found.closeness(), 2))
                                .orElse(0.0))
                .with(
                        "droppedCondition",
                        dropped.filter(found -> !found.isExclusive())
                                .map(found -> Math.pow(found.closeness(), 2) / claimsInAnswer)
                                .orElse(0.0))
                .with("overreach", overreaches(reading))
                .with("listed", reading.claim().unit().isListed())
                // False alarms add up over a long answer, and in long sources a premise more often misses some
                // evidence.
                .with("claims", Math.log(Math.min(MOST_CLAIMS, claimsInAnswer)))
                .with(
                        "sourceLength",
                        Math.log(Math.max(SHORT_SOURCES, reading.sources().words())));
    }

    /** The claim says "always" or "any" where the premise does not, and its best line says "usually" or "may". */
    private static boolean overreaches(Reading reading) {
        Premise premise = reading.words().premise();
        List<String> stated = Words.of(premise.text());
        return Cues.HEDGE.matcher(premise.core().get(0).text()).find()
                && Cues.ABSOLUTE
                        .matcher(reading.claim().statement())
                        .results()
                        .anyMatch(word -> !stated.containsAll(Words.of(word.group())));
    }

    /** With the reader's log-odds that the claim follows. */
    static Signals read(Signals signals, double agreement) {
        // New words are a paraphrase where the reader agrees, and an addition where it does not.
        return signals.with(ModelRole.READER, "agreement", agreement)
                .with("agreedWords", Math.tanh(agreement) * signals.values().getOrDefault("newWords", 0.0));
    }
}
