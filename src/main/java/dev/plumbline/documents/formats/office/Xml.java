package dev.plumbline.documents.formats.office;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
}
