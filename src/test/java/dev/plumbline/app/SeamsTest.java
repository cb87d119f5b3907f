package dev.plumbline.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.answer.AskRequest;
import dev.plumbline.answer.Grader;
import dev.plumbline.answer.Grades;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.QueryPlanner;
import dev.plumbline.answer.Writer;
import dev.plumbline.answer.steps.Admission;
import dev.plumbline.base.Routes;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimExtractor;
import dev.plumbline.check.ClaimJudge;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Extraction;
import dev.plumbline.check.JudgedAnswer;
import dev.plumbline.check.Support;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.models.Embedder;
import dev.plumbline.testing.Samples;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.context.ConfigurableApplicationContext;

class SeamsTest {
    @Test
    void aLambdaStandsInForEachSeam() {
        Embedder embedder = (texts, priority) -> texts.stream()
                .map(text -> text.contains("Laptops") ? new float[] {0.6f, 0.8f} : new float[] {1, 0})
                .toList();
        QueryPlanner planner = (inquiry, budget) -> new QueryPlanner.NextQuery("Laptops", inquiry.question(), "lambda");
        Grader grader = (inquiry, budget) -> new Grades(
                "lambda",
                inquiry.search().hits().stream()
                        .map(hit -> inquiry.search().rewrites() > 0
                                        && hit.passage().source().equals("laptop.txt")
                                ? 1.0
                                : -1.0)
                        .toList(),
                null);
        Writer writer =
                (inquiry, budget) -> new Writer.Written("Kit is renewed triennially. It is made of gold.", null, null);
        ClaimExtractor extractor = (answer, question) -> new Extraction(
                Layout.of(answer).stream()
                        .map(unit -> Claim.of(unit, unit.span(), unit.plain().toUpperCase(Locale.ROOT), ""))
                        .toList(),
                List.of(),
                List.of());
        ClaimJudge judge = (claims, request, priority, budget) -> JudgedAnswer.of(
                request,
                claims,
                "lambda",
                claim -> claim.statement().startsWith("KIT")
                        ? new ClaimVerdict(
                                Support.SUPPORTED, "it says so", List.of(new Evidence(1, Samples.LAPTOP)), 0.0)
                        : ClaimVerdict.unsupported("it does not", 1));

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
                        Writer.class,
                        writer,
                        ClaimExtractor.class,
                        extractor,
                        ClaimJudge.class,
                        judge))) {
            Inquiry inquiry = context.getBean(Routes.class)
                    .call(
                            "direct:correct",
                            context.getBean(Admission.class).admit(AskRequest.of("When do I get new kit?", "seams")),
                            Inquiry.class);

            assertThat(inquiry.search().queries()).containsExactly("When do I get new kit?", "Laptops");
            assertThat(inquiry.outcome().cited()).extracting(Passage::source).containsExactly("laptop.txt");
            assertThat(inquiry.outcome().text())
                    .contains("Kit is renewed triennially.")
                    .doesNotContain("gold");
            assertThat(context.getBean(ChunkStore.class)
                            .knownVector(inquiry.outcome().cited().get(0).titled())
                            .orElseThrow())
                    .containsExactly(0.6f, 0.8f);
        }
    }
}
