package dev.plumbline.check;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.plumbline.base.Cancellation;
import dev.plumbline.base.Json;
import dev.plumbline.llm.Prompts;
import dev.plumbline.text.Excerpt;
import dev.plumbline.text.Figure;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Unit;
import dev.plumbline.text.Words;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** The passages that an answer is written from and checked against, with an id for each of their lines. */
public final class Evidence {
    private static final int LINES_FOR_A_CLAIM = 3;
    private static final int LONGEST_TITLE = 100;

    private final List<Passage> passages;
    private final List<Line> lines = new ArrayList<>();
    private final Map<String, List<Line>> byTerm = new HashMap<>();
    private final String idPrefix;
    private final Pattern idPattern;
    private final Pattern idRange;

    public Evidence(List<Passage> passages) {
        this.passages = List.copyOf(passages);
        this.idPrefix = unusedPrefix(passages);
        this.idPattern = Pattern.compile("\\b" + idPrefix + "(\\d{1,7})\\b");
        this.idRange = Pattern.compile(idPattern + "(?: ?[-–] ?(?:" + idPrefix + ")?(\\d{1,7}))?");
        for (int n = 1; n <= passages.size(); n++) {
            Cancellation.check();
            addLines(n, passages.get(n - 1));
        }
    }

    /** Ids are "s1", "s2" and so on, unless a passage has such words itself: then they are "ss1", "ss2". */
    private static String unusedPrefix(List<Passage> passages) {
        Pattern likeAnId = Pattern.compile("[\\[(【]\\s*+(s{1,20}+)\\d");
        return "s"
                .repeat(1
                        + passages.stream()
                                .flatMap(passage ->
                                        likeAnId.matcher(passage.whole()).results())
                                .mapToInt(found -> found.group(1).length())
                                .max()
                                .orElse(0));
    }

    private void addLines(int n, Passage passage) {
        List<Unit> units = Layout.of(passage.text());
        Set<Unit> titles = Unit.titlesInUse(units);
        // Other pipelines send a passage's title as its first line.
        boolean opensWithTitle = passage.title().isEmpty()
                && units.size() > 1
                && units.get(0).kind() == Unit.Kind.SENTENCE
                && units.get(0).plain().length() <= LONGEST_TITLE
                && !units.get(0).plain().matches(".*[.!:。]");
        String heading = opensWithTitle ? units.get(0).plain() : passage.title();
        for (Unit unit : units) {
            String whole = heading + "\n" + unit.standalone();
            Line line = new Line(
                    idPrefix + (lines.size() + 1),
                    lines.size(),
                    n,
                    passage,
                    unit,
                    heading,
                    Words.termSet(whole),
                    SingletonSupplier.of(() -> Figure.in(whole)));
            lines.add(line);
            if (!titles.contains(unit)) {
                line.terms()
                        .forEach(term -> byTerm.computeIfAbsent(term, key -> new ArrayList<>())
                                .add(line));
            }
        }
    }

    public List<Passage> passages() {
        return passages;
    }

    public List<Line> lines() {
        return Collections.unmodifiableList(lines);
    }

    public List<Line> linesOf(int n) {
        return lines.stream().filter(line -> line.n() == n).toList();
    }

    public boolean hasTerm(String term) {
        return byTerm.containsKey(term);
    }

    /** Matches one id, with its number in the first group. */
    public Pattern idPattern() {
        return idPattern;
    }

    /** The lines that a text such as "s3, s7-s9" names. An id that names none is passed over. */
    public List<Line> named(String ids) {
        return idRange.matcher(ids)
                .results()
                .flatMap(range -> IntStream.rangeClosed(
                                Integer.parseInt(range.group(1)),
                                Math.min(
                                        lines.size(),
                                        Integer.parseInt(requireNonNullElse(range.group(2), range.group(1)))))
                        .boxed())
                .filter(number -> number >= 1)
                .map(number -> lines.get(number - 1))
                .distinct()
                .toList();
    }

    /** A few lines that together have most of the claim's words, the one with the most first. Rare words count for more. */
    public List<Line> nearest(Claim claim, Predicate<Line> admissible) {
        Set<String> left = new HashSet<>(Words.terms(claim.statement()));
        Set<String> own = claim.terms();
        List<Line> chosen = new ArrayList<>();
        while (chosen.size() < LINES_FOR_A_CLAIM) {
            Map<Line, Double> gains = new HashMap<>();
            for (String term : left) {
                List<Line> having = byTerm.getOrDefault(term, List.of());
                double weight =
                        Math.log1p((double) lines.size() / Math.max(1, having.size())) * (own.contains(term) ? 1 : 0.4);
                having.forEach(line -> gains.merge(line, weight, Double::sum));
            }
            // A line in the same passage is preferred, and of two equal lines the shorter.
            gains.replaceAll((line, gain) ->
                    gain * (!chosen.isEmpty() && line.n() == chosen.get(0).n() ? 1.2 : 1)
                            - 0.002 * line.terms().size()
                            - 1e-9 * line.index());
            PriorityQueue<Line> best =
                    new PriorityQueue<>(Comparator.comparing(gains::get).reversed());
            best.addAll(gains.keySet());
            Optional<Line> next = Stream.generate(best::poll)
                    .takeWhile(Objects::nonNull)
                    .filter(admissible)
                    .findFirst();
            if (next.isEmpty()) {
                break;
            }
            chosen.add(next.get());
            left.removeAll(next.get().terms());
        }
        return chosen;
    }

    /** The lines of other passages that say nearly what the claim says, with another figure. */
    public List<Line> rivals(Claim claim, Collection<Line> support) {
        List<Figure> figures = claim.figures();
        Set<String> words = claim.withoutFigures().terms();
        return words.stream()
                .filter(any -> !figures.isEmpty())
                .flatMap(term -> byTerm.getOrDefault(term, List.of()).stream())
                .distinct()
                .filter(line -> support.stream().noneMatch(own -> own.n() == line.n()))
                .filter(line -> {
                    long shared = words.stream().filter(line.terms()::contains).count();
                    return shared >= 2
                            && shared
                                    >= 0.4 * Math.min(words.size(), line.terms().size());
                })
                .filter(line -> figures.stream()
                        .anyMatch(ours -> !ours.isAmong(line.figures())
                                && Figure.in(line.unit().plain()).stream()
                                        .anyMatch(theirs -> !theirs.isAmong(figures)
                                                && (ours.hasUnitOf(theirs)
                                                        || (ours.symbol().equals(theirs.symbol())
                                                                && words.contains(theirs.nextWord())
                                                                && line.terms().contains(ours.nextWord()))))))
                .sorted(Comparator.comparingInt(Line::index))
                .toList();
    }

    /** The passages with these numbers as an LLM reads them: each under its document's path and date, and each line after its id. */
    public String prompt(IntPredicate shown) {
        Map<String, StringBuilder> documents = new LinkedHashMap<>();
        lines.stream()
                .filter(line -> shown.test(line.n()))
                .collect(groupingBy(Line::n, TreeMap::new, toList()))
                .forEach((n, own) -> {
                    Passage passage = passages.get(n - 1);
                    Excerpt text = new Excerpt();
                    own.forEach(line -> text.add(
                            line.unit(),
                            "[" + line.id() + "]" + (line.unit().kind() == Unit.Kind.CODE ? "\n" : " ") + line.text(),
                            ""));
                    documents
                            .computeIfAbsent(
                                    "<document" + attribute("path", passage.source())
                                            + attribute("date", passage.date()) + ">",
                                    tag -> new StringBuilder(tag))
                            .append("\n<passage")
                            .append(attribute("title", passage.title()))
                            .append(attribute(
                                    "holds",
                                    passage.tableRows() == 0
                                            ? null
                                            : "only some of a table's " + passage.tableRows() + " rows"))
                            .append(">\n")
                            .append(Prompts.data(text.text()))
                            .append("\n</passage>");
                });
        return documents.values().stream()
                .map(document -> document + "\n</document>")
                .collect(joining("\n"));
    }

    private static String attribute(String name, @Nullable String value) {
        return value == null || value.isEmpty() ? "" : " " + name + "=" + Prompts.data(Json.write(value));
    }

    /** The lines that have every one of the terms. */
    public List<Line> withAllOf(Set<String> terms) {
        return terms.stream()
                .map(term -> byTerm.getOrDefault(term, List.of()))
                .min(Comparator.comparingInt(List::size))
                .orElse(lines)
                .stream()
                .filter(line -> line.terms().containsAll(terms))
                .toList();
    }
}
