package dev.plumbline.endpoints.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.plumbline.access.Principal;
import dev.plumbline.answer.steps.DocumentCheck;
import dev.plumbline.base.Fields;
import dev.plumbline.check.CheckLimits;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.tabular.Tables;
import dev.plumbline.text.Tags;
import dev.plumbline.text.Texts;
import java.util.List;
import org.apache.camel.Exchange;
import org.springframework.stereotype.Component;

/** Reads what was sent to be checked, into a body for {@code direct:check-any}. */
@Component("checkEndpoint")
public class CheckEndpoint {
    public Object read(Exchange exchange) {
        BodyFilter.Body body = BodyFilter.of(exchange);
        return read(body, Principals.of(BodyFilter.request(exchange)));
    }

    /** For a body that did not come over HTTP. */
    public static Object parse(String text, Principal caller) {
        return read(new BodyFilter.Body(text.getBytes(UTF_8), "", UTF_8), caller);
    }

    private static Object read(BodyFilter.Body body, Principal caller) {
        return isOneObject(body.bytes(), body.mediaType())
                ? one(Fields.parse(body.text()), caller)
                : new DocumentCheck.Batch(
                        Tables.read(body.bytes(), CheckRequest.COLUMNS, CheckLimits.MOST_ROWS + 1), caller);
    }

    public static Object one(Fields body, Principal caller) {
        if (!Boolean.TRUE.equals(body.flag("useDocuments"))) {
            return CheckRequest.of(body);
        }
        ObjectNode filled = body.node().deepCopy();
        if (CheckRequest.CONTEXTS.stream().noneMatch(body::has)) {
            filled.putArray("contexts");
        }
        return new DocumentCheck.Request(CheckRequest.of(new Fields(filled)), caller.scope(Tags.filter(body)));
    }

    /** JSON Lines may come under any content type; they show by a second line that starts an object. */
    private static boolean isOneObject(byte[] bytes, String mediaType) {
        List<String> lines =
                Texts.ofFile(bytes).lines().filter(line -> !line.isBlank()).toList();
        return !mediaType.matches(".*(?:csv|tab-separated-values|ndjson|jsonl|json-?lines)")
                && !lines.isEmpty()
                && lines.get(0).strip().startsWith("{")
                && !(lines.size() > 1 && lines.get(0).strip().endsWith("}"))
                && lines.stream().skip(1).noneMatch(line -> line.startsWith("{"));
    }
}
