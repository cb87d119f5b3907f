package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import dev.plumbline.documents.Catalog;
import dev.plumbline.text.Texts;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.regex.Pattern;
import org.springframework.http.ContentDisposition;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** The documents themselves, for following a citation. None is ever served as a page that could run. */
@RestController
class FilesController {
    private static final Pattern TEXT =
            Pattern.compile("(?i).*\\.(?:md|markdown|mdx|txt|text|rst|csv|tsv|x?html?|json|log|adoc|ya?ml|xml|eml)");

    private final Catalog catalog;

    FilesController(Catalog catalog) {
        this.catalog = catalog;
    }

    @GetMapping("/api/v1/files/{*path}")
    void file(@PathVariable String path, HttpServletRequest request, HttpServletResponse response) throws IOException {
        byte[] bytes;
        try {
            bytes = catalog.content(
                    path.replaceFirst("^/", ""), Principals.of(request).scope());
        } catch (Problem problem) {
            if (problem.kind() != Problem.Kind.NOT_FOUND || !Pages.isWanted(request)) {
                throw problem;
            }
            Pages.sendNotice(
                    404,
                    Json.object(
                            "title",
                            "This document cannot be opened",
                            "text",
                            "It has been deleted, is being replaced, or is not open to you.",
                            "home",
                            true),
                    response);
            return;
        }
        boolean pdf = new String(bytes, 0, Math.min(5, bytes.length), UTF_8).equals("%PDF-");
        boolean text = !pdf && TEXT.matcher(path).matches();
        response.setContentType(
                pdf
                        ? MediaType.APPLICATION_PDF_VALUE
                        : text ? "text/plain;charset=UTF-8" : MediaType.APPLICATION_OCTET_STREAM_VALUE);
        response.setHeader(
                HttpHeaders.CONTENT_DISPOSITION,
                (pdf || text ? ContentDisposition.inline() : ContentDisposition.attachment())
                        .filename(path.replaceFirst(".*/", ""), UTF_8)
                        .build()
                        .toString());
        if (pdf) { // the pages' policy would block the browser's own viewer
            response.setHeader("Content-Security-Policy", "frame-ancestors 'none'");
        }
        response.getOutputStream().write(text ? Texts.ofFile(bytes).getBytes(UTF_8) : bytes);
    }
}
