package dev.plumbline.endpoints.http;

import dev.plumbline.base.Fields;
import dev.plumbline.base.Json;
import dev.plumbline.base.Problem;
import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads a request's query parameters. A blank text or time counts as none. */
public final class Parameters {
    private Parameters() {}

    public static @Nullable String given(HttpServletRequest request, String name) {
        String value = request.getParameter(name);
        return value == null || value.isBlank() ? null : value.replace('\0', ' ');
    }

    public static @Nullable Instant time(HttpServletRequest request, String name) {
        return new Fields(Json.MAPPER.createObjectNode().put(name, given(request, name))).time(name);
    }

    public static int number(String name, String text, int most) {
        if (!text.matches("[1-9]\\d{0,5}") || Integer.parseInt(text) > most) {
            throw Problem.invalid("\"" + name + "\" must be a whole number from 1 to " + most + ".");
        }
        return Integer.parseInt(text);
    }
}
