package dev.plumbline.check.exact;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Quantity;
import dev.plumbline.text.english.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.MatchResult;
import org.jspecify.annotations.Nullable;

/**
 * What can be told about a claim from its words alone.
 *
 * @param newWords its words that neither the sources nor the question have
 * @param newNames those of the new words that are written as names
 * @param newNumbers its numbers that neither the sources nor the question have
 * @param coveredByOne the share of its words and numbers that the best single line has
 */
public record WordOverlap(
        Wording claim,
        Wording asked,
        Premise premise,
        List<String> newWords,
        List<String> newNames,
        List<Quantity> newNumbers,
        @Nullable Clash clash,
        double coveredByOne) {

    /**
     * The line that best matches the claim's words gives another figure of the same kind.
     *
     * @param plain true when the line has all of the claim's words, so that no model is needed to see the contradiction
     */
    public record Clash(Quantity claimed, Quantity stated, SourceLines.Line line, boolean plain) {
        /** "the source says 30 days, not 60". */
        public String describe() {
            String unit = stated.text().replaceFirst("^\\S+?(?=[ -]\\p{L})", "");
            boolean sameUnit = !unit.equals(stated.text()) && claimed.text().endsWith(unit);
            return "the source says " + stated.text() + ", not "
                    + (sameUnit
                            ? claimed.text().substring(0, claimed.text().length() - unit.length())
                            : claimed.text());
        }
    }

    static WordOverlap of(String statement, SourceLines sources, Wording question) {
        Wording claim = Wording.of(statement);
        Premise premise = Premise.covering(claim, sources);
        List<String> fresh = claim.terms().stream()
                .filter(term -> !sources.mentions(term) && !question.terms().contains(term))
                .toList();
        List<String> names = Cues.NAME
                .matcher(statement)
                .results()
                .map(MatchResult::group)
                .filter(name -> Wording.of(name).terms().stream().anyMatch(fresh::contains))
                .toList();
        return new WordOverlap(
                claim,
                question,
                premise,
                fresh.stream()
                        .map(term -> requireNonNull(claim.words().get(term)))
                        .toList(),
                names,
                claim.quantities().stream()
                        .filter(quantity -> !sources.mentions(quantity) && !question.has(quantity))
                        .toList(),
                clash(statement, claim, premise, sources),
                premise.core().isEmpty()
                        ? 0
                        : (double) Premise.shared(premise.core().get(0), claim) / claim.size());
    }

    public WordOverlap with(Premise other) {
        return new WordOverlap(claim, asked, other, newWords, newNames, newNumbers, clash, coveredByOne);
    }

    /** The most new words that stand in a row, grammar aside. An added fact is such a run; a paraphrase scatters its new words. */
    public int longestNewRun() {
        int longest = 0;
        int run = 0;
        for (String word : claim.words().values()) {
            run = newWords.contains(word) ? run + 1 : 0;
            longest = Math.max(longest, run);
        }
        return longest;
    }

    public int size() {
        return claim.size();
    }

    private static @Nullable Clash clash(String statement, Wording claim, Premise premise, SourceLines sources) {
        ToLongFunction<SourceLines.Line> overlap = line ->
                claim.terms().stream().filter(line.wording().terms()::contains).count();
        for (Quantity claimed : claim.quantities()) {
            long withFigure = sources.index().having(claimed).stream()
                    .mapToLong(overlap)
                    .max()
                    .orElse(0);
            for (SourceLines.Line line : premise.core()) {
                Optional<Quantity> stated = line.wording().quantities().stream()
                        .filter(other -> other.isComparableTo(claimed) && !claim.has(other))
                        .findFirst();
                boolean aboutTheSame = overlap.applyAsLong(line) > withFigure
                        && overlap.applyAsLong(line)
                                >= Math.min(2, claim.terms().size());
                if (stated.isPresent() && aboutTheSame && !line.wording().has(claimed)) {
                    // "Under 10 hours" need not contradict "8 hours", so the comparing words must be the same too.
                    boolean plain = overlap.applyAsLong(line) == claim.terms().size()
                            && claim.terms().size() >= 3
                            && relatives(line.text()).containsAll(relatives(statement));
                    return new Clash(claimed, stated.get(), line, plain);
                }
            }
        }
        return null;
    }

    private static Set<String> relatives(String text) {
        return Cues.COMPARING_WORD
                .matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(toSet());
    }
}
