package dev.plumbline.desk;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.answer.Transcript;
import dev.plumbline.audit.Feedback;
import dev.plumbline.audit.GapPlacer;
import dev.plumbline.audit.Gaps;
import dev.plumbline.audit.Labels;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Problem;
import dev.plumbline.desk.verified.VerifiedAnswer;
import dev.plumbline.desk.verified.Verifying;
import dev.plumbline.documents.DocumentPaths;
import dev.plumbline.documents.Owners;
import dev.plumbline.index.outdated.Outdated;
import dev.plumbline.privacy.Masker;
import dev.plumbline.records.AnswerLock;
import dev.plumbline.records.AnswerStore;
import dev.plumbline.text.Passage;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** What waits for an owner. It is worked out from the records each time, so it follows deletions and changes of ownership. */
@Component
public class Inbox {
    private static final int MOST_GAPS = 500;
    private static final int LONGEST_TEXT = 4000;
    private static final String UNSETTLED =
            "NOT EXISTS (SELECT 1 FROM outcomes WHERE outcomes.id = ledger.id AND settled_at >= %s)";

    /**
     * One thing to look at.
     *
     * @param id an answer's; for a suspended verified answer, its own
     * @param kind "suspended", "complaint", "withdrawn" or "gap"
     * @param sources those of its documents that the reader owns
     * @param count how often a gap was asked
     */
    public record Item(
            String id,
            String kind,
            Instant time,
            String question,
            String answer,
            @Nullable String comment,
            List<String> sources,
            int count) {}

    private record Waiting(String id, String kind, int count) {}

    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final AnswerStore answers;
    private final AnswerLock lock;
    private final Labels labels;
    private final Gaps gaps;
    private final GapPlacer placer;
    private final Verifying verifying;
    private final Outdated outdated;
    private final Outcomes outcomes;
    private final Owners owners;
    private final Masker masker;

    Inbox(
            JdbcClient jdbc,
            TransactionTemplate transaction,
            AnswerStore answers,
            AnswerLock lock,
            Labels labels,
            Gaps gaps,
            GapPlacer placer,
            Verifying verifying,
            Outdated outdated,
            Outcomes outcomes,
            Owners owners,
            Masker masker) {
        this.masker = masker;
        this.jdbc = jdbc;
        this.transaction = transaction;
        this.answers = answers;
        this.lock = lock;
        this.labels = labels;
        this.gaps = gaps;
        this.placer = placer;
        this.verifying = verifying;
        this.outdated = outdated;
        this.outcomes = outcomes;
        this.owners = owners;
    }

    /** Suspended answers first, then complaints and withdrawn answers, the latest first, and then the gaps that were asked most. */
    public List<Item> of(Principal who, int most) {
        Stream<Item> suspended = verifying.list(who).stream()
                .filter(each -> each.state() == VerifiedAnswer.State.SUSPENDED)
                .map(each -> new Item(
                        each.id(),
                        "suspended",
                        each.updatedAt(),
                        each.question(),
                        each.answer(),
                        null,
                        each.changedSources(),
                        1));
        Set<String> seen = new HashSet<>();
        return Stream.concat(
                        suspended,
                        waiting().stream()
                                .filter(each -> seen.add(each.id()))
                                .flatMap(each -> item(each, who).stream()))
                .limit(most)
                .toList();
    }

    private List<Waiting> waiting() {
        List<Waiting> all = new ArrayList<>();
        jdbc.sql("SELECT ledger.id FROM feedback CROSS JOIN ledger WHERE ledger.id = feedback.id AND NOT helpful AND "
                        + UNSETTLED.formatted("rated_at") + " ORDER BY rated_at DESC")
                .query(String.class)
                .list()
                .forEach(id -> all.add(new Waiting(id, "complaint", 1)));
        jdbc.sql("SELECT id FROM ledger WHERE withdrawn = 1 AND " + UNSETTLED.formatted("0")
                        + " ORDER BY created_at DESC")
                .query(String.class)
                .list()
                .forEach(id -> all.add(new Waiting(id, "withdrawn", 1)));
        placer.placeTheRest();
        for (Gaps.Gap gap : gaps.counted(Instant.EPOCH, MOST_GAPS)) {
            jdbc.sql(
                            "SELECT id FROM (SELECT id FROM ledger WHERE gap = ? ORDER BY created_at DESC LIMIT 1) ledger WHERE "
                                    + UNSETTLED.formatted("0"))
                    .param(gap.id())
                    .query(String.class)
                    .optional()
                    .ifPresent(id -> all.add(new Waiting(id, "gap", gap.count())));
        }
        return all;
    }

    private Optional<Item> item(Waiting waiting, Principal who) {
        return ownSources(waiting.id(), who)
                .flatMap(sources -> answers.transcript(waiting.id(), who.scope())
                        .map(shown -> new Item(
                                waiting.id(),
                                waiting.kind(),
                                shown.time(),
                                requireNonNullElse(shown.answer().question(), ""),
                                shown.answer().answer(),
                                labels.find(waiting.id()).map(Feedback::comment).orElse(null),
                                sources,
                                waiting.count())));
    }

    /** Empty unless the answer is this owner's to settle. One that involves no owner's document is the administrators'. */
    Optional<List<String>> ownSources(String answerId, Principal who) {
        return answers.transcript(answerId, Scope.EVERYTHING)
                .map(transcript -> involved(transcript)
                        .filter(path -> !path.isEmpty() && owners.owns(who, path))
                        .distinct()
                        .toList())
                .filter(sources -> !sources.isEmpty() || who.may(Access.ADMIN));
    }

    /** The documents that it cites; for a decline the nearest, and for another bot's answer those that it was checked against. */
    private static Stream<String> involved(Transcript transcript) {
        return transcript.observed() != null
                ? transcript.evidence().stream().map(Passage::source)
                : Stream.concat(
                                transcript.answer().citations().stream(),
                                transcript.answer().nearest().stream().limit(1))
                        .map(Answer.Citation::source);
    }

    public Outcomes.Settled settle(String answerId, Fields body, Principal who) {
        body.only("outcome", "note", "source", "verified", "expected");
        if (ownSources(answerId, who).isEmpty()) {
            throw new Problem(Problem.Kind.NOT_FOUND, "Your inbox has no answer with this id.");
        }
        String label = body.requiredText("outcome");
        Outcomes.Kind kind = Arrays.stream(Outcomes.Kind.values())
                .filter(each -> each.label().equals(label))
                .findFirst()
                .orElseThrow(() -> Problem.invalid("\"outcome\" must be verified, outdated, fixed or dismissed."));
        Outcomes.Settled outcome = new Outcomes.Settled(
                kind,
                Optional.ofNullable(StringUtils.stripToNull(body.text("note", LONGEST_TEXT)))
                        .map(masker::mask)
                        .orElse(null),
                who.caller().name(),
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                kind == Outcomes.Kind.VERIFIED
                        ? verifying.get(body.requiredText("verified"), who).id()
                        : null,
                StringUtils.stripToNull(body.text("expected", LONGEST_TEXT)));
        Optional<String> source = kind == Outcomes.Kind.OUTDATED
                ? Optional.of(DocumentPaths.of(body.requiredText("source")))
                : Optional.empty();
        source.ifPresent(path -> owners.require(who, path));
        transaction.executeWithoutResult(status -> {
            lock.hold(answerId);
            source.ifPresent(path -> outdated.markDocument(path, outcome.by()));
            outcomes.put(answerId, outcome);
            if (kind != Outcomes.Kind.DISMISSED) {
                gaps.dismissThatOf(answerId);
            }
        });
        return outcome;
    }
}
