package dev.plumbline.documents.sources;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Who owns a document's path. URL is a page added through the API, and SETTINGS one from the list of URLs. SOURCE is one of plumbline.sources. */
public enum Origin {
    FOLDER,
    UPLOAD,
    URL,
    SETTINGS,
    SOURCE,
    KAFKA;

    @JsonValue
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    public static Origin of(String label) {
        return valueOf(label.toUpperCase(Locale.ROOT));
    }
}
