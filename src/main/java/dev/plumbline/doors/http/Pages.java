package dev.plumbline.doors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.springframework.core.io.ClassPathResource;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Gives each view of the app an address of its own. */
@RestController
class Pages {
    @GetMapping({"/", "/check", "/audit", "/documents"})
    ResponseEntity<org.springframework.core.io.Resource> app() {
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .body(new ClassPathResource("pages/app.html"));
    }
}
