package dev.plumbline.findings;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.base.Hashes;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.DocumentRecord;
import dev.plumbline.documents.DocumentStore;
import dev.plumbline.documents.Owners;
import dev.plumbline.index.ChunkStore;
import dev.plumbline.index.outdated.Outdated;
import dev.plumbline.records.Citations;
import dev.plumbline.text.Edition;
import dev.plumbline.text.Passage;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** The findings as a reviewer or an owner sees them, and settling them. One is listed only while its statements still answer. */
@Component
public class Findings {
    private static final String STALE = "stale";
    private static final Duration COUNTED = Duration.ofDays(90);

    /**
     * One document's part in a finding.
     *
     * @param date a day or a year, where one is known
     * @param cited by how many answers of the last 90 days
     * @param own true if the reader owns the document
     */
    public record Side(
            String source,
            String title,
            String quote,
            @Nullable String date,
            int cited,
            boolean own) {}

    /** The kind is "conflict", "duplicate" or "stale". A stale document is one side alone. */
    public record Finding(String id, String kind, List<Side> sides) {}

    private final FindingStore store;
    private final DocumentStore documents;
    private final ChunkStore chunks;
    private final Citations citations;
    private final Owners owners;
    private final Outdated outdated;
    private final FindingSettings settings;

    Findings(
            FindingStore store,
            DocumentStore documents,
            ChunkStore chunks,
            Citations citations,
            Owners owners,
            Outdated outdated,
            FindingSettings settings) {
        this.store = store;
        this.documents = documents;
        this.chunks = chunks;
        this.citations = citations;
        this.owners = owners;
        this.outdated = outdated;
        this.settings = settings;
    }

    /** By kind, and then the most cited first. An owner who is no reviewer gets those with a side of their own. */
    public List<Finding> of(Principal who) {
        Set<String> dismissed = store.dismissed();
        return withIds(id -> !dismissed.contains(id), who)
                .sorted(Comparator.comparing(Finding::kind)
                        .thenComparingInt(each ->
                                -each.sides().stream().mapToInt(Side::cited).sum()))
                .toList();
    }

    /** It reads the statements of their documents alone. */
    private Stream<Finding> withIds(Predicate<String> isWanted, Principal who) {
        Map<String, DocumentRecord> readable = documents.all().stream()
                .filter(each -> who.scope().admits(each.visibility()))
                .collect(toMap(DocumentRecord::path, Function.identity()));
        Map<String, Integer> cited = citations.since(Instant.now().minus(COUNTED));
        LoadingCache<String, List<Statement>> standing = Caffeine.newBuilder()
                .maximumSize(100)
                .build(path -> chunks.inForce(path).stream()
                        .flatMap(passage -> Statement.in(passage).stream())
                        .toList());
        Function<Statement, Side> side = each -> new Side(
                each.source(),
                each.title(),
                each.quote(),
                dateOf(requireNonNull(readable.get(each.source()))),
                cited.getOrDefault(each.source(), 0),
                owners.owns(who, each.source()));
        Stream<Finding> found = store.all().stream()
                .filter(each -> isWanted.test(each.id()))
                .map(each -> new Finding(
                        each.id(),
                        each.kind(),
                        each.pair().sides().stream()
                                .filter(statement -> readable.containsKey(statement.source()))
                                .flatMap(statement ->
                                        shown(each.kind(), statement, standing.get(statement.source())).stream())
                                .map(side)
                                .toList()))
                .filter(each -> each.sides().size() == 2);
        Stream<Finding> stale = cited.keySet().stream()
                .sorted()
                .map(readable::get)
                .filter(each -> each != null && isOld(each) && isWanted.test(staleId(each)))
                .flatMap(each -> standing.get(each.path()).stream()
                        .limit(1)
                        .map(first -> new Finding(staleId(each), STALE, List.of(side.apply(first)))));
        return Stream.concat(found, stale)
                .filter(each -> who.may(Access.REVIEW) || each.sides().stream().anyMatch(Side::own));
    }

    private static String staleId(DocumentRecord document) {
        return Hashes.ofParts(STALE, document.path(), document.contentHash()).substring(0, 24);
    }

    /** The statement, if it still answers. Any other can stand for a near copy. */
    private static Optional<Statement> shown(String kind, Statement found, List<Statement> standing) {
        return standing.stream()
                .filter(now -> now.quote().equals(found.quote()) && now.title().equals(found.title()))
                .findFirst()
                .or(() -> standing.stream().findFirst().filter(any -> kind.equals(FindingStore.DUPLICATE)));
    }

    /** Its own date, or else a year in its name or its title. */
    private static @Nullable String dateOf(DocumentRecord document) {
        int year = Edition.yearIn(Passage.nameOf(document.path()) + " " + requireNonNullElse(document.title(), ""));
        return document.date() != null ? document.date() : year == 0 ? null : String.valueOf(year);
    }

    private boolean isOld(DocumentRecord document) {
        String date = dateOf(document);
        return date != null
                && (date.contains("-") ? date : date + "-12-31")
                                .compareTo(LocalDate.now(ZoneOffset.UTC)
                                        .minusDays(settings.staleAfter().toDays())
                                        .toString())
                        < 0;
    }

    /** Marks as outdated what does not hold: the other statement of a conflict, the other copy, or the stale document. That must be the caller's own. */
    public void settle(String id, @Nullable String holds, Principal who) {
        Finding finding = find(id, who);
        List<Side> others = finding.sides().stream()
                .filter(side -> !side.source().equals(holds))
                .toList();
        if (others.size() != 1) {
            throw Problem.invalid(
                    finding.kind().equals(STALE)
                            ? "Leave out \"holds\" to mark this document as outdated, or dismiss the finding."
                            : "\"holds\" must be the source of one side: "
                                    + finding.sides().stream().map(Side::source).collect(joining(" or ")) + ".");
        }
        Side loser = others.get(0);
        owners.require(who, loser.source());
        if (finding.kind().equals(FindingStore.CONFLICT)) {
            outdated.mark(
                    loser.source(), loser.title(), loser.quote(), who.caller().name());
        } else {
            outdated.markDocument(loser.source(), who.caller().name());
        }
    }

    /** For a finding that is none. A conflict stays away until its statements change, a stale document until it does, and a near copy for good. */
    public void dismiss(String id, Principal who) {
        if (find(id, who).sides().stream().noneMatch(Side::own)) {
            throw new Problem(Problem.Kind.FORBIDDEN, "Only an owner of one of its documents dismisses a finding.");
        }
        store.dismiss(id);
    }

    private Finding find(String id, Principal who) {
        return withIds(each -> each.equals(id) && !store.dismissed().contains(id), who)
                .findFirst()
                .orElseThrow(() -> new Problem(Problem.Kind.NOT_FOUND, "There is no open finding with this id."));
    }
}
