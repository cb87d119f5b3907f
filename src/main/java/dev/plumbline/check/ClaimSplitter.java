package dev.plumbline.check;

import dev.plumbline.text.Layout;
import dev.plumbline.text.Sentences;
import dev.plumbline.text.Span;
import dev.plumbline.text.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the claims of an answer: one for each sentence, item or row that asserts something. */
public final class ClaimSplitter {
    private ClaimSplitter() {}

    public static List<Claim> split(String answer) {
        List<Claim> claims = new ArrayList<>();
        for (Unit unit : Layout.of(answer)) {
            String clause = Chatter.strip(unit.plain());
            if (unit.kind() != Unit.Kind.HEADER && !unit.isLeadIn() && !Chatter.assertsNothing(clause)) {
                String lead = unit.isListed() && unit.lead() != null
                        ? Chatter.strip(unit.lead().standalone()) + " "
                        : "";
                claims.add(new Claim(unit, ownWords(answer, unit), clause, lead + clause, null));
            }
        }
        return claims;
    }

    /** The unit without the citation marks, or a row's bar, at its end. */
    private static Span ownWords(String answer, Unit unit) {
        Matcher tail = Pattern.compile("(?:\\s*+(?:" + Sentences.CITATION + "|\\|)){1,20}$")
                .matcher(unit.span().in(answer));
        return tail.find() && tail.start() > 0
                ? new Span(unit.span().start(), unit.span().start() + tail.start())
                : unit.span();
    }
}
