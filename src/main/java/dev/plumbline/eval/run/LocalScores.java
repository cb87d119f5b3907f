package dev.plumbline.eval.run;

import static java.util.stream.Collectors.joining;

import dev.plumbline.answer.Answer;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Support;
import dev.plumbline.check.local.AnswerRelevance;
import dev.plumbline.check.local.SentenceKinds;
import dev.plumbline.eval.Attempt;
import dev.plumbline.eval.Example;
import dev.plumbline.eval.Score;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** The metrics that need no LLM. */
@Component
class LocalScores {
    /** A reference this short is a name or a figure, not a sentence to check. */
    private static final int SHORT_REFERENCE = 5;

    private final ClaimChecker checker;
    private final AnswerRelevance relevance;
    private final LocalModels models;
    private final Similarity similarity;
    private final SentenceKinds kinds;

    LocalScores(
            ClaimChecker checker,
            AnswerRelevance relevance,
            LocalModels models,
            Similarity similarity,
            SentenceKinds kinds) {
        this.checker = checker;
        this.relevance = relevance;
        this.models = models;
        this.similarity = similarity;
        this.kinds = kinds;
    }

    /** How much of the expected answer the texts hold; empty when the row expects nothing that can be looked for here. */
    Optional<Score> expectedIn(Example example, List<Passage> texts) {
        String all = texts.stream()
                .flatMap(text -> Stream.of(text.titled(), text.whole()))
                .distinct()
                .collect(joining("\n"));
        if (!example.mustContain().isEmpty()) {
            Optional<String> missing = example.missingFrom(all);
            return Optional.of(Score.of(
                    missing.isEmpty(),
                    missing.map(words -> "\"" + words + "\" is missing").orElse("the expected words are there")));
        }
        String reference = example.reference();
        if (reference == null) {
            return Optional.empty();
        }
        boolean repeated = Words.count(reference) <= SHORT_REFERENCE
                && !Words.terms(reference).isEmpty()
                && Words.terms(all).containsAll(Words.terms(reference));
        if (repeated) {
            return Optional.of(Score.of(true, "the reference's words are there"));
        }
        Check check = checker.check(new CheckRequest(reference, texts, example.question()), Priority.JUDGE);
        if (check.claims().isEmpty()) {
            return Optional.of(Score.of(
                    Words.of(all).containsAll(Words.of(reference)), "compared word for word with the reference"));
        }
        // Without the entailment model this is no failure of one row: the metric cannot be had.
        return check.gap().isPresent() && models.entailment().isEmpty()
                ? Optional.empty()
                : Optional.of(supported(check, "the reference's"));
    }

    /** Supported claims over all claims, with the first that is not as the reason. */
    static Score supported(Check check, String whose) {
        Optional<String> gap = check.gap();
        if (gap.isPresent()) {
            return new Score(null, gap.get());
        }
        List<CheckedClaim> failed = check.claims().stream()
                .filter(claim -> claim.support() != Support.SUPPORTED)
                .toList();
        return new Score(
                check.faithfulness(),
                (check.claims().size() - failed.size()) + " of " + whose + " "
                        + check.claims().size() + " claims are supported"
                        + (failed.isEmpty() ? "" : "; " + failed.get(0).describe()));
    }

    Score answerRelevance(String question, Attempt attempt) {
        Answer recorded = attempt.recorded();
        List<Passage> cited = recorded == null
                ? List.of()
                : recorded.citations().stream().map(Answer.Citation::passage).toList();
        double score = relevance.score(question, attempt.answer(), cited, Priority.JUDGE);
        return new Score(
                score,
                score < 0.5
                        ? "the local models find it beside the question"
                        : "the local models find that it addresses the question");
    }

    Score retrievalRelevance(String question, List<Passage> passages) {
        List<Double> scores = passages.stream()
                .map(passage -> relevance.score(question, passage.text(), List.of(passage), Priority.JUDGE))
                .toList();
        double best = Collections.max(scores);
        return new Score(
                best,
                "passage " + (scores.indexOf(best) + 1) + " is the nearest, and is " + (best < 0.5 ? "hardly " : "")
                        + "about the question");
    }

    Score similarity(String answer, String reference) {
        double cosine = similarity
                .of(reference, List.of(Markup.withoutCitations(answer)), Priority.JUDGE)
                .get(0);
        return new Score(Math.max(0, Math.min(1, cosine)), "the cosine of the answer's and the reference's embeddings");
    }

    boolean isAside(String sentence) {
        return kinds.isAside(sentence, Priority.JUDGE);
    }
}
