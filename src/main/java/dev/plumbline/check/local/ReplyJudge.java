package dev.plumbline.check.local;

import static java.util.stream.Collectors.joining;

import dev.plumbline.check.CheckSettings;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Support;
import dev.plumbline.check.exact.Premise;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Reader;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Signals;
import dev.plumbline.text.english.Bound;
import dev.plumbline.text.english.Message;
import dev.plumbline.text.english.Quantity;
import dev.plumbline.text.english.Wording;
import java.util.List;
import java.util.Optional;

/** Judges a yes or no by having the reader answer the asker's question from the sources. Code compares the asker's figure with a limit. */
record ReplyJudge(Reader reader, Calibration calibration, CheckSettings settings) {
    private static final int MOST_REASONS = 2;

    /** A limit in the sources, and the asker's figure that it bears on. */
    private record Limit(Bound bound, Quantity figure) {}

    /** {@code following} are the answer's claims after the reply, which give its reasons. */
    ClaimVerdict judge(Reading reading, Message message, List<Claim> following, Priority priority) {
        Premise premise = reading.words().premise();
        String reasons =
                following.stream().limit(MOST_REASONS).map(Claim::statement).collect(joining(" "));
        Optional<Limit> limit = limit(premise, message.text(), Wording.of(reasons));
        // Models compare figures badly. So the reader is asked about a case within the limit, and its answer is turned
        // round for one outside it.
        String question = limit.map(found -> found.bound().putFor(found.figure(), message.text()))
                .orElse(message.text());
        String text = limit.isPresent() ? premise.text() : reading.passages();
        Optional<Double> yes = reader.yesOrNo(question, List.of(text), priority).get(0);
        if (yes.isEmpty()) {
            return ClaimVerdict.unchecked("the question is too long for the reader to read whole");
        }
        double given = Boolean.TRUE.equals(reading.claim().isYes()) ? 1 : -1;
        double agreement = yes.get()
                * given
                * (limit.filter(found -> !found.bound().holds(found.figure())).isPresent() ? -1 : 1);
        double answerability =
                reader.answerability(question, List.of(text), priority).get(0);
        double consistency = reasons.isEmpty()
                ? 0
                : given
                        * reader.yesOrNo(message.text(), List.of(reasons), priority)
                                .get(0)
                                .orElse(0.0);
        double risk = calibration
                .estimate(
                        Decision.WRONG_REPLY,
                        Signals.NONE
                                .with(ModelRole.READER, "agreement", Math.tanh(agreement))
                                .with("silence", reasons.isEmpty() ? Math.max(0, -answerability) : 0)
                                .with("consistency", Math.tanh(consistency))
                                .with("explained", !reasons.isEmpty())
                                // The reader leans to yes.
                                .with("saysYes", given > 0),
                        reading.claim())
                .score();

        List<Evidence> evidence = premise.evidenceOnQuestion(reading.words().claim());
        String counted = limit.map(found -> ": " + found.bound().describe(found.figure()))
                .orElse("");
        if (risk < settings.maxRisk()) {
            return new ClaimVerdict(
                    Support.SUPPORTED,
                    "by the source, the answer is " + (given > 0 ? "yes" : "no") + counted,
                    evidence,
                    risk);
        }
        return agreement < 0
                        && (answerability > 0
                                || limit.isPresent()
                                || reading.words().coveredByOne() >= 0.5)
                ? new ClaimVerdict(
                        Support.CONTRADICTED,
                        "by the source, the answer is " + (given > 0 ? "no" : "yes") + counted,
                        evidence,
                        risk)
                : ClaimVerdict.unsupported("the sources do not settle whether the answer is yes or no", risk);
    }

    /** None when the answer's reasons rest on another figure of the same kind. */
    private static Optional<Limit> limit(Premise premise, String question, Wording reasons) {
        List<Quantity> figures = Quantity.in(question).stream()
                .filter(figure -> Bound.on(figure, question).isEmpty())
                .toList();
        return premise.core().stream()
                .flatMap(line -> Bound.in(line.text()).stream())
                .flatMap(bound -> figures.stream().filter(bound::appliesTo).map(figure -> new Limit(bound, figure)))
                .filter(found -> reasons.has(found.bound().limit())
                        || reasons.quantities().stream()
                                .noneMatch(
                                        other -> found.bound().appliesTo(other) && !other.agreesWith(found.figure())))
                .findFirst();
    }
}
