package dev.plumbline.endpoints.http.guard;

import dev.plumbline.access.Access;
import dev.plumbline.access.Principal;
import dev.plumbline.answer.Answerer;
import dev.plumbline.base.Json;
import dev.plumbline.documents.sources.Ownership;
import dev.plumbline.endpoints.http.BodyFilter;
import dev.plumbline.endpoints.http.Principals;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Signing in with a key, signing out, and telling the pages who is there. */
@RestController
@RequestMapping("/session")
class SessionController {
    private final Callers callers;
    private final Ownership ownership;

    private final Answerer answerer;

    SessionController(Callers callers, Ownership ownership, Answerer answerer) {
        this.answerer = answerer;
        this.ownership = ownership;
        this.callers = callers;
    }

    @GetMapping
    Map<String, Object> who(HttpServletRequest request) {
        Optional<Principal> known = Optional.ofNullable((Principal) request.getAttribute(Principals.ATTRIBUTE));
        return Json.object(
                "name",
                known.map(principal -> principal.caller().name()).orElse(""),
                "owner",
                known.filter(ownership::ownsAny).map(principal -> true).orElse(null),
                "quotesOnly",
                known.filter(principal -> principal.may(Access.ADMIN) && !answerer.isLlm())
                        .map(principal -> true)
                        .orElse(null),
                "roles",
                Arrays.stream(Access.values())
                        .filter(role ->
                                known.filter(principal -> principal.may(role)).isPresent())
                        .map(role -> role.name().toLowerCase(Locale.ROOT))
                        .toList());
    }

    @PostMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void signIn(HttpServletRequest request) throws IOException {
        callers.signInWithKey(BodyFilter.json(request, 1 << 10).requiredText("key"), request);
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void signOut(HttpServletRequest request) {
        callers.signOut(request);
    }
}
