package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.thymeleaf.TemplateEngine;
import org.thymeleaf.templateresolver.ClassLoaderTemplateResolver;

/** Gives each view of the app an address of its own, and shows a browser a page where a program would get a problem. */
@RestController
public class Pages {
    private static final TemplateEngine TEMPLATES = templates();

    @GetMapping({"/", "/check", "/audit", "/documents", "/inbox"})
    ResponseEntity<org.springframework.core.io.Resource> app() {
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.TEXT_HTML, UTF_8))
                .body(new ClassPathResource("pages/app.html"));
    }

    public static boolean isWanted(HttpServletRequest request) {
        return request.getMethod().equals("GET")
                && requireNonNullElse(request.getHeader(HttpHeaders.ACCEPT), "").startsWith(MediaType.TEXT_HTML_VALUE);
    }

    /** The model has the {@code title} and {@code text}, and says whether to offer {@code keys}, {@code signOn} or the way {@code home}. */
    public static void sendNotice(int status, Map<String, Object> model, HttpServletResponse response)
            throws IOException {
        response.setStatus(status);
        response.setContentType("text/html;charset=UTF-8");
        response.getOutputStream()
                .write(TEMPLATES
                        .process("pages/notice.html", new org.thymeleaf.context.Context(Locale.ENGLISH, model))
                        .getBytes(UTF_8));
    }

    private static TemplateEngine templates() {
        ClassLoaderTemplateResolver resolver = new ClassLoaderTemplateResolver();
        resolver.setCharacterEncoding("UTF-8");
        TemplateEngine engine = new TemplateEngine();
        engine.setTemplateResolver(resolver);
        return engine;
    }
}
