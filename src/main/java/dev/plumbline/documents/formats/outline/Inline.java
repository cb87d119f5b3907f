package dev.plumbline.documents.formats.outline;

import dev.plumbline.text.Markup;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Joins the runs of one paragraph or cell into the text that a person sees. Every format's raised, struck and linked text passes through here. */
public final class Inline {
    public enum Look {
        PLAIN,
        RAISED,
        LOWERED,
        STRUCK,
        HIDDEN;

        public boolean isShown() {
            return this != STRUCK && this != HIDDEN;
        }

        /** The look of text that has both: hidden wins over struck, and that over raised. */
        public Look with(Look other) {
            return other.compareTo(this) > 0 ? other : this;
        }
    }

    private static final String LEVEL = "0123456789+-−n";
    private static final String RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ";
    private static final String LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₋ₙ";
    private static final Pattern NOTE_MARK =
            Pattern.compile("[\\[(]?(?:\\d{1,3}|[a-z]|[*†‡§]{1,3})(?:[,–] ?(?:\\d{1,3}|[a-z]))*[\\])]?");
    /** A power of ten or of two, unless it is an amount of money. */
    private static final Pattern POWER =
            Pattern.compile("(?s)(?:.*[^\\d.,\\p{Sc}])?(?:10|2)\\^(?:[-−+]\\d{1,3}|[2-9]|\\d{2,3}|n)");
    /** A square, a cube or an inverse of a unit, a variable or a single digit. */
    private static final Pattern SMALL_POWER =
            Pattern.compile("(?s)(?:.*[^\\p{L}\\d.,\\p{Sc}])?(?:\\d*\\p{L}{1,2}|\\d)\\^(?:[23]|[-−]\\d)");

    private static final Pattern TARGET = Pattern.compile("(?i)(?:https?://|mailto:)\\S+");
    private static final int LONGEST_LABEL = 300;
    private static final int LONGEST_ICON_NAME = 30;
    private static final int LONGEST_TARGET = 600;

    private final OutlineBuilder outline;
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder raised = new StringBuilder();
    private final List<String> notes = new ArrayList<>();
    private String target = "";
    private int labelStart;

    public Inline(OutlineBuilder outline) {
        this.outline = outline;
    }

    public void add(String run) {
        add(run, Look.PLAIN, "");
    }

    /** The link is the address that the run points to, or empty. Only an address of the web or of mail is kept. */
    public void add(String run, Look look, String link) {
        if (!look.isShown()) {
            if (!Words.isBlank(run)) {
                outline.remark(look == Look.STRUCK ? OutlineBuilder.STRUCK : OutlineBuilder.HIDDEN);
            }
            return;
        }
        if (look == Look.RAISED) {
            raised.append(run);
            return;
        }
        endRaised();
        if (!link.equals(target)) {
            endLink();
            target = link;
        }
        text.append(look == Look.LOWERED && endsInDigit() ? shifted(run, LOWERED) : run);
    }

    /** A picture stands for the few words of its description, such as "Yes" for a tick. A longer description is not what a person sees. */
    public void picture(String description, Look look, String link) {
        if (isIconName(description)) {
            add(" " + description + " ", look, link);
        }
    }

    public static boolean isIconName(String description) {
        return !Words.isBlank(description)
                && description.length() <= LONGEST_ICON_NAME
                && Words.count(description) <= 3
                && !description.matches("(?i).*\\.[a-z]{3,4}");
    }

    /** A footnote follows the text that refers to it, so that a condition stays with its rule. */
    public void note(String note) {
        notes.add(note);
    }

    /** The text so far, on one line. The next run starts a new text. */
    public String take() {
        endRaised();
        endLink();
        String whole = Markup.oneLine(text.toString());
        for (String note : notes) {
            whole += (whole.isEmpty() || whole.matches(".*[.!?:][\"”’)]*") ? " " : ". ") + note;
        }
        text.setLength(0);
        notes.clear();
        target = "";
        labelStart = 0;
        return Markup.oneLine(whole);
    }

    /** Raised text is an exponent (10², m³), the mark of a footnote, which is left out, or part of a word (1st, ®). */
    private void endRaised() {
        if (raised.isEmpty()) {
            return;
        }
        String run = raised.toString();
        String mark = run.strip();
        raised.setLength(0);
        String power = text.substring(Math.max(0, text.length() - 8)) + "^" + run.stripTrailing();
        if (POWER.matcher(power).matches() || SMALL_POWER.matcher(power).matches()) {
            text.append(shifted(run, RAISED));
        } else if (Words.isBlank(text.toString())) { // the footnote itself starts so
            text.append(shifted(mark, mark.matches("\\d+") ? RAISED : LEVEL)).append(' ');
        } else if (NOTE_MARK.matcher(mark).matches()) {
            if (endsInDigit()) {
                outline.remark("a raised mark after a figure was taken for a footnote's, and left out");
            }
            text.append(run.equals(mark) ? "" : " ");
        } else {
            text.append(endsInDigit() && mark.matches("[-−+]?\\d.*") ? shifted(run, RAISED) : run);
        }
    }

    private void endLink() {
        String label = text.substring(labelStart);
        String shown = Markup.oneLine(label);
        String address = target.strip().replace(" ", "%20").replace("(", "%28").replace(")", "%29");
        if (TARGET.matcher(address).matches()
                && address.length() <= LONGEST_TARGET
                && shown.matches("[^\\[\\]]{1," + LONGEST_LABEL + "}")
                && !shown.equals(address)
                && !address.equals("mailto:" + shown)) {
            text.setLength(labelStart);
            text.append(label.matches("(?s)[\\s\\p{Z}].*") ? " " : "")
                    .append("[" + shown + "](" + address + ")")
                    .append(label.matches("(?s).*[\\s\\p{Z}]") ? " " : "");
        }
        labelStart = text.length();
    }

    private boolean endsInDigit() {
        return !text.isEmpty() && Character.isDigit(text.charAt(text.length() - 1));
    }

    private static String shifted(String run, String alphabet) {
        return run.chars()
                .map(c -> LEVEL.indexOf(c) < 0 ? c : alphabet.charAt(LEVEL.indexOf(c)))
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
