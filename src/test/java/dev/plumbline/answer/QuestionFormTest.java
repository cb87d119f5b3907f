package dev.plumbline.answer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.text.english.questions.ExpectedFigure;
import dev.plumbline.text.english.questions.Languages;
import dev.plumbline.text.english.questions.Plan;
import dev.plumbline.text.english.questions.Questions;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuestionFormTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '^', textBlock = """
            I fly on Monday. How much may a room cost, and when is the report due? | PARTS | I fly on Monday. How much may a room cost?~I fly on Monday. when is the report due?
            What's the hotel limit and who approves a 2000 dollar purchase? | PARTS | What's the hotel limit?~who approves a 2000 dollar purchase?
            Two things: where is the canteen? also who books meeting rooms  | PARTS | where is the canteen?~who books meeting rooms?
            How long is parental leave, and is it paid?                     | PARTS | How long is parental leave?~is parental leave paid?
            When do the Leeds and York depots open?                         | COMPARISON | When do the Leeds depots open?~When do the York depots open?
            What is the difference between sick leave and carer's leave?    | COMPARISON | What is sick leave?~What is carer's leave?
            Compare the rent in Leeds and York.                             | COMPARISON | What is the rent in Leeds?~What is the rent in York?
            Could you summarise the security policy, please?                | OVERVIEW | the security policy
            Give me the main points of terms.pdf                            | OVERVIEW | terms.pdf
            What are the steps to close the shop?                           | LIST   | What are the steps to close the shop?
            Which depots have a shower?                                     | SURVEY | Which depots have a shower?
            How and when do I book a flight?                                | LOOKUP | How and when do I book a flight?
            Are hotels and flights refunded?                                | LOOKUP | Are hotels and flights refunded?
            Who leads Health and Safety?                                    | LOOKUP | Who leads Health and Safety?
            Explain why claims are refused                                  | LOOKUP | Explain why claims are refused
            Hi, how long is parental leave?                                 | LOOKUP | Hi, how long is parental leave?
            What documents do I need for a visa?                            | LIST   | What documents do I need for a visa?
            """)
    void aPlanSaysWhatMustBeFound(String message, Plan.Kind kind, String parts) {
        assertThat(Plan.of(message)).isEqualTo(new Plan(kind, List.of(parts.split("~", -1))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Can I cancel after 3 weeks?          | Can I cancel after how many weeks?
            May I spend $90 on dinner?           | May I spend how much on dinner?
            I left 3 weeks ago. Can I come back? | I left 3 weeks ago. Can I come back?
            What happens after 3 weeks?          | What happens after 3 weeks?
            """)
    void theAskersFigureBecomesAQuestionForTheRule(String question, String read) {
        assertThat(Questions.forTheRule(question)).isEqualTo(read);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "hi!",
                "Thanks!",
                "Great, thank you so much",
                "What documents do you have?",
                "Hello, what can you answer?"
            })
    void smallTalkNeedsNothing(String message) {
        assertThat(Plan.of(message)).isEqualTo(new Plan(Plan.Kind.SMALL_TALK, List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ¿Cuántos días de vacaciones tengo? | true
            Wie viele Urlaubstage habe ich?    | true
            年假有几天？                        | true
            per diem in Las Vegas              | false
            Is the café open on Sunday?        | false
            """)
    void anotherLanguageIsToldFromEnglish(String text, boolean isForeign) {
        assertThat(Languages.isForeign(text)).isEqualTo(isForeign);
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
