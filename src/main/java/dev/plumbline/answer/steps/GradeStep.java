package dev.plumbline.answer.steps;

import dev.plumbline.answer.Answerer;
import dev.plumbline.answer.Grader;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Query;
import dev.plumbline.answer.Search;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Status;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.base.Json;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.local.SentenceKinds;
import dev.plumbline.index.Hit;
import dev.plumbline.index.Retriever;
import dev.plumbline.index.Sections;
import dev.plumbline.index.outdated.Outdated;
import dev.plumbline.index.tables.TableStore;
import dev.plumbline.llm.Budget;
import dev.plumbline.models.Embedder;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Question;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Decides which hits are evidence, and puts the answerer's brief together. */
@Component("grade")
public class GradeStep extends Step {

    private static final int PROMPT_WORDS = 1400;
    private static final int MOST_TABLES = 3;

    private final Grader grader;
    private final Answerer answerer;
    private final Sections sections;
    private final TableStore tables;
    private final Embedder embedder;
    private final Similarity similarity;
    private final SentenceKinds kinds;
    private final Coverage coverage;
    private final Retriever retriever;
    private final Outdated outdated;

    GradeStep(
            Grader grader,
            Answerer answerer,
            Sections sections,
            TableStore tables,
            Embedder embedder,
            Similarity similarity,
            SentenceKinds kinds,
            Coverage coverage,
            Retriever retriever,
            Outdated outdated) {
        super("grade");
        this.outdated = outdated;
        this.retriever = retriever;
        this.grader = grader;
        this.answerer = answerer;
        this.sections = sections;
        this.tables = tables;
        this.embedder = embedder;
        this.similarity = similarity;
        this.kinds = kinds;
        this.coverage = coverage;
    }

    @Override
    protected Result run(Inquiry before, Budget budget) {
        List<Query.Ranking> rankings = before.at(Stage.Found.class).rankings();
        List<Hit> found = inOrder(rankings);
        Inquiry inquiry = before.with(before.search().finding(found));
        Search search = inquiry.search();
        String message = inquiry.question().text();
        // A cosine says nothing about words that the embedder does not know.
        boolean isFar = search.read().isEmpty()
                && found.stream().allMatch(hit -> hit.similarity() < embedder.leastRelated())
                && similarity.knowsWordsOf(message)
                && found.stream().allMatch(hit -> embedder.reads(hit.passage().text()));
        if (isFar && kinds.isAside(message, Priority.ANSWER)) {
            return ungraded(inquiry.ending(coverage.greeting(inquiry)), "it is small talk", List.of());
        }
        if (found.isEmpty()) {
            return ungraded(inquiry.unanswered(Status.NOT_FOUND, List.of()), "nothing was found", found);
        }
        if (isFar) {
            return ungraded(
                    inquiry.unanswered(Status.OFF_TOPIC, List.of()), "the question is far from every document", found);
        }
        List<Hit> fresh = found.stream()
                .filter(hit -> !answerer.isLlm() || search.read().stream().noneMatch(read -> read.covers(hit)))
                .toList();
        if (fresh.isEmpty()) {
            return ungraded(inquiry.unanswered(Status.NOT_FOUND, List.of()), "the writer has read all of these", found);
        }

        List<Hit> document = rankings.stream()
                .filter(ranking -> ranking.query().kind() == Query.Kind.DOCUMENT)
                .flatMap(ranking -> ranking.hits().stream())
                .toList();
        Grader.Grades grades = document.isEmpty()
                ? grader.grade(inquiry.question(), fresh, budget)
                : new Grader.Grades(
                        "the answerer's choice",
                        Stream.concat(document.stream(), fresh.stream())
                                .distinct()
                                .toList(),
                        List.of(),
                        null);
        List<Hit> passed = withNamedRows(grades.passed(), inquiry);
        List<Hit> kept = Stream.concat(
                        inquiry.sent().hits().stream(),
                        search.read().stream().filter(hit -> search.kept().contains(hit.passage())))
                .distinct()
                .toList();
        List<Hit> hits = sections.merge(
                Stream.of(kept, passed).flatMap(List::stream).toList(),
                (document.isEmpty() ? PROMPT_WORDS : Sections.DOCUMENT_WORDS)
                        + Math.min(
                                PROMPT_WORDS / 3,
                                kept.stream()
                                        .mapToInt(hit -> hit.passage().words())
                                        .sum()));
        Answerer.Brief brief = new Answerer.Brief(
                inquiry.question(),
                new Evidence(hits.stream().map(Hit::passage).toList()),
                rankings.stream()
                        .map(ranking -> new Query.Ranking(
                                ranking.query(),
                                ranking.hits().stream()
                                        .filter(grades.passed()::contains)
                                        .toList()))
                        .toList(),
                search.tried(),
                inquiry.canRewrite(),
                inquiry.sent().cleared().draft().text(),
                answerer.isLlm() ? tablesIn(hits, inquiry.question()) : List.of(),
                List.of());
        return new Result(
                passed.isEmpty()
                        ? inquiry.unanswered(Status.NOT_FOUND, grades.next())
                        : inquiry.now(new Stage.Graded(brief, hits)),
                new StepDetail.Graded(
                        grades.by(),
                        (int) grades.passed().stream()
                                .map(Hit::window)
                                .distinct()
                                .count(),
                        grades.note(),
                        describe(found, grades.passed())));
    }

    /** For a writer, who can query it, a large table that has a value from the question comes second. */
    private List<Hit> withNamedRows(List<Hit> passed, Inquiry inquiry) {
        Set<String> large = answerer.isLlm() && inquiry.search().read().isEmpty() ? tables.large() : Set.of();
        List<Hit> all = new ArrayList<>(passed);
        if (!large.isEmpty()
                && passed.stream().noneMatch(hit -> large.contains(hit.place().version()))) {
            all.addAll(
                    Math.min(1, all.size()),
                    sections.around(retriever.rowsNamedIn(inquiry.question().text(), large, inquiry.scope()).stream()
                            .toList()));
        }
        return all;
    }

    private List<Answerer.Table> tablesIn(List<Hit> hits, Question question) {
        Map<TableStore.Id, Hit> found = new LinkedHashMap<>();
        hits.forEach(hit -> sections.tablesIn(hit).forEach(id -> found.putIfAbsent(id, hit)));
        return found.entrySet().stream()
                .limit(MOST_TABLES)
                .flatMap(each -> tables
                        .load(
                                each.getKey(),
                                outdated.lastRead()
                                        .quotesOf(each.getValue().passage().source()))
                        .map(table -> new Answerer.Table(each.getValue(), table, table.describe(question.allAsked())))
                        .stream())
                .toList();
    }

    /** Each search's two best hits take turns, and the rest follow by their scores. */
    private static List<Hit> inOrder(List<Query.Ranking> rankings) {
        Stream<Hit> best = IntStream.range(0, 2)
                .boxed()
                .flatMap(rank -> rankings.stream()
                        .flatMap(ranking -> ranking.hits().stream().skip(rank).limit(1)));
        return Stream.concat(
                        best,
                        rankings.stream()
                                .flatMap(ranking -> ranking.hits().stream())
                                .sorted(Comparator.comparingDouble(hit -> -hit.score())))
                .distinct()
                .toList();
    }

    private static Result ungraded(Inquiry inquiry, String why, List<Hit> hits) {
        return new Result(inquiry, new StepDetail.Graded(null, null, why, describe(hits, List.of())));
    }

    private static List<StepDetail.Mark> describe(List<Hit> hits, List<Hit> passed) {
        Set<Passage> seen = new HashSet<>();
        return hits.stream()
                .filter(hit -> seen.add(hit.window()))
                .map(hit -> new StepDetail.Mark(
                        hit.passage().source(),
                        hit.passage().title(),
                        Json.round(hit.similarity()),
                        hit.relevance() == null ? null : Json.round(hit.relevance()),
                        passed.contains(hit)))
                .toList();
    }
}
