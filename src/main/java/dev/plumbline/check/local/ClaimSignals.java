package dev.plumbline.check.local;

import dev.plumbline.check.Claim;
import dev.plumbline.check.exact.WordOverlap;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.models.calibration.Signals;

/** The signals from which a claim's risk is estimated. */
final class ClaimSignals {
    private ClaimSignals() {}

    static Signals of(Claim claim, WordOverlap words, Entailment.Chances chances, int claimsInAnswer) {
        double entailed = Estimate.logit(chances.entailed());
        // The entailment model is most reliable on a short claim that one line covers, and its false alarms add up over
        // a long answer.
        double simple = words.coveredByOne() / (1 + words.size()) / claimsInAnswer;
        return Signals.NONE
                .with(ModelRole.ENTAILMENT, "entailed", entailed)
                .with("contradicted", chances.contradicted())
                .with("newWords", Math.log1p(words.newWords().size()))
                .with("newName", !words.newNames().isEmpty())
                .with("newNumber", !words.newNumbers().isEmpty())
                .with("otherFigure", words.clash() != null)
                .with("listed", claim.unit().isListed())
                .with("length", Math.log1p(words.size()))
                .with("covered", words.coveredByOne())
                .with("simpleEntailed", simple * entailed)
                .with("simpleContradicted", simple * chances.contradicted())
                .with("simpleOtherFigure", words.clash() == null ? 0 : simple);
    }

    /** With the reader's log-odds that the claim follows. */
    static Signals read(Signals signals, double agreement) {
        return signals.with(ModelRole.READER, "agreement", agreement);
    }
}
