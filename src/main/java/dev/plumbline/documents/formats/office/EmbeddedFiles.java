package dev.plumbline.documents.formats.office;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.io.IOException;
import java.io.InputStream;
import org.apache.tika.extractor.EmbeddedDocumentExtractor;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.TikaCoreProperties;
import org.apache.tika.parser.ParseContext;
import org.xml.sax.ContentHandler;

/** Keeps Tika from reading the pictures and files inside a document, and remarks on them instead. */
public final class EmbeddedFiles implements EmbeddedDocumentExtractor {
    /** A smaller picture is a logo or an icon. */
    private static final int LARGE_PICTURE_BYTES = 20_000;

    private final OutlineBuilder out;

    private EmbeddedFiles(OutlineBuilder out) {
        this.out = out;
    }

    public static ParseContext asRemarks(OutlineBuilder out) {
        ParseContext context = new ParseContext();
        context.set(EmbeddedDocumentExtractor.class, new EmbeddedFiles(out));
        return context;
    }

    @Override
    public boolean shouldParseEmbedded(Metadata about) {
        // The workbook behind a chart is among the attachments of a modern file, whose reader remarks on the others.
        return !String.valueOf(about.get(TikaCoreProperties.EMBEDDED_RESOURCE_TYPE))
                        .matches("THUMBNAIL|MACRO|ALTERNATE_FORMAT_CHUNK")
                && !(about.get(TikaCoreProperties.EMBEDDED_RELATIONSHIP_ID) != null
                        && String.valueOf(about.get(Metadata.CONTENT_TYPE)).contains("spreadsheetml"));
    }

    @Override
    public void parseEmbedded(InputStream in, ContentHandler handler, Metadata about, boolean outputsHtml)
            throws IOException {
        if (!String.valueOf(about.get(Metadata.CONTENT_TYPE)).startsWith("image/")) {
            out.remark(OutlineBuilder.EMBEDDED);
        } else if (in.readNBytes(LARGE_PICTURE_BYTES).length == LARGE_PICTURE_BYTES) {
            out.remark(OutlineBuilder.PICTURES);
        }
    }
}
