package dev.plumbline.documents.formats.office;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFStyle;
import org.w3c.dom.Node;

/** Finds a property of a run or a paragraph, which it may have from its style, or from the style that this is based on. */
final class WordStyles {
    private static final int LONGEST_CHAIN = 12;

    private final Map<String, Node> styles = new HashMap<>();

    WordStyles(XWPFDocument document) {
        for (XWPFStyle style : document.getStyles() == null
                ? List.<XWPFStyle>of()
                : document.getStyles().getStyles()) {
            styles.put(style.getStyleId(), style.getCTStyle().getDomNode());
        }
    }

    String name(Node paragraph) {
        String id = Xml.value(paragraph, "pPr", "pStyle");
        Node style = styles.get(id);
        return style == null || Xml.value(style, "name").isEmpty() ? id : Xml.value(style, "name");
    }

    Optional<Node> ofRun(Node run, Node paragraph, String name) {
        return Xml.path(run, "rPr", name)
                .or(() -> inherited(Xml.value(run, "rPr", "rStyle"), "rPr", name))
                .or(() -> inherited(Xml.value(paragraph, "pPr", "pStyle"), "rPr", name));
    }

    Optional<Node> ofParagraph(Node paragraph, String... names) {
        String[] path = Stream.concat(Stream.of("pPr"), Stream.of(names)).toArray(String[]::new);
        return Xml.path(paragraph, path).or(() -> inherited(Xml.value(paragraph, "pPr", "pStyle"), path));
    }

    private Optional<Node> inherited(String id, String... path) {
        return Stream.iterate(styles.get(id), Objects::nonNull, style -> styles.get(Xml.value(style, "basedOn")))
                .limit(LONGEST_CHAIN)
                .flatMap(style -> Xml.path(style, path).stream())
                .findFirst();
    }
}
