package dev.plumbline.answer;

import static java.util.stream.Collectors.joining;

import dev.plumbline.check.Check;
import dev.plumbline.check.Support;
import dev.plumbline.text.Markup;
import java.util.List;

/** An Answer as plain text, for a terminal or a chat window that knows nothing of its fields. */
public final class AnswerText {
    private AnswerText() {}

    public static String of(Answer answer) {
        StringBuilder text = new StringBuilder(answer.answer());
        if (answer.withdrawn()) {
            return text + list("Sources", answer.citations(), true);
        }
        if (answer.status() != Status.ANSWERED) {
            String queries = answer.trace().stream()
                    .filter(step -> step.step().equals("retrieve"))
                    .map(step -> "\""
                            + Markup.oneLine(
                                    step.detailAs(StepDetail.Retrieved.class).query()) + "\"")
                    .distinct()
                    .collect(joining(", "));
            text.append(queries.isEmpty() ? "" : "\n\nSearched for " + queries + ".");
            return text
                    + list(
                            "Nearest passages",
                            answer.status() == Status.OFF_TOPIC ? List.of() : answer.nearest(),
                            false)
                    + closest(answer);
        }
        Double confidence = answer.confidence();

        Check check = answer.check();
        answer.unanswered().forEach(part -> text.append("\nNot covered: ").append(part));
        return text + list("Sources", answer.citations(), true) + "\n\n"
                + (check == null
                        ? "Not checked: the judge reads it afterwards."
                        : "Check: " + check.verdict() + ", "
                                + check.claims().stream()
                                        .filter(claim -> claim.support() == Support.SUPPORTED)
                                        .count() + " of " + check.claims().size() + " claims supported"
                                + (answer.removed().isEmpty()
                                        ? "."
                                        : "; " + answer.removed().size() + " more left out.")
                                + " It is true to the source.")
                + (confidence == null
                        ? ""
                        : "\nConfidence: " + Math.round(100 * confidence) + "% that it answers the question.");
    }

    private static String closest(Answer answer) {
        return answer.status() == Status.OFF_TOPIC || answer.nearest().isEmpty()
                ? ""
                : "\n\nThe closest, which may not answer it:\n"
                        + answer.nearest().get(0).text().replaceAll("(?m)^", "> ");
    }

    private static String list(String heading, List<Answer.Citation> citations, boolean numbered) {
        return citations.isEmpty()
                ? ""
                : citations.stream()
                        .map(each -> "- " + (numbered ? "[" + each.n() + "] " : "") + each.source()
                                + (each.page() == null ? "" : ", page " + each.page())
                                + (each.title().isEmpty() ? "" : " (" + each.title() + ")"))
                        .collect(joining("\n", "\n\n" + heading + ":\n", ""));
    }
}
