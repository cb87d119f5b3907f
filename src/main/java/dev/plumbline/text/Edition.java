package dev.plumbline.text;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a document says of its own date, and of the documents that it replaces or amends.
 *
 * @param statement those sentences, word for word; empty if it has none
 * @param name the terms of its file's name and its title
 * @param year of its date, or else in its name; 0 if it has neither
 */
public record Edition(String statement, Set<String> name, int year, List<Link> links) {
    public enum Relation {
        REPLACES,
        AMENDS,
        IS_REPLACED_BY
    }

    /** The other document is named as the sentence names it: "the 2022 policy". */
    public record Link(Relation relation, String other) {}

    private static final Pattern YEAR = Pattern.compile("(?<!\\d)(?:19|20)\\d\\d(?!\\d)");
    private static final Pattern DATED = Pattern.compile(
            "(?i)(?:this \\w+ (?:is |takes |applies |was )?)?(?:effective|effect|in force|valid|as of|dated?|issued|published|(?:last )?(?:updated|revised|reviewed)|version)\\b.{0,40}?"
                    + YEAR);
    private static final Pattern LINK = Pattern.compile(
            "(?i)(?:^|\\b(?:this|it|these)\\b(?: [\\w-]+){0,4}? |\\band )(?:(?<passive>(?:superseded|replaced) by)|(?<replaces>replaces|supersedes)|amends|amendment to):? (?<other>[^;]{3,120})");
    private static final Set<String> GENERIC = Words.termSet(
            "all every previous earlier prior older old former last version edition document policy one dated effective issued section clause entirety full "
                    + "january february march april june july august september october november december");

    /** The opening is the first paragraphs of the document. */
    public static Edition of(String name, String opening) {
        List<Unit> units = Layout.of(opening).stream()
                .filter(unit -> unit.kind() == Unit.Kind.SENTENCE || unit.kind() == Unit.Kind.ITEM)
                .toList();
        List<String> said = new ArrayList<>();
        List<Link> links = new ArrayList<>();
        int year = 0;
        for (Unit unit : units) {
            Matcher dated = DATED.matcher(unit.plain());
            Matcher link = LINK.matcher(unit.plain());
            boolean isDate = year == 0 && dated.lookingAt();
            boolean isLink = link.find();
            year = isDate ? yearIn(dated.group()) : year;
            if (isLink) {
                links.add(new Link(
                        link.group("passive") != null
                                ? Relation.IS_REPLACED_BY
                                : link.group("replaces") != null ? Relation.REPLACES : Relation.AMENDS,
                        link.group("other")
                                .replaceFirst("(?i)(?:,| and | with effect| effective| as of| from (?=\\d)).*", "")));
            }
            if (isDate || isLink) {
                said.add(unit.span().in(opening));
            }
        }
        return new Edition(
                String.join(" ", said), Words.termSet(name), year == 0 ? yearIn(name) : year, List.copyOf(links));
    }

    /** The first year in the text, or 0. */
    public static int yearIn(String text) {
        Matcher year = YEAR.matcher(text);
        return year.find() ? Integer.parseInt(year.group()) : 0;
    }

    public boolean replaces(Edition older) {
        return has(Relation.REPLACES, older) || older.has(Relation.IS_REPLACED_BY, this);
    }

    public boolean amends(Edition older) {
        return has(Relation.AMENDS, older);
    }

    private boolean has(Relation relation, Edition other) {
        boolean isInOrder = year == 0
                || other.year == 0
                || (relation == Relation.IS_REPLACED_BY ? year <= other.year : year >= other.year);
        boolean saysTheSame = year == other.year && other.links.stream().anyMatch(link -> link.relation() == relation);
        return isInOrder
                && !saysTheSame
                && links.stream().anyMatch(link -> link.relation() == relation && names(link.other(), other));
    }

    /** Words such as "the 2022 policy" name no subject, so they mean a document on this one's own subject. */
    private boolean names(String words, Edition other) {
        int named = yearIn(words);
        Set<String> subject = subject(Words.terms(words));
        Set<String> theirs = subject(other.name);
        Set<String> ours = subject(name);
        return (named == 0 || other.year == 0 || named == other.year)
                && !theirs.isEmpty()
                && (subject.isEmpty()
                        ? !ours.isEmpty() && (theirs.containsAll(ours) || ours.containsAll(theirs))
                        : theirs.containsAll(subject) || subject.containsAll(theirs));
    }

    private static Set<String> subject(Collection<String> terms) {
        return terms.stream()
                .filter(term -> !GENERIC.contains(term) && term.chars().noneMatch(Character::isDigit))
                .collect(toSet());
    }
}
