package dev.plumbline.index;

import dev.plumbline.text.Passage;
import dev.plumbline.text.english.Words;
import dev.plumbline.text.english.questions.QuestionCues;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.springframework.stereotype.Component;

/** Widens hits from the chunks that were found to the sections that are read. */
@Component
public class Sections {
    /** A longer section is cut to the chunks around the hit. */
    private static final int SECTION_WORDS = 450;

    /** For a question that wants a list whole. */
    private static final int LIST_WORDS = 1200;

    /** The local models read a section of this length whole, and of a longer one the chunk. */
    private static final int FOCUS_WORDS = 170;

    private static final int OVERVIEW_WORDS = 1800;
    private static final int OVERVIEW_SECTIONS = 24;

    /** A document on the subject is preferred to a section of another that is named as well. */
    private static final double WHOLE_DOCUMENT = 0.1;

    /** Of one long section, so that it leaves room for others. */
    private static final int MOST_HITS = 3;

    private record Subject(Hit hit, String title, double match) {}

    private final DocumentTexts documents;

    Sections(DocumentTexts documents) {
        this.documents = documents;
    }

    /** Two hits in one short section become one. In a longer section they share a passage, and each has its own focus. */
    public List<Hit> around(List<Hit> hits, boolean wantsAList) {
        Map<Passage, Hit> byFocus = new LinkedHashMap<>();
        Map<Passage, Hit> byChunk = new HashMap<>();
        for (Hit hit : hits) {
            DocumentText document = documents.of(hit);
            int at = document.chunks().indexOf(hit.passage());
            if (at < 0) {
                byFocus.putIfAbsent(hit.focus(), hit);
                continue;
            }
            DocumentText.Run run = document.around(at, wantsAList ? LIST_WORDS : SECTION_WORDS);
            Passage section = document.joined(run, at);
            Passage focus = section.words() <= FOCUS_WORDS ? section : DocumentText.named(hit.passage());
            Hit earlier = byChunk.get(hit.passage());
            if (earlier == null) {
                Hit widened = hit.as(
                        document.dated(section), focus, document.isWhole(run) ? Hit.Extent.WHOLE : Hit.Extent.PARTIAL);
                document.chunks().subList(run.from(), run.to()).forEach(chunk -> byChunk.putIfAbsent(chunk, widened));
                byFocus.putIfAbsent(focus, widened);
            } else if (!earlier.focus().text().equals(focus.text())
                    && byFocus.values().stream()
                                    .filter(other -> other.passage().equals(earlier.passage()))
                                    .count()
                            < MOST_HITS) {
                byFocus.putIfAbsent(
                        focus, hit.as(earlier.passage(), focus, earlier.place().extent()));
            }
        }
        return List.copyOf(byFocus.values());
    }

    /** Every section of the document, or under the heading, that the subject names; none if it names neither. */
    public List<Hit> overview(String subject, List<Hit> hits) {
        Set<String> named =
                Set.copyOf(Words.terms(QuestionCues.DOCUMENT.matcher(subject).replaceAll(" ")));
        Set<String> terms = named.isEmpty() ? Set.copyOf(Words.terms(subject)) : named;
        return hits.stream()
                .flatMap(hit -> subjects(hit, subject, terms).stream())
                .reduce((best, other) -> other.match() > best.match() ? other : best)
                .map(this::under)
                .orElse(List.of());
    }

    /** A list whose items are subsections: those under a heading that the question names, and that the two best hits stand under. */
    public List<Hit> subsections(String question, List<Hit> hits) {
        if (hits.size() < 2) {
            return List.of();
        }
        Passage first = hits.get(0).passage();
        Passage second = hits.get(1).passage();
        String parent = first.title().replaceFirst(" > (?!.* > ).*", "");
        boolean areItems = parent.contains(" > ")
                && first.source().equals(second.source())
                && !first.title().equals(second.title())
                && (second.title() + " > ").startsWith(parent + " > ")
                && share(Words.terms(parent.replaceFirst(".* > ", "")), Words.terms(question)) == 1;
        return areItems ? under(new Subject(hits.get(0), parent, 1)) : List.of();
    }

    /** The hit's document, and each heading above it, where these name half of the subject and the document has the rest. */
    private List<Subject> subjects(Hit hit, String subject, Set<String> terms) {
        Passage passage = hit.passage();
        if (subject.toLowerCase(Locale.ROOT)
                .contains(passage.source().replaceFirst("^.*/", "").toLowerCase(Locale.ROOT))) {
            return List.of(new Subject(hit, "", Double.MAX_VALUE));
        }
        List<String> headings = List.of(passage.title().split(" > ", -1));
        List<Subject> subjects = new ArrayList<>();
        for (int depth = 1; depth <= headings.size(); depth++) {
            String title = String.join(" > ", headings.subList(0, depth));
            double covered = share(terms, Words.terms(passage.name() + " " + title));
            double own = Math.max(
                    share(Words.terms(headings.get(depth - 1)), terms),
                    depth == 1 ? share(Words.terms(passage.name()), terms) : 0);
            if (covered >= 0.5 && own > 0 && (covered == 1 || hasAll(hit, terms))) {
                subjects.add(new Subject(hit, title, covered + own + (depth == 1 ? WHOLE_DOCUMENT : 0)));
            }
        }
        return subjects;
    }

    private boolean hasAll(Hit hit, Set<String> terms) {
        Set<String> missing = new HashSet<>(terms);
        return documents.of(hit).chunks().stream().anyMatch(chunk -> {
            IndexTerms.of(chunk).forEach(missing::remove);
            return missing.isEmpty();
        });
    }

    private List<Hit> under(Subject subject) {
        DocumentText document = documents.of(subject.hit());
        List<Integer> starts = IntStream.range(0, document.chunks().size())
                .filter(at -> !document.isOneSection(at - 1, at))
                .filter(at -> subject.title().isEmpty()
                        || (document.chunks().get(at).title() + " > ").startsWith(subject.title() + " > "))
                .boxed()
                .toList();
        List<Hit> sections = new ArrayList<>();
        int left = OVERVIEW_WORDS;
        for (int at : starts.subList(0, Math.min(starts.size(), OVERVIEW_SECTIONS))) {
            DocumentText.Run run =
                    document.around(at, left / (Math.min(starts.size(), OVERVIEW_SECTIONS) - sections.size()));
            Passage section = document.joined(run, at);
            left -= section.words();
            sections.add(subject.hit()
                    .as(
                            section,
                            section,
                            document.isWhole(run) && starts.size() <= OVERVIEW_SECTIONS
                                    ? Hit.Extent.OVERVIEW
                                    : Hit.Extent.PARTIAL_OVERVIEW));
        }
        return sections;
    }

    private static double share(Collection<String> some, Collection<String> among) {
        return (double) some.stream().filter(among::contains).count() / Math.max(1, some.size());
    }
}
