package dev.plumbline.text.english.questions;

import dev.plumbline.text.Markup;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kind of figure that a question asks for. A text without one cannot be its answer, however near the subject. */
public enum ExpectedFigure {
    TIME(
            "how (?:long|soon|quickly|often|early|far (?:ahead|in advance))|how many (?:\\w+ )?(?:hours|days|weeks|months|years)|how much (?:\\w+ )?(?:notice|time)",
            "(?:" + ExpectedFigure.NUMBER
                    + "|\\b(?:an?|every|each|per|same|next|few|several)\\b)\\)?[ -]?(?:[\\w-]+ ){0,2}(?:second|min|hour|hr|day|week|month|quarter|year|night|decade|centur|character|word|page|digit|mile|met(?:er|re)|kilomet|km|f(?:oo|ee)t|inch)"
                    + "|daily|weekly|monthly|quarterly|annual|yearly|immediately|indefinite|unlimited|no limit|as soon as|as long as|until|length of"),
    MONEY(
            "\\b(?:dollars?|euros?|cents|percent(?:age)?)\\b|what(?:'s| is) the (?:\\w+ ){0,2}(?:price|cost|fee)\\b|how much\\b.*\\b(?:money|pay|paid|costs?|charged?)\\b",
            "[\\p{Sc}%]|per ?cent|dollar|euro|pound|\\bcents?\\b|\\b(?:usd|eur|gbp|free|full|half|all|double)\\b|no (?:cost|charge)|\\d,\\d{3}|illion|"
                    + ExpectedFigure.NUMBER + " (?:\\w+ )?(?:day|week|month|hour)s?\\W+(?:of|paid|pay)"),
    AMOUNT(
            "how (?:much|many|big)|what(?:'s| is| are)? (?:the |my )?(?:\\w+ )?(?:share|limit|maximum|minimum|cap|amount)\\b",
            ExpectedFigure.NUMBER + "|\\b(?:unlimited|no limit|none|half|once|twice|single|free|full)\\b");

    private static final String NUMBER =
            "(?:\\d|\\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundreds?|thousands?|millions?|dozens?)\\b)";

    private final Pattern asked;
    private final Pattern given;

    ExpectedFigure(String asked, String given) {
        this.asked = Pattern.compile(asked, Pattern.CASE_INSENSITIVE);
        this.given = Pattern.compile(given, Pattern.CASE_INSENSITIVE);
    }

    public static Optional<ExpectedFigure> by(String question) {
        return Arrays.stream(values())
                .filter(kind -> kind.asked.matcher(question).find())
                .findFirst();
    }

    /** A table may give the unit in its header, and only the number in the row. */
    public boolean isIn(String text) {
        return given.matcher(Markup.plain(text)).find() || text.matches("(?s).*(?:\\| |: )[\\d.,]+(?: \\||;.*|$).*");
    }
}
