package dev.plumbline.documents.formats;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.documents.formats.outline.OutlineBuilder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.apache.james.mime4j.codec.DecodeMonitor;
import org.apache.james.mime4j.codec.DecoderUtil;
import org.apache.james.mime4j.dom.Entity;
import org.apache.james.mime4j.dom.Message;
import org.apache.james.mime4j.dom.Multipart;
import org.apache.james.mime4j.dom.SingleBody;
import org.apache.james.mime4j.dom.TextBody;
import org.apache.james.mime4j.message.DefaultMessageBuilder;
import org.apache.james.mime4j.message.DefaultMessageWriter;
import org.apache.james.mime4j.stream.Field;
import org.apache.james.mime4j.stream.MimeConfig;
import org.apache.poi.hsmf.MAPIMessage;
import org.apache.poi.hsmf.datatypes.AttachmentChunks;
import org.apache.poi.hsmf.datatypes.StringChunk;
import org.apache.poi.hsmf.exceptions.ChunkNotFoundException;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Reads email, as EML or as Outlook's MSG, and web pages saved as one MIME file, which is what Confluence exports for Word. */
final class MailReader {
    /** Such as "-----Original Message-----". */
    private static final Pattern EARLIER_MESSAGE = Pattern.compile("(?m)^-{5} ?\\p{L}[\\p{L} ']{5,40}-{5}$");

    private final OutlineBuilder out;
    private final List<Map.Entry<String, byte[]>> attachments = new ArrayList<>();

    private MailReader(OutlineBuilder out) {
        this.out = out;
    }

    /** Returns the attachments, each with its name. */
    static List<Map.Entry<String, byte[]>> mime(byte[] bytes, OutlineBuilder out) throws IOException {
        DefaultMessageBuilder builder = new DefaultMessageBuilder();
        builder.setMimeEntityConfig(MimeConfig.PERMISSIVE);
        Message message = builder.parseMessage(new ByteArrayInputStream(bytes));
        MailReader reader = new MailReader(out);
        out.date(message.getDate());
        if (message.getFrom() != null) {
            out.title(message.getSubject());
            for (String name : List.of("From", "To", "Date")) {
                Field field = message.getHeader().getField(name);
                reader.header(
                        name,
                        field == null ? null : DecoderUtil.decodeEncodedWords(field.getBody(), DecodeMonitor.SILENT));
            }
        }
        reader.part(message);
        return reader.attachments;
    }

    private void part(Entity part) throws IOException {
        String name = part.getFilename() == null
                ? null
                : DecoderUtil.decodeEncodedWords(part.getFilename(), DecodeMonitor.SILENT);
        if (part.getBody() instanceof Multipart multipart) {
            List<Entity> parts = multipart.getBodyParts();
            // Alternatives say the same, and the last is the richest. In a related set the others are the first one's
            // pictures.
            for (Entity each : switch (multipart.getSubType()) {
                case "alternative" ->
                    parts.stream()
                            .filter(one ->
                                    one.isMultipart() || one.getMimeType().matches("text/(?:plain|html)"))
                            .reduce((first, later) -> later)
                            .stream()
                            .toList();
                case "related", "signed" -> parts.stream().limit(1).toList();
                default -> parts;
            }) {
                part(each);
            }
        } else if (part.getBody() instanceof Message attached) {
            attachments.add(Map.entry(requireNonNullElse(name, "message.eml"), DefaultMessageWriter.asBytes(attached)));
        } else if (name == null && part.getBody() instanceof TextBody body) {
            body(part.getMimeType().equals("text/html"), IOUtils.toString(body.getReader()));
        } else if (part.getBody() instanceof SingleBody body) {
            attachments.add(Map.entry(
                    requireNonNullElse(name, "attachment"),
                    body.getInputStream().readAllBytes()));
        }
    }

    static List<Map.Entry<String, byte[]>> outlook(byte[] bytes, OutlineBuilder out)
            throws IOException, ChunkNotFoundException {
        try (MAPIMessage message = new MAPIMessage(new ByteArrayInputStream(bytes))) {
            MailReader reader = new MailReader(out);
            reader.outlook(message);
            out.title(message.getSubject());
            out.date(
                    message.getMessageDate() == null
                            ? null
                            : message.getMessageDate().getTime());
            return reader.attachments;
        }
    }

    private void outlook(MAPIMessage message) throws IOException, ChunkNotFoundException {
        message.setReturnNullOnMissingChunk(true);
        message.guess7BitEncoding();
        header("From", message.getDisplayFrom());
        header("To", message.getDisplayTo());
        header(
                "Date",
                message.getMessageDate() == null
                        ? null
                        : message.getMessageDate().toInstant().toString().substring(0, 10));
        String html = message.getHtmlBody();
        body(html != null, requireNonNullElse(html, requireNonNullElse(message.getTextBody(), "")));
        for (AttachmentChunks attachment : message.getAttachmentFiles()) {
            if (attachment.isEmbeddedMessage()) {
                outlook(attachment.getEmbeddedMessage());
            } else if (attachment.getAttachData() != null) {
                StringChunk name = attachment.getAttachLongFileName() == null
                        ? attachment.getAttachFileName()
                        : attachment.getAttachLongFileName();
                attachments.add(Map.entry(
                        name == null ? "attachment" : name.getValue(),
                        attachment.getAttachData().getValue()));
            }
        }
    }

    private void header(String name, @Nullable String value) {
        if (value != null && !value.isBlank()) {
            out.item(0, "", name + ": " + value, null);
        }
    }

    /** An earlier message that a reply quotes stays marked as a quotation. */
    private void body(boolean isHtml, String text) {
        if (isHtml) {
            Document page = Jsoup.parse(text);
            // Outlook puts the earlier message after a header of its own, and the other clients put it in a quotation.
            page.select("#divRplyFwdMsg").forEach(header -> {
                Element quotation = page.createElement("blockquote").appendChildren(header.nextElementSiblings());
                header.after(quotation);
            });
            page.select("blockquote").attr("type", "cite");
            HtmlPage.read(
                    page.outputSettings(new Document.OutputSettings().prettyPrint(false))
                            .outerHtml(),
                    "",
                    out);
        } else {
            Matcher earlier = EARLIER_MESSAGE.matcher(text);
            PlainTextReader.read(
                    earlier.find()
                            ? text.substring(0, earlier.start())
                                    + text.substring(earlier.start()).replaceAll("(?m)^(?=.)", "> ")
                            : text,
                    out);
        }
    }
}
