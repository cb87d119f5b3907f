package dev.plumbline.privacy;

import dev.plumbline.text.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.validator.routines.CreditCardValidator;
import org.apache.commons.validator.routines.CreditCardValidator.CreditCardRange;
import org.apache.commons.validator.routines.IBANValidator;
import org.apache.commons.validator.routines.checkdigit.EAN13CheckDigit;
import org.apache.commons.validator.routines.checkdigit.LuhnCheckDigit;

/**
 * One kind of text to mask. A number must pass its own check, so that an order number or an error code of the same length stays.
 *
 * @param pattern its group "value", if it has one, is the part to mask
 * @param isValid is given the match in capitals and ASCII digits, with nothing between them
 */
record Detector(String name, Pattern pattern, Predicate<String> isValid) {
    /** A number that is joined to a code, as in ORD-4111111111111111, or that is a decimal's fraction, is none of ours. */
    private static final String START = "(?<![A-Za-z\\p{Nd}])(?<![A-Z\\p{Nd}]-|\\p{Nd}\\.)";

    private static final String END = "(?![A-Za-z\\p{Nd}]|[-.]\\p{Nd})";

    private static final String ID = "national id";
    private static final String CREDENTIAL = "credential";

    private static final CreditCardValidator CARDS = new CreditCardValidator(new CreditCardRange[] {
        new CreditCardRange("4", null, new int[] {16, 19}),
        new CreditCardRange("51", "55", 16, 16),
        new CreditCardRange("2221", "2720", 16, 16),
        new CreditCardRange("34", null, 15, 15),
        new CreditCardRange("37", null, 15, 15),
        new CreditCardRange("300", "305", 14, 14),
        new CreditCardRange("36", null, 14, 14),
        new CreditCardRange("38", null, 14, 14),
        new CreditCardRange("3528", "3589", 16, 16),
        new CreditCardRange("6011", null, 16, 16),
        new CreditCardRange("62", null, 16, 19),
        new CreditCardRange("644", "659", 16, 16)
    });

    /** Of two that match at one place, the earlier counts. In a number's form, "#" is a digit and "_" a space or a dash. */
    static final List<Detector> BUILT_IN = List.of(
            credential(
                    "-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?:[^-]++|-(?!----END))*+(?:-----END [A-Z ]{1,40}-----)?"),
            credential("(?<![\\w-])eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]{8,}+"),
            credential(
                    "(?<![\\w-])(?:A[KS]IA[A-Z0-9]{16}\\b|(?:gh[pousr]_|github_pat_|glpat-|xox[a-z]-|xapp-|sk-|[sr]k_(?:live|test)_|gsk_|hf_|npm_|AIza|ATATT|GOCSPX-)(?=[\\w-]{0,200}[\\dA-Z])[\\w=-]{20,}+)"),
            credential(
                    "(?:[Bb]earer|Authorization: ?Basic) (?<value>(?=[\\w.~+/-]{0,200}\\d|[\\w.~+/-]{0,200}=)[\\w.~+/-]{16,}+=*+)"),
            credential("://[^\\s/:@]{0,100}+:(?<value>[^\\s/@]{1,200}+)@"),
            credential(
                    "(?i)(?:secret|token|(?:api|access|account|private)[ _-]?key)(?:[\"']? ?[:=] ?| is )[\"']?(?<value>(?=[\\w.~+/-]{0,200}\\d)(?=[\\w.~+/-]{0,200}(?-i:[a-z]))[\\w.~+/=-]{15,}[\\w=])"),
            credential(
                    "(?i)(?:password|passwd|pwd|passphrase)(?:[\"']? ?[:=] ?| is )[\"']?(?<value>(?=\\S{0,100}(?-i:[a-z]))(?=[^\\s\"']{0,100}(?:[\\d@#$%^&*]|![^\\s\"']))(?!https?:|\\[)[^\\s\"']{5,100}[^\\s\"'.,;?)])"),
            number("IBAN", "[A-Za-z]{2}##(?:_?[A-Za-z\\d]){11,30}", IBANValidator.getInstance()::isValid),
            number("card number", "#{14,19}|#{4}_#{4}_#{4}_#{4}(?:_###)?|#{4}_#{6}_#{4,5}", CARDS::isValid),
            // United States, United Kingdom, Spain, Italy, France, Switzerland, Sweden, Brazil, China
            number(ID, "(?!000|666|9)###([- ])(?!00)##\\1(?!0000)#{4}", any -> true),
            number(ID, "[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?## ?## ?## ?[A-D]", any -> true),
            number(
                    ID,
                    "[XYZ\\d]-?#{7}-?[A-Z]",
                    id -> id.length() == 9
                            && "TRWAGMYFPDXBNJZSQVHLCKE"
                                            .charAt(Integer.parseInt(
                                                            StringUtils.replaceChars(id.substring(0, 8), "XYZ", "012"))
                                                    % 23)
                                    == id.charAt(8)),
            number(ID, "[A-Z]{6}##[A-EHLMPRST]##[A-Z]###[A-Z]", any -> true),
            number(
                    ID,
                    "[12] ?## ?(?:0[1-9]|1[0-2]) ?## ?### ?### ?##",
                    id -> id.length() == 15
                            && 97 - Long.parseLong(id.substring(0, 13)) % 97 == Integer.parseInt(id.substring(13))),
            number(ID, "756\\.#{4}\\.#{4}\\.##", EAN13CheckDigit.EAN13_CHECK_DIGIT::isValid),
            number(
                    ID,
                    "(?:19|20)?##(?:0[1-9]|1[0-2])[0-3]#-#{4}",
                    id -> id.length() >= 10 && LuhnCheckDigit.LUHN_CHECK_DIGIT.isValid(StringUtils.right(id, 10))),
            number(ID, "###\\.###\\.###-##", id -> id.length() == 11 && hasCpfDigit(id, 9) && hasCpfDigit(id, 10)),
            number(
                    ID,
                    "#{6}(?:19|20)##[01]#[0-3]####[\\dXx]",
                    id -> id.length() == 18
                            && id.chars()
                                            .map(c -> c == 'X' ? 10 : c - '0')
                                            .reduce(0, (sum, digit) -> (2 * sum + digit) % 11)
                                    == 1));

    /** A match, and what it is the same as however it is spaced. */
    record Found(Span span, String name, String value) {}

    static Detector of(String name, Pattern pattern) {
        return new Detector(name, pattern, any -> true);
    }

    private static Detector credential(String pattern) {
        return of(CREDENTIAL, Pattern.compile(pattern));
    }

    private static Detector number(String name, String form, Predicate<String> isValid) {
        return new Detector(
                name,
                Pattern.compile(
                        START + "(?:" + form.replace("#", "\\p{Nd}").replace("_", "[\\p{Zs}\\p{Pd}]") + ")" + END),
                isValid);
    }

    private static boolean hasCpfDigit(String id, int at) {
        return IntStream.range(0, at)
                                .map(i -> (id.charAt(i) - '0') * (at + 1 - i))
                                .sum()
                        * 10
                        % 11
                        % 10
                == id.charAt(at) - '0';
    }

    List<Found> in(String text) {
        List<Found> found = new ArrayList<>();
        Matcher match = pattern.matcher(text);
        for (int from = 0; from < text.length() && match.find(from); ) {
            boolean isPart = pattern.pattern().contains("(?<value>") && match.group("value") != null;
            Optional<Span> valid = validStartOf(
                    text, isPart ? match.start("value") : match.start(), isPart ? match.end("value") : match.end());
            valid.ifPresent(span ->
                    found.add(new Found(span, name, name.equals(CREDENTIAL) ? span.in(text) : bare(span.in(text)))));
            from = valid.map(Span::end).orElse(match.start() + 1);
        }
        return found;
    }

    /** A match may have run on into the next word or number, so it is also tried up to each gap. */
    private Optional<Span> validStartOf(String text, int start, int end) {
        return IntStream.iterate(end, at -> at > start, at -> at - 1)
                .filter(at -> at == end || !Character.isLetterOrDigit(text.charAt(at)))
                .mapToObj(at -> new Span(start, at))
                .filter(span -> isValid.test(bare(span.in(text))))
                .findFirst();
    }

    private static String bare(String text) {
        return text.codePoints()
                .filter(Character::isLetterOrDigit)
                .map(c -> Character.isDigit(c) ? '0' + Character.digit(c, 10) : Character.toUpperCase(c))
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
