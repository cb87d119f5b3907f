package dev.plumbline.eval.calibrate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.plumbline.audit.Agreement;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Json;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.CheckSettings;
import dev.plumbline.check.CheckedClaim;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.llm.LlmJudge;
import dev.plumbline.check.llm.LlmJudges;
import dev.plumbline.check.local.LocalJudge;
import dev.plumbline.check.local.LocalParts;
import dev.plumbline.eval.run.RateLimitRetry;
import dev.plumbline.llm.Budget;
import dev.plumbline.llm.Prompts;
import dev.plumbline.models.Priority;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Passage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Chooses a threshold or a prompt on half of the labelled rows, and tries it for real on the other half. */
@Component
public class Proposer {
    private static final int LEAST_OF_A_CLASS = 2;
    private static final int MOST_EXAMPLES = 4;
    private static final int LONGEST_EXAMPLE = 4000;
    private static final String EXAMPLES = "\n\nReviewers labelled these answers. Judge as they do.\n";

    private final ClaimChecker checker;
    private final CheckSettings settings;
    private final LlmJudges judges;
    private final LocalParts local;
    private final Prompts prompts;

    Proposer(ClaimChecker checker, CheckSettings settings, LlmJudges judges, LocalParts local, Prompts prompts) {
        this.local = local;
        this.checker = checker;
        this.settings = settings;
        this.judges = judges;
        this.prompts = prompts;
    }

    /** {@code rerun} judges labels with the judge that it is given. */
    Proposal propose(
            List<JudgedLabel> verdicts,
            BiFunction<List<Label>, Function<CheckRequest, Check>, List<JudgedLabel>> rerun) {
        List<JudgedLabel> chosenOn = new ArrayList<>();
        List<JudgedLabel> heldOut = new ArrayList<>();
        for (boolean hallucinated : List.of(true, false)) {
            // By content, so that the order of the rows changes nothing and copies of a row stay on one side.
            List<List<JudgedLabel>> copies = List.copyOf(verdicts.stream()
                    .filter(each -> each.label().isHallucinated() == hallucinated)
                    .collect(groupingBy(
                            each -> Hashes.ofParts(Json.write(each.label().request())),
                            TreeMap::new,
                            Collectors.toList()))
                    .values());
            if (copies.size() < LEAST_OF_A_CLASS) {
                return Proposal.none("it takes at least " + LEAST_OF_A_CLASS + " hallucinated and " + LEAST_OF_A_CLASS
                        + " sound answers, and 30 of each for a steady choice");
            }
            IntStream.range(0, copies.size()).forEach(i -> (i % 2 == 0 ? chosenOn : heldOut).addAll(copies.get(i)));
        }
        Optional<LlmJudge> llm = judges.forAudit().or(judges::forGate);
        if (llm.isPresent()) {
            String prompt = prompt(chosenOn);
            if (!prompt.contains(EXAMPLES)) {
                return Proposal.none("the judge got no short example wrong among the rows to choose from");
            }
            ClaimChecker taught = checker.with(llm.get().prompted(prompt));
            return Proposal.tested(
                    null,
                    prompt,
                    chosenOn.size(),
                    heldOut,
                    rerun.apply(
                            heldOut.stream().map(JudgedLabel::label).toList(),
                            request -> checker.summarize(RateLimitRetry.with(
                                    () -> taught.judge(request, Budget.of(RateLimitRetry.ROW_TIMEOUT))))));
        }
        double maxRisk = threshold(chosenOn, settings.maxRisk());
        // Only a row with a risk between the two thresholds can come out differently.
        Map<Boolean, List<JudgedLabel>> affected = heldOut.stream()
                .collect(Collectors.partitioningBy(each -> each.claims().stream()
                        .map(CheckedClaim::risk)
                        .anyMatch(risk -> risk != null
                                && risk >= Math.min(maxRisk, settings.maxRisk()) - 1e-3
                                && risk <= Math.max(maxRisk, settings.maxRisk()) + 1e-3)));
        ClaimChecker proposed = checker.with(new LocalJudge(local, maxRisk));
        List<JudgedLabel> with = new ArrayList<>(requireNonNull(affected.get(false)));
        with.addAll(rerun.apply(
                requireNonNull(affected.get(true)).stream()
                        .map(JudgedLabel::label)
                        .toList(),
                request -> proposed.check(request, Priority.JUDGE)));
        return Proposal.tested(maxRisk, null, chosenOn.size(), heldOut, with);
    }

    /** The threshold with the best kappa. If the present one is as good it stays; otherwise the middle one of the best is the safest. */
    public static double threshold(List<JudgedLabel> verdicts, double present) {
        ToDoubleFunction<Double> kappa = threshold -> requireNonNull(
                Agreement.of(verdicts, each -> each.label().isHallucinated(), each -> each.highestRisk() >= threshold)
                        .kappa());
        List<Double> candidates = IntStream.rangeClosed(1, 99)
                .mapToObj(percent -> percent / 100.0)
                .toList();
        double best = candidates.stream().mapToDouble(kappa).max().orElseThrow();
        List<Double> winners = candidates.stream()
                .filter(each -> kappa.applyAsDouble(each) == best)
                .toList();
        return kappa.applyAsDouble(present) >= best ? present : winners.get(winners.size() / 2);
    }

    /** The judge learns most from its own mistakes: the shortest of each kind go into the system message. */
    private String prompt(List<JudgedLabel> verdicts) {
        String examples = Stream.of(true, false)
                .flatMap(hallucinated -> verdicts.stream()
                        .filter(each -> each.disagrees() && each.label().isHallucinated() == hallucinated)
                        .map(each -> example(each.label()))
                        .distinct()
                        .filter(text -> text.length() <= LONGEST_EXAMPLE)
                        .sorted(Comparator.comparingInt(String::length))
                        .limit(MOST_EXAMPLES / 2))
                .collect(joining());
        String template =
                prompts.template("judge").replaceFirst("(?s)" + Pattern.quote(EXAMPLES) + ".*</example>\\n", "\n");
        Matcher rule = Pattern.compile("\\R*^---\\s*$", Pattern.MULTILINE).matcher(template);
        if (examples.isEmpty()) {
            return template;
        }
        return rule.find()
                ? template.substring(0, rule.start()) + EXAMPLES + examples + "---" + template.substring(rule.end())
                : EXAMPLES + examples + "---\n" + template;
    }

    private static String example(Label label) {
        UnaryOperator<String> inert = text -> Prompts.data(Markup.oneLine(text)).replace("{", "{ ");
        return "<example>\nSources: "
                + inert.apply(
                        label.request().passages().stream().map(Passage::text).collect(joining(" "))) + "\nAnswer: "
                + inert.apply(label.request().answer()) + "\nReviewers: "
                + (label.isHallucinated() ? "at least one claim is not supported." : "every claim is supported.")
                + "\n</example>\n";
    }
}
