package dev.plumbline.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaskerTest {
    private static final Masker MASKER = new Masker(new PrivacySettings(
            true, Map.of("staff number", Pattern.compile("EMP-(?<value>\\d{6})")), Duration.ofDays(1)));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Is 4111 1111 1111 1111 blocked?               | Is [card number] blocked?
            card:5555-5555-5555-4444.                     | card:[card number].
            visa-4111111111111111                         | visa-[card number]
            4111 1111 1111 1111 123 12/28                 | [card number] 123 12/28
            In 2024 4111 1111 1111 1111 expired           | In 2024 [card number] expired
            3782 822463 10005                             | [card number]
            卡号４１１１１１１１１１１１１１１１被锁            | 卡号[card number]被锁
            Pay DE89 3704 0044 0532 0130 00 by Monday     | Pay [IBAN] by Monday
            gb82west12345698765432 or DE89370400440532013000 | [IBAN] or [IBAN B]
            SSN 123-45-6789, NI AB 12 34 56 C             | SSN [national id], NI [national id B]
            DNI 12345678Z                                 | DNI [national id]
            NIE X1234567L                                 | NIE [national id]
            RSSMRA85T10A562S                              | [national id]
            2 55 08 14 168 025 38                         | [national id]
            756.9217.0769.85                              | [national id]
            811218-9876                                   | [national id]
            529.982.247-25                                | [national id]
            11010519491231002X                            | [national id]
            My password is hunter42, why does it fail?    | My password is [credential], why does it fail?
            DB_PASSWORD="c0rrect-horse"                   | DB_PASSWORD="[credential]"
            postgres://app:letmein@db/prod                | postgres://app:[credential]@db/prod
            AKIAIOSFODNN7EXAMPLE leaked                   | [credential] leaked
            Authorization: Bearer a1b2c3d4e5f6g7h8i9      | Authorization: Bearer [credential]
            api_key=0123456789abcdef0123                  | api_key=[credential]
            -----BEGIN PRIVATE KEY----- MIIE -----END PRIVATE KEY----- ok | [credential] ok
            Who is EMP-123456?                            | Who is EMP-[staff number]?
            """)
    void masks(String text, String masked) {
        assertThat(List.of(MASKER.mask(text), MASKER.mask(masked))).containsOnly(masked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Where is order 4111111111111112?",
                "ORD-4111111111111111",
                "Order 112-4111111-1111111",
                "Invoice 1234567890123452",
                "error 0x80070005, ERR-4012 or SQLSTATE 23505",
                "DE89 3704 0044 0532 0130 01",
                "Call +1 415-555-0132 on 2027-01-31",
                "550e8400-e29b-41d4-a716-446655440000",
                "0.4111111111111111",
                "invalid token: ERR_TOKEN_EXPIRED_4012",
                "My password is expired.",
                "The password is case-sensitive!",
                "Reset the password: https://example.org/reset?step=1",
                "task-force-on-remote-work-2027",
                "https://example.org:8443/a@b",
                "ticket 123456789"
            })
    void leavesAlone(String text) {
        assertThat(MASKER.mask(text)).isEqualTo(text);
    }

    @Test
    void aRequestStaysJsonAndABrokenOneIsMaskedToo() {
        assertThat(MASKER.maskRequest("{\"question\": \"Mine:\\n4111111111111111\", \"card\": 4111111111111111}"))
                .isEqualTo("{\"question\":\"Mine:\\n[card number]\",\"card\":\"[card number]\"}");
        assertThat(MASKER.maskRequest("{\"question\": \"Mine:\\n4111111111111111"))
                .doesNotContain("4111");
        assertThat(MASKER.maskRequest("{ \"question\":  \"Why?\" }")).isEqualTo("{ \"question\":  \"Why?\" }");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"nationalId":"123-45-6789"}          | {"nationalId":"[national id]"}
            {"id":{"card":"4111111111111111"}}    | {"id":{"card":"[card number]"}}
            {"password":"hunter42"}               | {"password":"[credential]"}
            {"api_key":["0123456789abcdef0123"]}  | {"api_key":["[credential]"]}
            {"id":"4111111111111111"}             | {"id":"4111111111111111"}
            {"conversationId":"4111111111111111"} | {"conversationId":"4111111111111111"}
            """)
    void everyFieldOfARequestIsMaskedButItsOwnIds(String request, String masked) {
        assertThat(MASKER.maskRequest(request)).isEqualTo(masked);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "1",
                "1111 ",
                "a",
                "password=",
                "eyJ",
                "://",
                "-----BEGIN PRIVATE KEY-----",
                "DE89 ",
                "sk-",
                "token="
            })
    @Timeout(60)
    void theLongestInputIsReadToItsEnd(String part) {
        assertThat(MASKER.mask(part.repeat(200_000 / part.length()) + "\n-----END KEY-----\n4111111111111111"))
                .endsWith("[card number]");
    }

    @Test
    void itCanBeSwitchedOff() {
        assertThat(new Masker(new PrivacySettings(false, Map.of(), Duration.ofDays(1))).mask("4111111111111111"))
                .isEqualTo("4111111111111111");
    }
}
