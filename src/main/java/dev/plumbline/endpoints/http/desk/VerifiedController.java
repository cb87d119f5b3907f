package dev.plumbline.endpoints.http.desk;

import dev.plumbline.desk.verified.Verifying;
import dev.plumbline.endpoints.http.BodyFilter;
import dev.plumbline.endpoints.http.Principals;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.Map;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The verified answers. Another owner's looks like none at all. */
@RestController
@RequestMapping("/api/v1/verified")
class VerifiedController {
    private final Verifying verifying;

    VerifiedController(Verifying verifying) {
        this.verifying = verifying;
    }

    @GetMapping
    Map<String, Object> list(HttpServletRequest request) {
        return Map.of("verified", verifying.list(Principals.of(request)));
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Verifying.Entry add(HttpServletRequest request) throws IOException {
        return verifying.add(BodyFilter.json(request, BodyFilter.SMALL), Principals.of(request));
    }

    @GetMapping("/{id}")
    Verifying.Entry get(@PathVariable String id, HttpServletRequest request) {
        return verifying.get(id, Principals.of(request));
    }

    @PutMapping("/{id}")
    Verifying.Entry replace(@PathVariable String id, HttpServletRequest request) throws IOException {
        return verifying.replace(id, BodyFilter.json(request, BodyFilter.SMALL), Principals.of(request));
    }

    @DeleteMapping("/{id}")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable String id, HttpServletRequest request) {
        verifying.delete(id, Principals.of(request));
    }
}
