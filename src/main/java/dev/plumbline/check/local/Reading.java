package dev.plumbline.check.local;

import static java.util.stream.Collectors.joining;

import dev.plumbline.check.Claim;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.exact.DroppedCondition;
import dev.plumbline.check.exact.ExactChecks;
import dev.plumbline.check.exact.Findings;
import dev.plumbline.check.exact.Premise;
import dev.plumbline.check.exact.SourceLines;
import dev.plumbline.check.exact.WordOverlap;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Vectors;
import dev.plumbline.text.english.Bound;
import dev.plumbline.text.english.Cues;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A claim with all that the models and the regression get to see of it.
 *
 * @param given what is taken as true beside the sources: the asker's own facts before them, and arithmetic after them
 */
record Reading(
        Claim claim,
        WordOverlap words,
        UnaryOperator<String> given,
        Optional<DroppedCondition> dropped,
        SourceLines sources) {
    /** A premise that has less of the claim's words than this also gets the line that is nearest in meaning. */
    private static final double WELL_COVERED = 0.8;

    private static final int MOST_CANDIDATES = 48;
    private static final int FEW_WORDS = 3;

    static Reading of(Claim claim, Findings findings, ExactChecks exact, Embedder embedder, Priority priority) {
        WordOverlap words = exact.words(claim);
        Premise premise = words.premise();
        if (claim.isReply() || premise.coverage(words.claim()) < WELL_COVERED) {
            List<SourceLines.Line> lines = Premise.candidates(words.claim(), exact.sources(), MOST_CANDIDATES);
            List<float[]> vectors = embedder.embedQueries(
                    Stream.concat(
                                    lines.stream().map(SourceLines.Line::text),
                                    Stream.of(claim.isReply() ? exact.message().text() : claim.statement()))
                            .toList(),
                    priority);
            List<Double> cosines = vectors.stream()
                    .limit(lines.size())
                    .map(vector -> Vectors.cosine(vector, vectors.get(lines.size())))
                    .toList();
            premise = premise.with(lines.get(cosines.indexOf(Collections.max(cosines))));
        }
        // The asker's words would lend support to a general claim that only repeats them.
        boolean isAboutAsker = Cues.SECOND_PERSON.matcher(claim.statement()).find()
                || words.claim().quantities().stream().anyMatch(words.asked()::has);
        String facts = isAboutAsker ? exact.message().facts() : "";
        String workings = Stream.concat(findings.workings().stream(), againstItsLimit(claim, words))
                .map(working -> " " + working + ".")
                .collect(joining());
        return new Reading(
                claim,
                words.with(premise),
                text -> (facts + " " + text + workings).strip(),
                exact.dropped(claim, words),
                exact.sources());
    }

    /** Where a claim holds the asker's figure against a limit of the source, code compares the two: "45 days is over the limit of 30 days". */
    private static Stream<String> againstItsLimit(Claim claim, WordOverlap words) {
        return words.premise().core().stream()
                .flatMap(line -> Bound.in(line.text()).stream())
                .filter(bound -> words.claim().has(bound.limit())
                        && Bound.in(claim.statement()).stream()
                                .anyMatch(own -> own.limit().agreesWith(bound.limit())))
                .flatMap(bound -> words.claim().quantities().stream()
                        .filter(figure -> words.asked().has(figure)
                                && bound.appliesTo(figure)
                                && !figure.agreesWith(bound.limit()))
                        .map(bound::outcome))
                .limit(1);
    }

    /** True for a claim that says too little to be read alone, or that points back. */
    boolean leansOn(Claim before) {
        return !claim.isReply()
                && !claim.isCode()
                && !before.isCode()
                && (words.size() <= FEW_WORDS
                        || Cues.POINTS_BACK.matcher(claim.clause()).find());
    }

    /** Read on from the supported claim before it, and beside that claim's evidence: "It is also cheaper." */
    Reading after(String statement, List<Evidence> evidence) {
        Premise premise = words.premise();
        for (SourceLines.Line line : sources.lines()) {
            premise = evidence.contains(line.evidence()) ? premise.with(line) : premise;
        }
        return new Reading(claim, words.with(premise), text -> given.apply(text) + " " + statement, dropped, sources);
    }

    /** The few lines that bear on the claim. */
    Entailment.Pair narrow() {
        return new Entailment.Pair(given.apply(words.premise().text()), claim.statement());
    }

    /** The passages around them. */
    Entailment.Pair wide() {
        return new Entailment.Pair(given.apply(passages()), claim.statement());
    }

    String passages() {
        return words.premise().widened(words.claim(), sources).text();
    }
}
