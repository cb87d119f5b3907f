package dev.plumbline.answer.gate;

import static java.util.stream.Collectors.joining;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.check.Claim;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Line;
import dev.plumbline.check.local.AnswerRelevance;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Question;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Says whether a draft answers its question. */
@Component
class DraftRelevance {
    private final AnswerRelevance local;
    private final AnswerSettings settings;

    DraftRelevance(AnswerRelevance local, AnswerSettings settings) {
        this.local = local;
        this.settings = settings;
    }

    /** By the judge's word, or else by the local models' view of the supported claims. A terse answer, such as a command, is unlike its question, so its sources count too. */
    boolean seemsToAnswer(Question question, Judgement judgement) {
        Double judged = judgement.relevance();
        if (judged != null) {
            return judged >= settings.minRelevance();
        }
        List<Claim> claims = judgement.draft().claims().stream()
                .filter(claim -> judgement.on(claim).isSupported())
                .toList();
        List<Line> lines = claims.stream()
                .flatMap(claim -> judgement.on(claim).evidence().stream())
                .distinct()
                .toList();
        List<Passage> cited = lines.stream().map(Line::passage).distinct().toList();
        return Stream.of(
                        claims.stream().map(Claim::statement),
                        lines.stream().map(line -> line.unit().standalone()))
                .map(texts -> texts.collect(joining(" ")))
                .anyMatch(text -> Stream.of(question.text(), question.after(1))
                        .distinct()
                        .anyMatch(
                                asked -> local.score(asked, text, cited, Priority.ANSWER) >= settings.minRelevance()));
    }
}
