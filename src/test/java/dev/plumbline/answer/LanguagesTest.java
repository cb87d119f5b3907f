package dev.plumbline.answer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.plumbline.base.Json;
import dev.plumbline.testing.ScriptedLlm;
import dev.plumbline.testing.ServiceTest;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Documents, questions and answers in other languages, under the default models. */
class LanguagesTest extends ServiceTest {
    private static final Map<String, String> DOCUMENTS = Map.of(
            "de.md",
                    "Der Jahresurlaubsanspruch der Werkstatt beträgt sechs Wochen. Er gilt für alle, die dort arbeiten.",
            "de2.md", "Die Werkstatt ist am Samstag geschlossen, und das Lager auch.",
            "ru.md", "Командировочные расходы возмещаются в течение 12 дней.",
            "ru2.md", "Пропуск на склад выдаёт начальник охраны.",
            "zh.md", "访客须在前台登记，详见https://desk.example/visit。停车费为每天15元。",
            "zh2.md", "食堂在每个工作日的中午开放。");

    @BeforeAll
    static void upload() {
        DOCUMENTS.forEach((path, text) -> assertThat(API.send("PUT", "/api/v1/documents/" + path, text.getBytes(UTF_8))
                        .statusCode())
                .isEqualTo(201));
    }

    @AfterAll
    static void delete() {
        DOCUMENTS.keySet().forEach(path -> API.send("DELETE", "/api/v1/documents/" + path, new byte[0]));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Wie viel Urlaub gibt es in der Werkstatt? | de.md | In der Werkstatt gibt es 6 Wochen Urlaub.
            Urlaub Werkstatt? | de.md | Es gibt in der Werkstatt 6 Wochen.
            Когда возмещают командировочный расход? | ru.md | Командировочные расходы возмещаются в течение 12 дней.
            访客在哪里登记？ | zh.md | 请在前台登记，网址是https://desk.example/visit，谢谢。
            """)
    void theRightDocumentIsFirstAndOnlyTheJudgeClearsAClaim(String question, String source, String draft) {
        assertThat(API.ok(API.post("/api/v1/search", Json.write(Map.of("query", question))))
                        .at("/passages/0/source")
                        .asText())
                .isEqualTo(source);
        LLM.on(
                "writer",
                call -> ScriptedLlm.text(
                        draft + " [" + call.idOf(DOCUMENTS.get(source).substring(0, 8)) + "]"));
        LLM.on("judge", ScriptedLlm::agreeing);
        JsonNode answer = API.ask(question);
        assertThat(answer.get("answer").asText()).isEqualTo(draft + " [1]");
        assertThat(answer.at("/check/claims/0/by").asText()).isEqualTo("llm");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Wer bezahlt das Werkzeug in der Werkstatt? | Die Antwort wurde in den Dokumenten nicht gefunden. | Gesucht wurde nach
            ¿Quién paga las herramientas del taller? | No se encontró la respuesta en los documentos. | Se buscó
            食堂的午餐多少钱？ | 在文档中未找到答案。 | 已搜索
            """)
    void aDeclineIsInTheAskersLanguage(String question, String notice, String searched) {
        LLM.says("writer", ScriptedLlm.NOT_FOUND);
        Answer answer = Json.MAPPER.convertValue(API.ask(question), Answer.class);
        assertThat(answer.answer()).isEqualTo(notice);
        assertThat(AnswerText.of(answer)).contains(searched);
        assertThat(Status.announcedBy(notice)).contains(Status.NOT_FOUND);
    }

    @Test
    void soIsTheNoticeOfACut() {
        LLM.says("writer", "Командировочные расходы возмещаются в течение 12 дней. Чеки не нужны.");
        assertThat(API.ask("Когда возмещают командировочные расходы?")
                        .get("answer")
                        .asText())
                .endsWith("12 дней. [1]\n\nЧасть ответа не удалось подтвердить, и она опущена.");
    }

    @Test
    void anInventedAddressIsVetoedWithNoSpaceBeforeIt() {
        LLM.says("writer", "请访问https://desk.example/login登记。");
        LLM.on("judge", ScriptedLlm::agreeing);
        assertThat(API.ask("访客如何登记？").get("status").asText()).isEqualTo("withheld");
    }
}
