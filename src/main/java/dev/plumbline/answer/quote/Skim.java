package dev.plumbline.answer.quote;

import dev.plumbline.answer.Quote;
import dev.plumbline.index.Hit;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.Unit;
import java.util.List;
import java.util.Set;

/**
 * A hit after a first, cheap look at it for one part of a question.
 *
 * @param units those of the hit's passage that lie in its focus and may be quoted
 * @param spans for each of them, the extractor's log-odds that it has the answer; none without the extractor
 * @param reading the focus as the models read it
 */
public record Skim(
        int part, String question, Hit hit, List<Unit> units, List<Double> spans, String reading, Signals signals) {
    /** A unit that may be quoted. */
    public record Piece(Skim skim, Unit unit) {}

    /**
     * What would be quoted from a skimmed hit.
     *
     * @param findsAnAnswer by the best model that read it
     */
    public record Read(Skim skim, Set<Unit> units, boolean isCut, Signals signals, boolean findsAnAnswer) {
        public String text() {
            return Excerpt.of(skim.hit().passage(), units).text();
        }

        int words() {
            return Excerpt.of(skim.hit().passage(), units).words();
        }

        Read withAnswerability(double logOdds) {
            return new Read(skim, units, isCut, signals.with(ModelRole.READER, "answerability", logOdds), logOdds > 0);
        }

        Quote estimated(Estimate estimate) {
            return new Quote(skim.part(), skim.hit(), units, isCut, estimate);
        }
    }

    /** What would be quoted for a part of the question, the best first. */
    public record Choice(List<Read> reads) {}
}
