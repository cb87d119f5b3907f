package dev.plumbline.documents.formats.office;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.documents.formats.outline.Inline;
import dev.plumbline.documents.formats.outline.Inline.Look;
import dev.plumbline.documents.formats.outline.OutlineBuilder;
import dev.plumbline.documents.formats.outline.Symbols;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/** Passes on the XML of a workbook with each string's runs, which POI would glue together, joined into the one text that a person sees. */
class RichText extends XMLFilterImpl {
    private final Inline text;
    private boolean isInString;
    private boolean isInText;
    private boolean isPhonetic;
    private Look look = Look.PLAIN;
    private String font = "";

    RichText(OutlineBuilder out) {
        this.text = new Inline(out);
    }

    @Override
    public void startElement(String uri, String name, String qualifiedName, Attributes attributes) throws SAXException {
        if (!isInString) {
            isInString = name.equals("si") || name.equals("is");
            super.startElement(uri, name, qualifiedName, attributes);
        }
        String value = requireNonNullElse(attributes.getValue("val"), "");
        isInText = isInString && name.equals("t") && !isPhonetic;
        isPhonetic |= name.equals("rPh");
        if (name.equals("strike") && !value.matches("0|false")) {
            look = Look.STRUCK;
        } else if (name.equals("rFont")) {
            font = value;
        } else if (name.equals("vertAlign") && value.equals("superscript")) {
            look = look.with(Look.RAISED);
        }
    }

    @Override
    public void characters(char[] letters, int start, int length) throws SAXException {
        if (isInText) {
            text.add(Symbols.shown(new String(letters, start, length), font), look, "");
        } else if (!isInString) {
            super.characters(letters, start, length);
        }
    }

    @Override
    public void endElement(String uri, String name, String qualifiedName) throws SAXException {
        isInText = false;
        isPhonetic &= !name.equals("rPh");
        if (name.equals("r") || !isInString) {
            look = Look.PLAIN;
            font = "";
        }
        if (name.equals("si") || name.equals("is")) {
            isInString = false;
            char[] whole = text.take().toCharArray();
            super.startElement(uri, "t", "t", new AttributesImpl());
            super.characters(whole, 0, whole.length);
            super.endElement(uri, "t", "t");
        }
        if (!isInString) {
            super.endElement(uri, name, qualifiedName);
        }
    }
}
