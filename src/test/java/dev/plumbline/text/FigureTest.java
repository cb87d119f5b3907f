package dev.plumbline.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FigureTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        $1.2M                     | $1.2 million | true
        $1.2M                     | 1,200,000    | true
        $1.2M                     | $1.2 billion | false
        $1.2 Million              | $1.2 Billion | false
        $1.2 million              | $1.2 MILLION | true
        5%                        | a fee of .5% | false
        0.5%                      | a fee of .5% | true
        $50                       | $.50         | false
        5 days                    | See p.5      | true
        two hundred fifty dollars | $250         | true
        twenty-three days         | 23 days      | true
        twenty-three days         | 32 days      | false
        €40                       | $40          | false
        $5bn                      | $5m          | false
        $5bn                      | about $5BN   | true
        5 km                      | 5km          | true
        $5                        | $-5          | false
        -$5                       | $-5          | true
        7 dollars                 | 5$-7$        | true
        18 °C                     | −18 °C       | false
        7 days                    | 5-7 days     | true
        10 am                     | 10:00        | true
        version 1.1               | version 1.10 | false
        6 weeks                   | 期限是6周      | true
        """)
    void aFigureIsStatedWhenItsValueSignAndCurrencyAre(String claim, String source, boolean isStated) {
        assertThat(Figure.in(claim))
                .singleElement()
                .satisfies(
                        figure -> assertThat(figure.isAmong(Figure.in(source))).isEqualTo(isStated));
    }
}
