package dev.plumbline.documents.formats.office;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.documents.formats.outline.Formula;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.apache.poi.ooxml.util.DocumentHelper;
import org.apache.poi.openxml4j.opc.PackagePart;
import org.apache.poi.openxml4j.opc.TargetMode;
import org.jsoup.nodes.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;

/** Walks the XML of an Office file by local names. POI's own objects leave out text boxes and much that is nested. */
final class Xml {
    private Xml() {}

    static List<Node> children(Node parent) {
        List<Node> elements = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child.getNodeType() == Node.ELEMENT_NODE) {
                elements.add(child);
            }
        }
        return elements;
    }

    static Optional<Node> path(Node from, String... names) {
        Node found = from;
        for (String name : names) {
            found = found.getFirstChild();
            while (found != null && !name.equals(found.getLocalName())) {
                found = found.getNextSibling();
            }
            if (found == null) {
                return Optional.empty();
            }
        }
        return Optional.of(found);
    }

    /** The "val" of the element at the path, or empty. */
    static String value(Node from, String... names) {
        return path(from, names).map(node -> attribute(node, "val")).orElse("");
    }

    static String attribute(Node element, String name) {
        NamedNodeMap attributes = element.getAttributes();
        for (int i = 0; i < attributes.getLength(); i++) {
            if (name.equals(attributes.item(i).getLocalName())) {
                return attributes.item(i).getNodeValue();
            }
        }
        return "";
    }

    static String text(Node element) {
        StringBuilder text = new StringBuilder();
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            text.append(requireNonNullElse(child.getNodeValue(), ""));
        }
        return text.toString();
    }

    /** The elements of this name at any depth, but none within another. */
    static Stream<Node> within(Node parent, String name) {
        return children(parent).stream()
                .flatMap(child -> child.getLocalName().equals(name) ? Stream.of(child) : within(child, name));
    }

    /** True for a switch such as w:b that is there and not set to off. */
    static boolean isOn(Optional<Node> element) {
        return element.filter(on -> !attribute(on, "val").matches("0|false|off"))
                .isPresent();
    }

    /** The part that a relationship of another leads to, unless it lies outside the file. */
    static Optional<PackagePart> related(PackagePart from, String id) {
        return Optional.ofNullable(from.getRelationship(id))
                .filter(link -> link.getTargetMode() == TargetMode.INTERNAL)
                .map(link -> Failable.get(() -> from.getRelatedPart(link)));
    }

    static Node parse(PackagePart part) {
        return Failable.get(() -> {
            try (InputStream in = part.getInputStream()) {
                return DocumentHelper.readDocument(in).getDocumentElement();
            }
        });
    }

    static String formula(Node math) {
        return Formula.of(asElement(math));
    }

    private static Element asElement(Node node) {
        Element element = new Element(node.getLocalName()).attr("m:val", attribute(node, "val"));
        children(node).forEach(child -> element.appendChild(asElement(child)));
        return node.getLocalName().equals("t") ? element.text(text(node)) : element;
    }
}
