package dev.plumbline.doors.http;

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
        return isOneObject(body)
                ? CheckRequest.of(Fields.parse(body.text()))
                : Tables.read(body.bytes(), CheckRequest.COLUMNS);
    }

    /** JSON Lines may come under any content type; they show by a second line that starts an object. */
    private static boolean isOneObject(BodyFilter.Body body) {
        List<String> lines = Texts.ofFile(body.bytes())
                .lines()
                .filter(line -> !line.isBlank())
                .toList();
        return !body.mediaType().matches(".*(?:csv|tab-separated-values|ndjson|jsonl|json-?lines)")
                && !lines.isEmpty()
                && lines.get(0).strip().startsWith("{")
                && !(lines.size() > 1 && lines.get(0).strip().endsWith("}"))
                && lines.stream().skip(1).noneMatch(line -> line.startsWith("{"));
    }
}
