package dev.plumbline.answer;

import static java.util.stream.Collectors.joining;

import dev.plumbline.check.Check;
import dev.plumbline.check.Support;
import dev.plumbline.text.Computed;
import dev.plumbline.text.Language;
import dev.plumbline.text.Markup;
import dev.plumbline.text.Notices;
import java.util.List;

/** An Answer as plain text, for a terminal or a chat window that knows nothing of its fields. */
public final class AnswerText {
    private final Answer answer;
    private final Language language;
    private final StringBuilder text;

    private AnswerText(Answer answer) {
        this.answer = answer;
        this.language = answer.language();
        this.text = new StringBuilder(answer.answer());
    }

    public static String of(Answer answer) {
        AnswerText writer = new AnswerText(answer);
        if (answer.withdrawn()) {
            writer.addWithdrawal();
        } else if (answer.status() == Status.ANSWERED) {
            writer.addProof();
        } else {
            writer.addSearch();
        }
        return writer.text.toString();
    }

    /** One that the judge failed after it was recorded has no notice of that yet. */
    private void addWithdrawal() {
        if (Notices.wordings(Notices.WITHDRAWN).noneMatch(answer.answer()::contains)) {
            add("\n\n", Notices.WITHDRAWN);
        }
        addList("Sources", answer.citations(), true);
    }

    private void addProof() {
        answer.unanswered().forEach(part -> add("\n", "Not covered: %s", part));
        Computed computed = answer.computed();
        if (computed != null) {
            add("\n\n", "Computed with this query, from %s rows of %s:", computed.rows(), computed.source());
            text.append("\n\n").append(computed.sql().indent(4).stripTrailing());
        }
        addList("Sources", answer.citations(), true);
        Check check = answer.check();
        if (answer.verified() != null) {
            add("\n\n", "An owner of the documents has verified this answer.");
        } else if (check == null) {
            add("\n\n", "Not checked: the judge reads it afterwards.");
        } else {
            long supported = check.claims().stream()
                    .filter(claim -> claim.support() == Support.SUPPORTED)
                    .count();
            add(
                    "\n\n",
                    "Check: %s, %s of %s claims supported.",
                    check.verdict(),
                    supported,
                    check.claims().size());
            if (!answer.removed().isEmpty()) {
                add(" ", "%s more left out.", answer.removed().size());
            }
            add(" ", "It is true to the source.");
        }
        Double confidence = answer.confidence();
        if (confidence != null) {
            add("\n", "Confidence: %s%% that it answers the question.", Math.round(100 * confidence));
        }
    }

    private void addSearch() {
        String queries = answer.trace().stream()
                .filter(step -> step.step().equals("retrieve"))
                .map(step -> "\""
                        + Markup.oneLine(
                                step.detailAs(StepDetail.Retrieved.class).query()) + "\"")
                .distinct()
                .collect(joining(", "));
        if (!queries.isEmpty()) {
            add("\n\n", "Searched for %s.", queries);
        }
        if (answer.status() != Status.OFF_TOPIC && !answer.nearest().isEmpty()) {
            addList("Nearest passages", answer.nearest(), false);
            add("\n\n", "The closest, which may not answer it:");
            text.append('\n').append(answer.nearest().get(0).text().replaceAll("(?m)^", "> "));
        }
    }

    private void addList(String heading, List<Answer.Citation> citations, boolean numbered) {
        if (!citations.isEmpty()) {
            add("\n\n", heading);
            text.append(':');
        }
        for (Answer.Citation each : citations) {
            text.append("\n- ").append(numbered ? "[" + each.n() + "] " : "").append(each.source());
            Integer page = each.page();
            if (page != null) {
                add(", ", "page %s", page);
            }
            text.append(each.title().isEmpty() ? "" : " (" + each.title() + ")");
        }
    }

    private void add(String gap, String notice, Object... values) {
        text.append(gap).append(Notices.in(language, notice, values));
    }
}
