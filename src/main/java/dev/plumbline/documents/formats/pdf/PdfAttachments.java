package dev.plumbline.documents.formats.pdf;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.documents.formats.outline.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentNameDictionary;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDNameTreeNode;
import org.apache.pdfbox.pdmodel.common.filespecification.PDComplexFileSpecification;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationFileAttachment;
import org.jspecify.annotations.Nullable;

/** The files inside a PDF: those of a portfolio, and those attached to the document or to a page. */
public final class PdfAttachments {
    private static final int DEEPEST = 10;

    /** Reads a packed stream, within the limit on what one file may expand to. */
    public interface Unpacking {
        byte[] take(InputStream in) throws IOException, Unreadable;
    }

    private PdfAttachments() {}

    static List<Map.Entry<String, byte[]>> of(PDDocument document, Unpacking unpacking) throws IOException, Unreadable {
        Set<PDComplexFileSpecification> files = new LinkedHashSet<>();
        collect(new PDDocumentNameDictionary(document.getDocumentCatalog()).getEmbeddedFiles(), 0, files);
        for (PDPage page : document.getPages()) {
            for (PDAnnotation note : page.getAnnotations()) {
                if (note instanceof PDAnnotationFileAttachment clip
                        && clip.getFile() instanceof PDComplexFileSpecification file) {
                    files.add(file);
                }
            }
        }
        List<Map.Entry<String, byte[]>> members = new ArrayList<>();
        for (PDComplexFileSpecification file : files) {
            if (file.getEmbeddedFile() != null) {
                try (InputStream in = file.getEmbeddedFile().createInputStream()) {
                    members.add(Map.entry(requireNonNullElse(file.getFilename(), "attachment"), unpacking.take(in)));
                }
            }
        }
        return members;
    }

    private static void collect(
            @Nullable PDNameTreeNode<PDComplexFileSpecification> node, int depth, Set<PDComplexFileSpecification> files)
            throws IOException {
        if (node != null && depth < DEEPEST) {
            Optional.ofNullable(node.getNames()).ifPresent(names -> files.addAll(names.values()));
            for (PDNameTreeNode<PDComplexFileSpecification> kid :
                    requireNonNullElse(node.getKids(), List.<PDNameTreeNode<PDComplexFileSpecification>>of())) {
                collect(kid, depth + 1, files);
            }
        }
    }
}
