package dev.plumbline.endpoints.http;

import dev.plumbline.documents.connectors.SourceStates;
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

    SourcesController(SourceStates states) {
        this.states = states;
    }

    @GetMapping
    Object list() {
        return Map.of("sources", states.all());
    }

    @GetMapping("/{name}")
    SourceStates.State get(@PathVariable String name) {
        return states.get(name);
    }

    @PostMapping("/{name}/sync")
    ResponseEntity<SourceStates.State> sync(@PathVariable String name) {
        states.makeDue(name);
        return ResponseEntity.accepted()
                .location(URI.create("/api/v1/sources/" + name))
                .body(states.get(name));
    }
}
