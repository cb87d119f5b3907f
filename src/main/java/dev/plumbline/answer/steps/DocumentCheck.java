package dev.plumbline.answer.steps;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.plumbline.access.Principal;
import dev.plumbline.access.Scope;
import dev.plumbline.answer.Answer;
import dev.plumbline.base.Problem;
import dev.plumbline.check.Check;
import dev.plumbline.check.CheckBatch;
import dev.plumbline.check.CheckLimits;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimChecker;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Evidence;
import dev.plumbline.check.Quote;
import dev.plumbline.index.Hit;
import dev.plumbline.index.IndexState;
import dev.plumbline.index.Originals;
import dev.plumbline.index.Retriever;
import dev.plumbline.models.Priority;
import dev.plumbline.tabular.Row;
import dev.plumbline.text.Passage;
import dev.plumbline.text.Question;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** Checks someone else's answer against the documents: each claim is searched for, and then all are checked as usual. */
@Component("documentCheck")
public class DocumentCheck {
    private static final int MOST_CLAIMS = 30;
    private static final int PASSAGES_A_CLAIM = 3;

    /** Any passages that the check comes with are used too, and keep their numbers. */
    public record Request(CheckRequest check, Scope scope) {}

    /** Many answers. One whose cell of contexts is empty is checked against the documents that the caller may read. */
    public record Batch(List<Row> rows, Principal caller) {}

    /** A Check, with the passages that its evidence names. */
    public record Result(@JsonUnwrapped Check check, List<Answer.Citation> citations) {}

    private final ClaimChecker checker;
    private final CheckLimits limits;
    private final CheckBatch batch;
    private final Retriever retriever;
    private final IndexState index;
    private final Originals originals;

    DocumentCheck(
            ClaimChecker checker,
            CheckLimits limits,
            Retriever retriever,
            IndexState index,
            Originals originals,
            CheckBatch batch) {
        this.batch = batch;

        this.checker = checker;
        this.limits = limits;
        this.retriever = retriever;
        this.index = index;
        this.originals = originals;
    }

    public CheckRequest findPassages(Request request) {
        return withPassages(limits.admit(request.check()), request.scope(), Priority.CHECK);
    }

    public CheckBatch.Checked checkAll(Batch given) {
        return batch.checkAll(
                limits.admitBatch(given.rows()),
                row -> withPassages(row, given.caller().scope(), Priority.JUDGE),
                given.caller());
    }

    public CheckRequest withPassages(CheckRequest given, Scope scope, Priority priority) {
        index.requireReady();
        List<Claim> claims = Draft.of(given.answer(), new Evidence(List.of())).claims();
        if (claims.size() > MOST_CLAIMS) {
            throw new Problem(
                    Problem.Kind.TOO_LARGE,
                    "The answer has " + claims.size() + " claims, and at most " + MOST_CLAIMS
                            + " are looked up in the documents at once. Split it.");
        }
        Stream<Passage> found = Stream.concat(
                        Stream.ofNullable(given.question()), claims.stream().map(Claim::statement))
                .distinct()
                .flatMap(
                        query -> retriever
                                .search(
                                        StringUtils.truncate(query, Question.LONGEST),
                                        scope,
                                        PASSAGES_A_CLAIM,
                                        priority)
                                .stream())
                .map(Hit::passage)
                .distinct();
        return new CheckRequest(
                given.answer(), Stream.concat(given.passages().stream(), found).toList(), given.question());
    }

    public Result check(CheckRequest request) {
        Check check = checker.checkNow(request);
        Set<Integer> named = check.claims().stream()
                .flatMap(claim -> claim.evidence().stream())
                .map(Quote::n)
                .collect(toSet());
        return new Result(
                check,
                Answer.Citation.numbering(request.passages(), originals).stream()
                        .filter(each -> named.contains(each.n()))
                        .toList());
    }
}
