package dev.plumbline.check.exact;

import static java.util.stream.Collectors.joining;

import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Calculation;
import dev.plumbline.text.english.Comparison;
import dev.plumbline.text.english.Message;
import dev.plumbline.text.english.Quantity;
import dev.plumbline.text.english.Wording;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Traces each figure of an answer to the sources, to the question, or to arithmetic on those. It reads the claims in order. */
final class FigureCheck {
    /** Factors that anyone may bring to a calculation: days in a week, months in a year, and the like. */
    private static final Set<Double> COMMON_FACTORS = Set.of(2.0, 7.0, 12.0, 24.0, 52.0, 60.0, 100.0, 365.0);

    private final SourceLines sources;
    private final List<Unit> units;
    private final Wording answer;
    private final List<Quantity> asked;

    /** The answer's figures that hold so far, latest first. A later claim may build on them. */
    private final Deque<Quantity> established = new ArrayDeque<>();

    private final Map<Quantity, String> workings = new LinkedHashMap<>();

    FigureCheck(SourceLines sources, Message message, String answer) {
        this.units = Layout.of(answer);
        this.answer = Wording.of(units.stream().map(Unit::plain).collect(joining(" ; ")));
        this.sources = sources;
        this.asked = Stream.concat(Quantity.in(message.text()).stream(), Quantity.impliedBy(message.text()).stream())
                .toList();
    }

    Findings of(Claim claim, WordOverlap words) {
        Wording said = words.claim();
        List<Comparison> comparisons = Comparison.in(claim.unit().plain()).stream()
                .filter(each -> said.has(each.bound().limit())
                        && !isCopied(each.figure(), each.bound().limit()))
                .toList();
        Optional<String> mistake = comparisons.stream()
                .filter(each -> !each.isTrue())
                .map(Comparison::truth)
                .findFirst()
                .or(() -> wrongCalculation(claim, said))
                .or(() -> wrongTotal(claim, words));
        if (mistake.isPresent()) {
            return Findings.of(
                    ClaimVerdict.contradicted(mistake.get(), words.premise().evidence(said)));
        }
        List<String> notes =
                new ArrayList<>(comparisons.stream().map(Comparison::truth).toList());
        List<Quantity> missing = new ArrayList<>();
        for (Quantity figure : said.quantities()) {
            Optional<String> working = workings.entrySet().stream()
                    .filter(each -> figure.agreesWith(each.getKey()))
                    .map(Map.Entry::getValue)
                    .findFirst()
                    .or(() -> isNear(figure, words) ? Optional.empty() : derive(figure, claim, words, List.of()));
            if (working.isPresent()) {
                workings.put(figure, working.get());
                notes.add(working.get());
            } else if (!isGiven(figure) && !countsItsList(figure, claim)) {
                missing.add(figure);
            }
        }
        said.quantities().stream().filter(figure -> !missing.contains(figure)).forEach(established::push);
        return missing.stream()
                .filter(Quantity::isSpecific)
                .findFirst()
                .map(figure -> Findings.of(unfounded(figure, words)))
                .orElseGet(() -> new Findings(null, notes.stream().distinct().toList()));
    }

    /** Arithmetic that the sentence spells out is done as it is written. */
    private Optional<String> wrongCalculation(Claim claim, Wording said) {
        for (Calculation sum : Calculation.in(claim.unit().plain())) {
            if (sum.values().stream().anyMatch(sum.result()::isRounded)) {
                Stream.concat(
                                Stream.of(sum.result()),
                                sum.operands().stream()
                                        .filter(factor -> factor.scale() == 0
                                                && COMMON_FACTORS.contains(factor.value())
                                                && !isGiven(factor)))
                        .forEach(figure -> workings.put(
                                figure, sum.formula() + " = " + sum.result().text()));
            } else if (said.has(sum.result()) && !isCopied(sum.operands().get(0), sum.result()) && !isPartOfMore(sum)) {
                String value = BigDecimal.valueOf(Math.round(100 * sum.values().get(0)), 2)
                        .stripTrailingZeros()
                        .toPlainString();
                return Optional.of(
                        sum.formula() + " is " + value + ", not " + sum.result().text());
            }
        }
        return Optional.empty();
    }

    /** A figure that the sentence gives as the total of its others must follow from those, even if the sources have it elsewhere. */
    private Optional<String> wrongTotal(Claim claim, WordOverlap words) {
        List<Quantity> figures = Quantity.in(claim.unit().plain());
        for (int i = 2; i < figures.size(); i++) {
            Quantity total = figures.get(i);
            List<Quantity> stated = figures.subList(0, i);
            if (words.claim().has(total)
                    && Calculation.announces(claim.unit().plain(), total)
                    && workings.keySet().stream().noneMatch(total::agreesWith)
                    && stated.stream().noneMatch(figure -> figure.agreesWith(total) || isCopied(figure, total))
                    && words.premise().core().stream()
                            .limit(1)
                            .noneMatch(line -> line.wording().has(total))) {
                Optional<String> working = derive(total, claim, words, stated);
                if (working.isEmpty()) {
                    return Optional.of(stated.stream().map(Quantity::text).collect(joining(" and "))
                            + " do not come to " + total.text());
                }
                workings.put(total, working.get());
            }
        }
        return Optional.empty();
    }

    /** The sources' own arithmetic is theirs to get wrong. */
    private boolean isCopied(Quantity first, Quantity second) {
        return asked.stream().noneMatch(first::agreesWith)
                && sources.index().having(first).stream()
                        .anyMatch(line -> line.wording().has(second));
    }

    /** "... and 2 for each of your 3 years makes 10" leaves out a term that was given before. */
    private boolean isPartOfMore(Calculation sum) {
        return established.stream()
                .filter(term -> sum.operands().stream().noneMatch(operand -> operand.value() == term.value()))
                .anyMatch(term -> sum.result()
                                .isRounded(term.value() + sum.values().get(0))
                        || sum.result().isRounded(term.value() - sum.values().get(0)));
    }

    /** A lead-in may count what stands under it: "It is open three days a week:". */
    private boolean countsItsList(Quantity figure, Claim claim) {
        Unit lead = claim.unit().isListed() ? claim.unit().lead() : claim.unit();
        return lead != null
                && lead.isLeadIn()
                && Wording.of(lead.plain()).has(figure)
                && figure.value()
                        == units.stream()
                                .skip(units.indexOf(lead) + 1L)
                                .filter(unit -> unit.kind() != Unit.Kind.HEADER)
                                .takeWhile(unit -> unit.isListed() || unit.kind() == Unit.Kind.ROW)
                                .count();
    }

    private boolean isGiven(Quantity figure) {
        return sources.mentions(figure) || asked.stream().anyMatch(figure::agreesWith);
    }

    /** A result may equal, by chance, a figure that stands somewhere else in the sources. */
    private boolean isNear(Quantity figure, WordOverlap words) {
        return isGiven(figure)
                && (words.asked().quantities().isEmpty()
                        || asked.stream().anyMatch(figure::agreesWith)
                        || words.premise().lines().stream()
                                .anyMatch(line -> line.wording().has(figure)));
    }

    /** An answer that shows figures from the sources has worked from those. The premise's others would only fit by chance. */
    private Optional<String> derive(Quantity figure, Claim claim, WordOverlap words, List<Quantity> stated) {
        String sentence = claim.unit().plain();
        List<Quantity> shown =
                answer.quantities().stream().filter(this::isGiven).toList();
        boolean showsItsInputs = shown.stream()
                        .filter(input -> input.value() != figure.value()
                                && asked.stream().noneMatch(input::agreesWith))
                        .map(Quantity::value)
                        .distinct()
                        .count()
                >= 2;
        return Derivation.of(
                        figure,
                        Stream.of(
                                        words.asked().quantities().stream(),
                                        Wording.of(sentence).quantities().stream()
                                                .filter(this::isGiven),
                                        established.stream().limit(3),
                                        shown.stream().limit(4),
                                        words.premise().core().stream()
                                                .filter(line -> !showsItsInputs)
                                                .flatMap(line -> line.wording().quantities().stream()))
                                .flatMap(Function.identity())
                                .filter(operand -> operand.value() != figure.value())
                                .toList(),
                        stated)
                .or(() -> Derivation.doubled(figure, sentence, this::isGiven));
    }

    private static ClaimVerdict unfounded(Quantity figure, WordOverlap words) {
        WordOverlap.Clash clash = words.clash();
        return clash != null && clash.claimed().equals(figure) && words.coveredByOne() >= 0.5
                ? ClaimVerdict.contradicted(
                        clash.describe(), List.of(clash.line().evidence()))
                : ClaimVerdict.unsupported(
                        "the sources do not mention \"" + figure.text()
                                + "\", and it does not follow from their figures",
                        1);
    }
}
