package dev.plumbline.desk.verified;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.access.Visibility;
import dev.plumbline.answer.AskRequest;
import dev.plumbline.base.Fields;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.DocumentPaths;
import dev.plumbline.documents.DocumentRecord;
import dev.plumbline.documents.DocumentStore;
import dev.plumbline.documents.Owners;
import dev.plumbline.index.Originals;
import dev.plumbline.privacy.AccessLog;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Words;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What owners may do with verified answers. One is theirs if it cites a document of theirs, and they may read all of it. */
@Component
public class Verifying {
    private static final int MOST = 10_000;
    private static final int MOST_SOURCES = 20;
    private static final int LONGEST_ANSWER = 20_000;

    /** A verified answer as its owners see it. */
    public record Entry(
            String id,
            String question,
            String answer,
            List<String> sources,
            List<String> groups,
            @Nullable String until,
            String by,
            Instant updatedAt,
            VerifiedAnswer.State state,
            List<String> changedSources) {}

    private final VerifiedAnswers store;
    private final Owners owners;
    private final DocumentStore documents;
    private final CitedPassages passages;
    private final Originals originals;
    private final AccessLog log;

    Verifying(
            VerifiedAnswers store,
            Owners owners,
            DocumentStore documents,
            CitedPassages passages,
            Originals originals,
            AccessLog log) {
        this.log = log;
        this.store = store;
        this.owners = owners;
        this.documents = documents;
        this.passages = passages;
        this.originals = originals;
    }

    public List<Entry> list(Principal who) {
        return store.all().stream()
                .filter(each -> isOwn(each, who))
                .map(this::entry)
                .toList();
    }

    public Entry get(String id, Principal who) {
        return store.find(id)
                .filter(each -> isOwn(each, who))
                .map(this::entry)
                .orElseThrow(() -> new Problem(Problem.Kind.NOT_FOUND, "You have no verified answer with this id."));
    }

    public Entry add(Fields body, Principal who) {
        if (store.all().size() >= MOST) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE,
                    "There are " + MOST + " verified answers, which is the limit. Delete some.");
        }
        return save(UUID.randomUUID().toString(), body, who);
    }

    /** It holds for its sources as they are now, so this also ends a suspension. */
    public Entry replace(String id, Fields body, Principal who) {
        return save(get(id, who).id(), body, who);
    }

    public void delete(String id, Principal who) {
        store.delete(get(id, who).id());
        log.add(AccessLog.Kind.DELETION, id, "verified answer");
    }

    private Entry save(String id, Fields body, Principal who) {
        // What a GET adds may be sent back.
        body.only(
                "question", "answer", "sources", "groups", "until", "id", "by", "updatedAt", "state", "changedSources");
        String question = AskRequest.requireQuestion(
                "question", body.requiredText("question").strip());
        String answer =
                requireNonNullElse(body.text("answer", LONGEST_ANSWER), "").strip();
        if (Words.isBlank(answer)) {
            throw Problem.invalid("\"answer\" is missing or empty. Send its text.");
        }
        List<String> paths = body.texts("sources").stream().distinct().toList();
        if (paths.size() > MOST_SOURCES) {
            throw Problem.invalid("\"sources\" takes at most " + MOST_SOURCES + " documents.");
        }
        String until = body.text("until");
        Optional.ofNullable(until).ifPresent(VerifiedAnswer::endOf);
        VerifiedAnswer verified = new VerifiedAnswer(
                id,
                question,
                answer,
                paths.stream()
                        .map(path -> cite(path, question + " " + answer, who))
                        .toList(),
                Visibility.requireGroups(body.texts("groups")),
                until,
                who.caller().name(),
                Instant.now().truncatedTo(ChronoUnit.MILLIS));
        if (!isOwn(verified, who)) {
            throw new Problem(
                    Problem.Kind.FORBIDDEN,
                    "Name a document that you own in \"sources\", and, if it has \"groups\", one that you are in.");
        }
        store.find(id)
                .filter(old -> !old.groups().equals(verified.groups()))
                .ifPresent(old -> log.add(
                        AccessLog.Kind.RIGHTS,
                        id,
                        "verified answer, from " + old.groups() + " to " + verified.groups()));
        store.put(verified);
        return entry(verified);
    }

    private VerifiedAnswer.Cited cite(String name, String text, Principal who) {
        DocumentRecord document = documents
                .find(DocumentPaths.of(name))
                .filter(each -> who.scope().admits(each.visibility()))
                .orElseThrow(
                        () -> Problem.invalid("\"sources\" names \"" + name + "\", but there is no such document."));
        if (originals.isOutdated(document.path())) {
            throw new Problem(
                    Problem.Kind.CONFLICT,
                    "A newer version of \"" + name + "\" is being indexed. Try again when that is done.");
        }
        Passage nearest = passages.nearest(document.path(), text)
                .orElseThrow(() -> Problem.invalid(
                        "\"sources\" names \"" + name + "\", which is marked as outdated or could not be read."));
        return new VerifiedAnswer.Cited(nearest, document.contentHash());
    }

    private boolean isOwn(VerifiedAnswer verified, Principal who) {
        return who.may(Access.ADMIN)
                || (verified.paths().stream().anyMatch(path -> owners.owns(who, path))
                        && store.isWithin(verified, who.scope()));
    }

    private Entry entry(VerifiedAnswer each) {
        List<String> changed = store.changedSources(each);
        return new Entry(
                each.id(),
                each.question(),
                each.answer(),
                each.paths(),
                each.groups(),
                each.until(),
                each.by(),
                each.updatedAt(),
                each.state(changed),
                changed);
    }
}
