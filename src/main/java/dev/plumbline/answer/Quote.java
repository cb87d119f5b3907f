package dev.plumbline.answer;

import dev.plumbline.index.Hit;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import java.util.Set;

/**
 * The words of a hit that come nearest to answering one part of a question.
 *
 * @param units of the hit's passage; none if it was not read
 * @param isCut true when a list, a table or an overview did not fit
 * @param estimate of the part's being answered rightly; for a quote that was passed over, of its beating the best
 */
public record Quote(int part, Hit hit, Set<Unit> units, boolean isCut, Estimate estimate) {
    public Passage passage() {
        return hit.passage();
    }

    public Quote estimated(Estimate other) {
        return new Quote(part, hit, units, isCut, other);
    }
}
