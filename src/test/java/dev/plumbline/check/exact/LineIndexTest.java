package dev.plumbline.check.exact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.text.Passage;
import dev.plumbline.text.english.Quantity;
import dev.plumbline.text.english.Wording;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LineIndexTest {
    private static final List<String> WORDS = List.of(
            "refund", "parcel", "invoice", "courier", "depot", "voucher", "pallet", "customs", "freight", "tariff");

    private final Random random = new Random(1);

    private static SourceLines linesOf(Stream<String> sentences) {
        return new SourceLines(sentences.map(Passage::of).toList());
    }

    /** Each word is half as likely as the one before it, so the first few are common. */
    private String sentence() {
        Stream<String> words = Stream.generate(
                () -> WORDS.get(Math.min(WORDS.size() - 1, Integer.numberOfTrailingZeros(random.nextInt()))));
        return "The " + String.join(" ", words.limit(4).toList()) + " takes " + (2 + random.nextInt(900)) + " days.";
    }

    @Test
    void findsAFigureHoweverItIsWritten() {
        SourceLines sources = linesOf(Stream.of("Leave is 14 days.", "Notice is two weeks.", "Probation is 14 weeks."));

        assertThat(sources.index().having(Quantity.in("2 weeks").get(0)))
                .map(SourceLines.Line::text)
                .containsExactlyInAnyOrder("Leave is 14 days.", "Notice is two weeks.");
    }

    @Test
    void aClaimWithARareWordDoesNotReadEveryLineThatHasItsCommonOnes() {
        SourceLines sources = linesOf(Stream.concat(
                Stream.generate(() -> "A refund is paid.").limit(LineIndex.COMMON + 1),
                Stream.of("A voucher refund is paid.")));

        assertThat(sources.index()
                        .overlaps(Wording.of("A voucher refund is paid."))
                        .keySet())
                .map(SourceLines.Line::text)
                .containsExactly("A voucher refund is paid.");
        assertThat(sources.index().overlaps(Wording.of("A refund is paid."))).hasSize(LineIndex.COMMON + 2);
    }

    @Test
    void theBestLineIsAlwaysAmongThoseThatAreRead() {
        SourceLines sources = linesOf(Stream.generate(this::sentence).limit(2 * LineIndex.COMMON));
        LineIndex index = sources.index();

        for (int i = 0; i < 40; i++) {
            Wording claim = Wording.of(sentence());
            Map<SourceLines.Line, Double> read = index.overlaps(claim);
            double best = sources.lines().stream()
                    .mapToDouble(line -> index.weight(line, claim.terms(), claim.quantities()))
                    .max()
                    .orElseThrow();
            assertThat(Collections.max(read.values())).isEqualTo(best);
        }
    }
}
