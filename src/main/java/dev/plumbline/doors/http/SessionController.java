package dev.plumbline.doors.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.access.Keys;
import dev.plumbline.access.Principal;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Map;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseCookie;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Signing in keeps the key in a cookie that scripts cannot read and other sites cannot send. Any instance can then check it. */
@RestController
@RequestMapping("/session")
class SessionController {
    private final Keys keys;

    SessionController(Keys keys) {
        this.keys = keys;
    }

    @GetMapping
    Map<String, Object> who(HttpServletRequest request) {
        return Json.object(
                "name", Principals.identify(keys, request).map(Principal::name).orElse(""));
    }

    @PostMapping
    ResponseEntity<Void> signIn(HttpServletRequest request) throws IOException {
        String secret = BodyFilter.json(request, 1 << 10).requiredText("key");
        if (keys.bySecret(secret).isEmpty()) {
            throw new Problem(Problem.Kind.UNAUTHORIZED, "That is not one of this server's keys.");
        }
        return withCookie(
                ResponseCookie.from(Principals.COOKIE, HexFormat.of().formatHex(secret.getBytes(UTF_8))), request);
    }

    @DeleteMapping
    ResponseEntity<Void> signOut(HttpServletRequest request) {
        return withCookie(ResponseCookie.from(Principals.COOKIE, "").maxAge(0), request);
    }

    private static ResponseEntity<Void> withCookie(
            ResponseCookie.ResponseCookieBuilder cookie, HttpServletRequest request) {
        boolean https = requireNonNullElse(request.getHeader(HttpHeaders.ORIGIN), "")
                .startsWith("https:"); // also behind a proxy
        return ResponseEntity.noContent()
                .header(
                        HttpHeaders.SET_COOKIE,
                        cookie.httpOnly(true)
                                .sameSite("Strict")
                                .secure(https)
                                .path("/")
                                .build()
                                .toString())
                .build();
    }
}
