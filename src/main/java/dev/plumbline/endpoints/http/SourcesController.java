package dev.plumbline.endpoints.http;

import dev.plumbline.access.Principal;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.connectors.SourceStates;
import dev.plumbline.documents.sources.Ownership;
import dev.plumbline.documents.sources.VisibilityRules;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** The sources' states, and syncing one on demand. */
@RestController
@RequestMapping("/api/v1/sources")
class SourcesController {
    private final SourceStates states;
    private final Ownership ownership;
    private final VisibilityRules rules;

    SourcesController(SourceStates states, Ownership ownership, VisibilityRules rules) {
        this.rules = rules;
        this.ownership = ownership;
        this.states = states;
    }

    @GetMapping
    Object list(HttpServletRequest request) {
        return Map.of(
                "sources",
                states.all().stream()
                        .filter(state -> isOwn(state.name(), request))
                        .toList());
    }

    @GetMapping("/{name}")
    SourceStates.State get(@PathVariable String name, HttpServletRequest request) {
        requireOwn(name, request);
        return states.get(name);
    }

    @PostMapping("/{name}/sync")
    ResponseEntity<SourceStates.State> sync(@PathVariable String name, HttpServletRequest request) {
        requireOwn(name, request);
        states.makeDue(name);
        return ResponseEntity.accepted()
                .location(URI.create("/api/v1/sources/" + name))
                .body(states.get(name));
    }

    /** A state names documents, so its owner must be able to read them. */
    private boolean isOwn(String name, HttpServletRequest request) {
        Principal who = Principals.of(request);
        return ownership.covers(who, name) && who.scope().admits(rules.ofSource(name));
    }

    private void requireOwn(String name, HttpServletRequest request) {
        if (!isOwn(name, request)) {
            throw new Problem(Problem.Kind.FORBIDDEN, "This source is not among those that you own.");
        }
    }
}
