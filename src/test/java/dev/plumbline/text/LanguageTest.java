package dev.plumbline.text;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LanguageTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            How many days of leave do I get? | ENGLISH
            per diem rate Los Angeles | UNKNOWN
            die casting tolerance | UNKNOWN
            José García, María Muñoz, Jürgen Müller | UNKNOWN
            Is the Δt limit 5 µs? | ENGLISH
            Wie viele Urlaubstage habe ich? | GERMAN
            ¿Cuántos días de vacaciones tengo? | SPANISH
            Quel est le délai pour une note de frais ? | FRENCH
            Сколько дней отпуска по SAP? | RUSSIAN
            Скільки днів відпустки? | OTHER
            Ile dni urlopu przysługuje po pięciu latach? | OTHER
            VPN密码多久更换一次？ | CHINESE
            有給休暇は何日ですか？ | JAPANESE
            كم عدد أيام الإجازة السنوية؟ | ARABIC
            """)
    void aTextShowsItsLanguage(String text, Language language) {
        assertThat(Language.of(text)).isEqualTo(language);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Сотрудники получают отпуск. | отпуска сотрудника
            每位员工每年有20天的带薪休假。 | 员工 20
            従業員は有給休暇を取得できます。 | 休暇
            يحصل الموظف على الإِجازة السنوية | إجازة
            """)
    void aWordIsFoundInItsOtherFormsAndWithNoSpacesAroundIt(String text, String query) {
        assertThat(Words.terms(query)).isNotEmpty().isSubsetOf(Words.terms(text));
        assertThat(Words.count(text)).isGreaterThan(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Die Frist endet am 3. Mai, z. B. für die Miete. | Sie gilt für alle.
            假期为20天。 | 须提前申请。
            هل يوجد موقف؟ | نعم، يوجد موقف.
            """)
    void sentencesEndWhereTheLanguageEndsThem(String first, String second) {
        assertThat(Sentences.of(first + " " + second)).containsExactly(first, second);
    }

    @Test
    void everyNoticeIsInEveryLanguageWithTheSameValuesAndThoseInAnAnswerAreOneSentence() throws IOException {
        JsonNode notices = Json.MAPPER.readTree(Notices.class.getResourceAsStream("/notices.json"));
        assertThat(notices.properties()).isNotEmpty().allSatisfy(notice -> {
            assertThat(notice.getValue().fieldNames())
                    .toIterable()
                    .containsExactly("de", "es", "fr", "ru", "zh", "ja", "ar");
            assertThat(Notices.wordings(notice.getKey())).allSatisfy(wording -> {
                assertThat(wording.split("%s", -1))
                        .hasSameSizeAs(notice.getKey().split("%s", -1));
                assertThat(!Notices.isOne(wording) || Sentences.of(wording).size() == 1)
                        .as(wording)
                        .isTrue();
            });
        });
    }
}
