package dev.plumbline.doors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plumbline.base.Fields;
import dev.plumbline.check.CheckRequest;
import dev.plumbline.tabular.Tables;
import dev.plumbline.text.Texts;
import java.util.List;
import org.apache.camel.Exchange;
import org.springframework.stereotype.Component;

/** Reads what was posted to be checked: one answer, or a batch. */
@Component("checkDoor")
public class CheckDoor {
    /** A {@link CheckRequest}, or the rows of a batch. */
    public Object read(Exchange exchange) {
        BodyFilter.Body body = BodyFilter.of(exchange);
        return isOneObject(body.bytes(), body.mediaType())
                ? CheckRequest.of(Fields.parse(body.text()))
                : Tables.read(body.bytes(), CheckRequest.COLUMNS);
    }

    /** The same for a body that did not come over HTTP. */
    public static Object parse(String text) {
        byte[] bytes = text.getBytes(UTF_8);
        return isOneObject(bytes, "") ? CheckRequest.of(Fields.parse(text)) : Tables.read(bytes, CheckRequest.COLUMNS);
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
