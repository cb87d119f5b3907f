package dev.plumbline.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.answer.Answerer;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Attempt;
import dev.plumbline.answer.Grader;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Outcome;
import dev.plumbline.answer.Query;
import dev.plumbline.answer.QueryPlanner;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.steps.Admission;
import dev.plumbline.base.Routes;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Judge;
import dev.plumbline.check.Judgement;
import dev.plumbline.check.Screen;
import dev.plumbline.check.Support;
import dev.plumbline.check.Verdict;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.models.Embedder;
import dev.plumbline.testing.Samples;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

class SeamsTest {
    @Test
    void aLambdaStandsInForEachSeam() {
        Embedder embedder = (texts, priority) -> texts.stream()
                .map(text -> text.contains("Laptops") ? new float[] {0.6f, 0.8f} : new float[] {1, 0})
                .toList();
        QueryPlanner planner = (inquiry, proposals, budget) ->
                new QueryPlanner.Rewrite(Query.proposed(Stream.of("Laptops")), "lambda");
        AtomicInteger passes = new AtomicInteger();
        Grader grader = (question, hits, budget) -> new Grader.Grades(
                "lambda",
                passes.incrementAndGet() == 1
                        ? List.of()
                        : hits.stream()
                                .filter(hit -> hit.passage().source().equals("laptop.txt"))
                                .toList(),
                List.of(),
                null);
        Answerer answerer = (brief, asWritten, budget) -> new Attempt.Worded(
                Draft.written("Kit is renewed triennially. It is made of gold.", brief.evidence()), List.of(), false);
        Screen screen = (question, draft, priority) ->
                Judgement.of(draft, "lambda", claim -> Verdict.unchecked("in doubt", Verdict.By.CODE));
        Judge judge = (question, draft, priority, budget) -> Judgement.of(
                draft,
                "lambda",
                claim -> claim.statement().startsWith("Kit")
                        ? Verdict.quoted(draft.evidence().lines())
                        : Verdict.certain(Support.UNSUPPORTED, "no", List.of(), Verdict.By.CODE));

        try (ConfigurableApplicationContext context = AnsweringApp.start(
                Map.of("plumbline.models.enabled", "false"),
                Samples.corpus().toString(),
                Samples.folder(),
                Map.of(
                        Embedder.class,
                        embedder,
                        QueryPlanner.class,
                        planner,
                        Grader.class,
                        grader,
                        Answerer.class,
                        answerer,
                        Screen.class,
                        screen,
                        Judge.class,
                        judge))) {
            Inquiry inquiry = context.getBean(Routes.class)
                    .call(
                            "direct:correct",
                            context.getBean(Admission.class).admit(AskRequest.of("When do I get new kit?", "seams")),
                            Inquiry.class);

            Outcome.Answered outcome =
                    (Outcome.Answered) inquiry.at(Stage.Settled.class).outcome();
            assertThat(inquiry.search().queries()).containsExactly("When do I get new kit?", "Laptops");
            assertThat(outcome.cited()).extracting(Passage::source).containsExactly("laptop.txt");
            assertThat(outcome.text()).contains("Kit is renewed triennially.").doesNotContain("gold");
            assertThat(context.getBean(ChunkStore.class)
                            .knownVector(outcome.cited().get(0).titled())
                            .orElseThrow())
                    .containsExactly(0.6f, 0.8f);
        }
    }
}
