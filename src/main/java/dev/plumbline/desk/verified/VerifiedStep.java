package dev.plumbline.desk.verified;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Inquiry;
import dev.plumbline.answer.Stage;
import dev.plumbline.answer.Step;
import dev.plumbline.answer.StepDetail;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Llm;
import dev.plumbline.llm.Prompts;
import dev.plumbline.llm.Role;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.models.Vectors;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Question;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds the verified answer to a question. Likeness only picks the candidates: an LLM decides, and with none the words must be the same. */
@Component("verified")
public class VerifiedStep extends Step {
    private static final double CANDIDATE = 0.4;
    private static final int MOST_CANDIDATES = 8;
    private static final JsonSchema SCHEMA = JsonSchema.builder()
            .name("same")
            .rootElement(JsonObjectSchema.builder()
                    .addIntegerProperty("same")
                    .required("same")
                    .build())
            .build();

    /** Punctuation at the ends of a question. Within it, and as in "C#", it may carry meaning. */
    private static final Pattern ENDS = Pattern.compile("^[¿¡\\s]+|[?.!。؟\\s]+$");

    private final Cache<String, float[]> vectors =
            Caffeine.newBuilder().maximumSize(20_000).build();
    private final LoadingCache<String, String> plainForms =
            Caffeine.newBuilder().maximumSize(20_000).build(VerifiedStep::plain);
    private final VerifiedAnswers store;
    private final CitedPassages passages;
    private final Similarity similarity;
    private final Llm llm;
    private final Optional<Role> reader;

    VerifiedStep(VerifiedAnswers store, CitedPassages passages, Similarity similarity, Llm llm) {
        super("verified");
        this.store = store;
        this.passages = passages;
        this.similarity = similarity;
        this.llm = llm;
        this.reader = Stream.of(Role.JUDGE, Role.WRITER).filter(llm::has).findFirst();
    }

    @Override
    protected Result run(Inquiry inquiry, Budget budget) {
        Question question = inquiry.question();
        Predicate<VerifiedAnswer> holds = each -> store.isWithin(each, inquiry.scope())
                && each.state(store.changedSources(each)) == VerifiedAnswer.State.ACTIVE;
        List<VerifiedAnswer> all = store.all();
        String words = plain(question.text());
        // An earlier turn may have set a condition, such as the country.
        Optional<VerifiedAnswer> same = all.stream()
                .filter(each -> (question.earlier().isEmpty() || reader.isEmpty())
                        && plainForms.get(each.question()).equals(words))
                .filter(holds)
                .findFirst();
        List<VerifiedAnswer> candidates = same.isPresent() || reader.isEmpty()
                ? List.of()
                : nearest(question, all).filter(holds).limit(MOST_CANDIDATES).toList();
        Optional<VerifiedAnswer> found = candidates.isEmpty()
                ? same
                : chosen(question, candidates, budget).filter(holds);
        return new Result(
                found.map(each -> inquiry.now(new Stage.Verified(
                                new Answer.Verified(each.id(), each.by(), each.until()),
                                each.answer(),
                                passages.of(each))))
                        .orElse(inquiry),
                new StepDetail.LookedUp(
                        found.isPresent(), candidates.isEmpty() ? null : llm.name(reader.orElseThrow())));
    }

    private static String plain(String question) {
        return ENDS.matcher(Markup.oneLine(Normalizer.normalize(question, Normalizer.Form.NFKC))
                        .replace('’', '\'')
                        .toLowerCase(Locale.ROOT))
                .replaceAll("");
    }

    /** The most alike first, and of equals the latest. */
    private Stream<VerifiedAnswer> nearest(Question question, List<VerifiedAnswer> all) {
        Map<String, float[]> known =
                vectors.getAll(all.stream().map(VerifiedAnswer::question).toList(), missing -> {
                    List<String> texts = List.copyOf(missing);
                    List<float[]> made = similarity.vectors(texts, Priority.ANSWER);
                    return IntStream.range(0, texts.size()).boxed().collect(toMap(texts::get, made::get));
                });
        List<float[]> asked = similarity.vectors(
                Stream.of(question.text(), question.after(1)).distinct().toList(), Priority.ANSWER);
        return all.stream()
                .map(each -> Map.entry(
                        each,
                        asked.stream()
                                .mapToDouble(
                                        vector -> Vectors.cosine(vector, requireNonNull(known.get(each.question()))))
                                .max()
                                .orElseThrow()))
                .filter(each -> each.getValue() >= CANDIDATE)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .map(Map.Entry::getKey);
    }

    private Optional<VerifiedAnswer> chosen(Question question, List<VerifiedAnswer> candidates, Budget budget) {
        List<String> questions =
                candidates.stream().map(VerifiedAnswer::question).distinct().toList();
        int number = llm.ask(
                        reader.orElseThrow(),
                        "same-question",
                        Map.of(
                                "verified",
                                Prompts.numbered("verified", questions),
                                "question",
                                Prompts.data(question.withHistory())),
                        SCHEMA,
                        budget)
                .json()
                .path("same")
                .asInt();
        return candidates.stream()
                .filter(each -> questions.indexOf(each.question()) + 1 == number)
                .findFirst();
    }
}
