package dev.plumbline.endpoints.http.desk;

import dev.plumbline.access.Principal;
import dev.plumbline.base.Problem;
import dev.plumbline.desk.Inbox;
import dev.plumbline.desk.Outcomes;
import dev.plumbline.desk.RegressionSet;
import dev.plumbline.documents.DocumentPaths;
import dev.plumbline.documents.Owners;
import dev.plumbline.endpoints.http.AuditController;
import dev.plumbline.endpoints.http.BodyFilter;
import dev.plumbline.endpoints.http.Parameters;
import dev.plumbline.endpoints.http.Principals;
import dev.plumbline.index.outdated.Outdated;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** An owner's inbox, the marks on what is outdated, and the regression set. */
@RestController
class InboxController {
    private final Inbox inbox;
    private final RegressionSet regressions;
    private final Outdated outdated;
    private final Owners owners;

    InboxController(Inbox inbox, RegressionSet regressions, Outdated outdated, Owners owners) {
        this.inbox = inbox;
        this.regressions = regressions;
        this.outdated = outdated;
        this.owners = owners;
    }

    @GetMapping("/api/v1/inbox")
    Map<String, Object> list(@RequestParam(defaultValue = "50") String limit, HttpServletRequest request) {
        return Map.of("items", inbox.of(Principals.of(request), Parameters.number("limit", limit, 500)));
    }

    @PostMapping("/api/v1/inbox/{id}")
    Outcomes.Settled settle(@PathVariable String id, HttpServletRequest request) throws IOException {
        return inbox.settle(id, BodyFilter.json(request, 64 << 10), Principals.of(request));
    }

    @GetMapping("/api/v1/regressions.jsonl")
    void regressions(HttpServletRequest request, HttpServletResponse response) throws IOException {
        AuditController.download(regressions.rows(Principals.of(request)), "application/x-ndjson", response);
    }

    @GetMapping("/api/v1/outdated")
    Map<String, Object> marks(HttpServletRequest request) {
        return Map.of(
                "outdated",
                ownMarks(request)
                        .sorted(Comparator.comparing(Outdated.Mark::time).reversed())
                        .toList());
    }

    @PostMapping("/api/v1/outdated")
    @ResponseStatus(HttpStatus.CREATED)
    Map<String, Object> mark(HttpServletRequest request) throws IOException {
        Principal who = Principals.of(request);
        String path = DocumentPaths.of(
                BodyFilter.json(request, 64 << 10).only("source").requiredText("source"));
        owners.require(who, path);
        return Map.of("id", outdated.markDocument(path, who.caller().name()));
    }

    @DeleteMapping("/api/v1/outdated/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void takeBack(@PathVariable String id, HttpServletRequest request) {
        if (ownMarks(request).noneMatch(mark -> mark.id().equals(id))) {
            throw new Problem(Problem.Kind.NOT_FOUND, "None of your documents has a mark with this id.");
        }
        outdated.takeBack(id);
    }

    private Stream<Outdated.Mark> ownMarks(HttpServletRequest request) {
        return outdated.current().bySource().entrySet().stream()
                .filter(each -> owners.owns(Principals.of(request), each.getKey()))
                .flatMap(each -> each.getValue().stream());
    }
}
