package dev.plumbline.endpoints.http.desk;

import dev.plumbline.access.Principal;
import dev.plumbline.base.Json;
import dev.plumbline.endpoints.http.BodyFilter;
import dev.plumbline.endpoints.http.Principals;
import dev.plumbline.findings.Findings;
import dev.plumbline.findings.Scan;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** What disagrees among the documents. */
@RestController
@RequestMapping("/api/v1/findings")
class FindingsController {
    private final Findings findings;
    private final Scan scan;

    FindingsController(Findings findings, Scan scan) {
        this.findings = findings;
        this.scan = scan;
    }

    /** The progress is read first, so that a list beside "done" is whole. */
    @GetMapping
    Map<String, Object> list(HttpServletRequest request) {
        Principal who = Principals.of(request);
        return Json.object("scan", scan.progress(who.scope()), "findings", findings.of(who));
    }

    @PostMapping("/scan")
    @ResponseStatus(HttpStatus.ACCEPTED)
    Scan.Progress scan(HttpServletRequest request) {
        scan.request();
        return scan.progress(Principals.of(request).scope());
    }

    @PostMapping("/{id}/settle")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void settle(@PathVariable String id, HttpServletRequest request) throws IOException {
        findings.settle(id, BodyFilter.json(request, 64 << 10).only("holds").text("holds"), Principals.of(request));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void dismiss(@PathVariable String id, HttpServletRequest request) {
        findings.dismiss(id, Principals.of(request));
    }
}
