package dev.plumbline.eval.report;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.plumbline.eval.Report;
import dev.plumbline.eval.ScoredRow;
import dev.plumbline.text.Markup;
import java.io.StringWriter;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A run as JUnit XML. The gate's conditions pass or fail; a row shows its scores, and is an error only if it has none. */
final class JUnitXml {
    private final StringWriter text = new StringWriter();
    private final XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);

    private JUnitXml() throws XMLStreamException {}

    static String of(Report report, QualityGate.Result gate) {
        try {
            return new JUnitXml().write(report, gate);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    private String write(Report report, QualityGate.Result gate) throws XMLStreamException {
        xml.writeStartDocument("UTF-8", "1.0");
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", legal("plumbline eval " + report.dataSet()));
        xml.writeAttribute("tests", String.valueOf(gate.conditions().size() + report.total()));
        xml.writeAttribute(
                "failures",
                String.valueOf(gate.conditions().stream()
                        .filter(each -> !each.passed())
                        .count()));
        xml.writeAttribute("errors", String.valueOf(report.errors()));
        for (QualityGate.Condition condition : gate.conditions()) {
            testCase("gate", condition.name(), condition.passed() ? "system-out" : "failure", condition.detail());
        }
        for (ScoredRow row : report.rows()) {
            testCase(
                    "rows",
                    row.id() + " " + requireNonNullElse(row.question(), ""),
                    row.error() == null ? "system-out" : "error",
                    row.error() != null
                            ? row.error()
                            : row.scores().entrySet().stream()
                                    .map(each -> each.getKey() + " "
                                            + each.getValue().value() + ": "
                                            + each.getValue().reason())
                                    .collect(joining("\n")));
        }
        xml.writeEndDocument();
        xml.close();
        return text.toString();
    }

    private void testCase(String group, String name, String element, String detail) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", group);
        xml.writeAttribute("name", legal(Markup.oneLine(name)));
        xml.writeStartElement(element);
        if (!element.equals("system-out")) {
            xml.writeAttribute("message", legal(detail));
        }
        xml.writeCharacters(legal(detail));
        xml.writeEndElement();
        xml.writeEndElement();
    }

    /** XML has no way to write most control characters. */
    private static String legal(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\\n\\t]]", "?");
    }
}
