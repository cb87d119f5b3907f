package dev.plumbline.answer.quote;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.answer.AnswerSettings;
import dev.plumbline.answer.Answerer;
import dev.plumbline.answer.Attempt;
import dev.plumbline.answer.Query;
import dev.plumbline.answer.Status;
import dev.plumbline.base.Json;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.local.SentenceKinds;
import dev.plumbline.index.Hit;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Answers with no LLM: the lines that match the question first, and then their sections, whole where they fit. */
public record Quoter(SectionChooser sections, LineChooser lines, SentenceKinds kinds, AnswerSettings settings)
        implements Answerer {
    /** Below this cosine a question is off topic. 99 in 100 of those about the documents are above it. */
    private static final double FAR = 0.2;

    /** Each further section is left this many words, if it has them. */
    private static final int WORDS_FOR_ANOTHER = 100;

    /** Room for most sections whole. */
    private static final int USUAL_WORDS = 500;

    @Override
    public String name() {
        return "quoting";
    }

    @Override
    public Attempt attempt(Brief brief, Predicate<Draft> asWritten, Budget budget) {
        Query.Ranking first = brief.rankings().get(0);
        if (first.query().kind() == Query.Kind.DOCUMENT) {
            return overview(first.hits());
        }
        Optional<String> document = brief.maySearchAgain() ? sections.documentAskedFor(first) : Optional.empty();
        if (document.isPresent()) {
            return new Attempt.SearchAgain(
                    List.of(Query.of(Query.Kind.DOCUMENT, document.get())), List.of(), Optional.empty());
        }
        SectionChooser.Choice choice = sections.choose(brief.question(), brief.rankings(), settings.minConfidence());
        if (!choice.sections().isEmpty() && choice.confidence() >= settings.minConfidence()) {
            return quote(choice, brief);
        }
        if (kinds.isAside(brief.question().text(), Priority.ANSWER)) {
            return new Attempt.SmallTalk();
        }
        return new Attempt.Silent(
                brief.rankings().stream()
                                .flatMap(ranking -> ranking.hits().stream())
                                .allMatch(hit -> hit.similarity() < FAR)
                        ? Status.OFF_TOPIC
                        : Status.NOT_FOUND,
                "no section is likely enough to answer it");
    }

    private Attempt quote(SectionChooser.Choice choice, Brief brief) {
        List<Section> chosen = choice.sections();
        // The others are there so that the judge can find where they disagree.
        Evidence evidence = new Evidence(Stream.concat(
                        chosen.stream().map(Section::hit),
                        brief.rankings().stream()
                                .flatMap(ranking -> ranking.hits().stream())
                                .filter(hit -> hit.standing() instanceof Hit.Standing.Current
                                        && chosen.stream()
                                                .noneMatch(section -> section.hit()
                                                        .passage()
                                                        .source()
                                                        .equals(hit.passage().source()))))
                .map(Hit::passage)
                .distinct()
                .toList());
        Quotation text = new Quotation();
        List<String> cut = new ArrayList<>();
        for (int i = 0; i < chosen.size(); i++) {
            Section section = chosen.get(i);
            int room = maxWords()
                    - text.words()
                    - chosen.stream()
                            .skip(i + 1L)
                            .mapToInt(later -> Math.min(
                                    Math.min(WORDS_FOR_ANOTHER, maxWords() / 5),
                                    later.hit().passage().words()
                                            + Words.count(later.hit().passage().title())))
                            .sum();
            int n = evidence.passages().indexOf(section.hit().passage()) + 1;
            // Ranking lines is dear, and a runner-up that fits whole needs none.
            boolean isRunnerUp =
                    i > 0 && section.question().equals(chosen.get(0).question());
            LineChooser.Ranked ranked = isRunnerUp && section.hit().passage().words() < room * 0.8
                    ? lines.inOrder(section.question(), evidence, n)
                    : lines.rank(section.question(), evidence, n);
            if (!text.add(ranked, room, chosen.size() == 1) && i == 0) {
                cut.add("The rest of " + section.hit().passage().title());
            }
        }
        return text.words() == 0
                ? new Attempt.Silent(Status.NOT_FOUND, null)
                : new Attempt.Quoted(
                        Draft.written(text.text(), evidence),
                        cut,
                        choice.isCalibrated() ? Json.round(choice.confidence()) : null);
    }

    private int maxWords() {
        return requireNonNullElse(settings.maxWords(), USUAL_WORDS);
    }

    /** The opening of each section, and more of each while there is room. */
    private Attempt overview(List<Hit> hits) {
        Evidence evidence =
                new Evidence(hits.stream().map(Hit::passage).distinct().toList());
        Quotation text = new Quotation();
        boolean isWhole = hits.stream().allMatch(hit -> hit.place().isWhole());
        for (int n = 1; n <= evidence.passages().size(); n++) {
            int left = maxWords() - text.words();
            int later = evidence.passages().stream()
                    .skip(n)
                    .mapToInt(passage -> passage.words() + Words.count(passage.title()) + 1)
                    .sum();
            isWhole &= text.addOpening(
                    lines.admissible(evidence, n),
                    Math.min(
                            left,
                            Math.max(
                                    Math.max(30, left - later),
                                    left / (evidence.passages().size() - n + 1))));
        }
        return text.words() == 0
                ? new Attempt.Silent(Status.NOT_FOUND, null)
                : new Attempt.Quoted(
                        Draft.written(text.text(), evidence),
                        isWhole
                                ? List.of()
                                : List.of("The rest of " + hits.get(0).passage().source()),
                        null);
    }
}
