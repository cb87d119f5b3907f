package dev.plumbline.text.english;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A sentence's statement that one figure is, or is not, within a bound: "your $92 fare is over the $75 limit". */
public record Comparison(Quantity figure, Bound bound, boolean isDenied) {
    private static final Pattern LINK = Pattern.compile(
            "(?i)(?: (?!(?:if|when|unless|and|or|that|who|for|on|but)\\b)[\\p{L}'’-]+){0,3}?(?:, which)?(?: (?:is|are|was|falls?|puts (?:you|it)|does|do))(?<denied> not|n['’]t)?(?: (?:still|well|just|already|far))? "
                    + "|(?: (?!(?:if|when|that|who)\\b)\\p{L}+){0,2} (?=exceeds)");

    public static List<Comparison> in(String sentence) {
        List<Quantity> figures = Quantity.in(sentence);
        List<Comparison> found = new ArrayList<>();
        for (int i = 1; i < figures.size(); i++) {
            Quantity figure = figures.get(i - 1);
            int limitEnd = figures.get(i).span().end();
            Bound.on(figures.get(i), sentence)
                    .filter(bound -> bound.appliesTo(figure)
                            && Bound.on(figure, sentence).isEmpty())
                    .ifPresent(bound -> {
                        int start = sentence.lastIndexOf(bound.words(), limitEnd);
                        Matcher link = LINK.matcher(sentence)
                                .region(Math.min(start, figure.span().end()), start)
                                .useTransparentBounds(true);
                        if (link.matches()) {
                            found.add(new Comparison(figure, bound, link.group("denied") != null));
                        }
                    });
        }
        return found;
    }

    public boolean isTrue() {
        return bound.holds(figure) != isDenied;
    }

    /** What is so, whatever the sentence says. */
    public String truth() {
        return bound.describe(figure);
    }
}
