package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.plumbline.base.Fields;
import dev.plumbline.base.Problem;
import dev.plumbline.text.Texts;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.Enumeration;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.camel.Exchange;
import org.apache.camel.component.platform.http.springboot.PlatformHttpMessage;
import org.apache.commons.lang3.ArrayUtils;
import org.springframework.core.annotation.Order;
import org.springframework.http.HttpHeaders;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.web.filter.OncePerRequestFilter;

/**
 * Reads the body of a call to a Camel route, up to a limit, before anything else can. Left alone, the servlet container
 * would parse curl's default content type as a form, and Camel would read a body of any size.
 */
@Component
@Order(1) // once the caller is let in
public class BodyFilter extends OncePerRequestFilter {
    private static final String REQUEST = "httpRequest";

    private static final String ATTRIBUTE = BodyFilter.class.getName();
    private static final String CLAIM = ATTRIBUTE + ".claim";

    /** A body up to this size needs no claim on memory. */
    public static final int SMALL = 128 << 10;

    private static final Map<String, Integer> LIMITS = Map.of(
            "/api/v1/ask",
            64 << 10,
            "/api/v1/search",
            64 << 10,
            "/api/v1/check",
            16 << 20,
            "/api/v1/observations",
            16 << 20,
            "/v1/traces",
            16 << 20);

    /** A request's body, with its declared media type in lower case. */
    @SuppressWarnings("ArrayRecordComponent")
    record Body(byte[] bytes, String mediaType, Charset charset) {
        String text() {
            return Texts.ofRequest(bytes, charset);
        }
    }

    static Body of(Exchange exchange) {
        return (Body) request(exchange).getAttribute(ATTRIBUTE);
    }

    /** It is kept from the first call on, since later steps replace the message. */
    static HttpServletRequest request(Exchange exchange) {
        if (exchange.getVariable(REQUEST) == null) {
            exchange.setVariable(
                    REQUEST, exchange.getMessage(PlatformHttpMessage.class).getRequest());
        }
        return exchange.getVariable(REQUEST, HttpServletRequest.class);
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Integer limit = LIMITS.get(request.getServletPath());
        if (limit == null || !request.getMethod().equals("POST")) {
            chain.doFilter(request, response);
            return;
        }
        try {
            request.setAttribute(ATTRIBUTE, read(request, limit));
        } catch (Problem problem) {
            Problems.send(problem, request, response);
            return;
        }
        chain.doFilter(
                new HttpServletRequestWrapper(request) {
                    @Override
                    public String getContentType() {
                        return MediaType.TEXT_PLAIN_VALUE;
                    }

                    @Override
                    public BufferedReader getReader() {
                        return new BufferedReader(java.io.Reader.nullReader());
                    }

                    @Override
                    public Enumeration<String> getHeaderNames() {
                        return Collections.emptyEnumeration();
                    }
                },
                response);
    }

    /** The JSON object that a controller is sent. */
    public static Fields json(HttpServletRequest request, int limit) throws IOException {
        return Fields.parse(read(request, limit).text());
    }

    /** The claim is told the most that a large body may hold, before it is read, and may refuse it by throwing. */
    public static void beforeLargeBody(HttpServletRequest request, LongConsumer claim) {
        request.setAttribute(CLAIM, claim);
    }

    static byte[] readUpTo(HttpServletRequest request, int limit, String refusal) throws IOException {
        if (!"gzip".equalsIgnoreCase(request.getHeader(HttpHeaders.CONTENT_ENCODING))) {
            return readUpTo(request, request.getInputStream(), request.getContentLengthLong(), limit, refusal);
        }
        try (InputStream unpacked = new GZIPInputStream(request.getInputStream())) {
            return readUpTo(request, unpacked, -1, limit, refusal);
        } catch (ZipException | EOFException damaged) {
            throw Problem.invalid("The body is cut short, or is not the gzip that Content-Encoding declares.");
        }
    }

    /** The declared length is -1 where it is not known. */
    private static byte[] readUpTo(HttpServletRequest request, InputStream in, long declared, int limit, String refusal)
            throws IOException {
        byte[] bytes = declared > limit ? new byte[0] : in.readNBytes(Math.min(SMALL, limit) + 1);
        if (bytes.length > SMALL) {
            if (request.getAttribute(CLAIM) instanceof LongConsumer claim) {
                claim.accept(declared < 0 ? limit : declared);
            }
            bytes = ArrayUtils.addAll(bytes, in.readNBytes(limit + 1 - bytes.length));
        }
        if (declared > limit || bytes.length > limit) {
            throw new Problem(Problem.Kind.TOO_LARGE, refusal);
        }
        return bytes;
    }

    private static Body read(HttpServletRequest request, int limit) throws IOException {
        byte[] bytes = readUpTo(
                request,
                limit,
                "The request is too large: the limit for " + request.getServletPath() + " is " + (limit >> 10)
                        + " KB. Send less.");
        MediaType type;
        try {
            type = MediaType.parseMediaType(requireNonNullElse(request.getContentType(), MediaType.TEXT_PLAIN_VALUE));
        } catch (InvalidMediaTypeException e) {
            throw Problem.invalid("The Content-Type or its charset is unknown. Send application/json, in UTF-8.");
        }
        if (type.getType().equals("multipart")) {
            throw Problem.invalid(
                    "A multipart form is not accepted here. Send the JSON or the file itself as the body (curl --data-binary @FILE).");
        }
        return new Body(bytes, type.getType() + "/" + type.getSubtype(), requireNonNullElse(type.getCharset(), UTF_8));
    }
}
