package dev.plumbline.answer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.text.english.questions.ExpectedFigure;
import dev.plumbline.text.english.questions.Questions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuestionFormTest {
    @Test
    void aDoubleQuestionIsSplitUnderItsPreamble() {
        assertThat(Questions.parts(
                        "I fly on Monday. How much may a hotel room cost, and when is the expense report due?"))
                .containsExactly(
                        "I fly on Monday. How much may a hotel room cost?",
                        "I fly on Monday. when is the expense report due?");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "What is the company travel card, and how do I apply for it online today?",
                "How and when do I book a flight?",
                "Are hotels and flights refunded?",
                " and how "
            })
    void partsThatNeedEachOtherStayTogether(String question) {
        assertThat(Questions.parts(question)).containsExactly(question);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            How long is parental leave?       | You get twelve paid weeks.            | true
            How long is parental leave?       | Ask for form 12 in the portal.        | false
            How much does a hotel cost?       | Hotels are refunded up to 140 euros.  | true
            How much does a hotel cost?       | Book the hotel 14 days ahead.         | false
            How many quotes do I need?        | Three written quotes are required.    | true
            How many quotes do I need?        | Quotes must be in writing.            | false
            """)
    void aQuestionForAFigureNeedsOneOfItsKind(String question, String text, boolean given) {
        assertThat(ExpectedFigure.by(question).orElseThrow().isIn(text)).isEqualTo(given);
    }
}
