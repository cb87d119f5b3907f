package dev.plumbline.documents.formats.office;

import static java.util.Objects.requireNonNullElse;

import dev.plumbline.text.Markup;
import java.text.SimpleDateFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.poi.ss.format.CellFormat;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.jspecify.annotations.Nullable;

/** Shows each number as Excel does. POI has two formatters, and the usual one gets sections and scaling wrong. */
final class NumberFormats extends DataFormatter {
    private static final Pattern BETWEEN_SECTIONS = Pattern.compile(";(?=(?:[^\"]*\"[^\"]*\")*[^\"]*$)");
    private static final Pattern WORDS_OR_SCALING = Pattern.compile("\"|\\\\\\p{L}|[0#],(?![0#?])");

    private static final Pattern CURRENCY = Pattern.compile("\\[\\$([^-\\]]*)[^]]*]");
    private static final Pattern CONDITION = Pattern.compile("\\[[<>=]");
    private static final Pattern LITERAL_OR_LAYOUT = Pattern.compile("\"([^\"]*)\"|\\\\(.)|[_*].|\\[[^]]*]|[?@]");

    private final boolean countsFrom1904;

    NumberFormats(boolean countsFrom1904) {
        super(Locale.US);
        this.countsFrom1904 = countsFrom1904;
        // The formats that depend on the reader's country.
        addFormat("m/d/yy", new SimpleDateFormat("yyyy-MM-dd", Locale.US));
        addFormat("m/d/yy h:mm", new SimpleDateFormat("yyyy-MM-dd HH:mm", Locale.US));
        setUseCachedValuesForFormulaCells(true);
    }

    @Override
    public String formatRawCellContents(double value, int index, @Nullable String format) {
        if (format == null || format.equals("General") || DateUtil.isADateFormat(index, format)) {
            return formatRawCellContents(value, index, requireNonNullElse(format, "General"), countsFrom1904);
        }
        String plain = CURRENCY.matcher(format).replaceAll("\"$1\"");
        List<String> sections = List.of(BETWEEN_SECTIONS.split(plain, -1));
        if (sections.size() == 1 && !WORDS_OR_SCALING.matcher(plain).find()) {
            return formatRawCellContents(value, index, plain, countsFrom1904);
        }
        if (CONDITION.matcher(plain).find()) {
            return apply(plain, value);
        }
        int own = value < 0 && sections.size() > 1 ? 1 : value == 0 && sections.size() > 2 ? 2 : 0;
        String shown = show(sections.get(own), own == 1 ? -value : value);
        // A red figure with no sign is negative by its colour alone.
        return own == 1
                        && shown.matches("[\\p{Sc}\\s]*\\d[^-−)]*")
                        && sections.get(1).contains("[")
                ? "-" + shown
                : shown;
    }

    private String show(String section, double value) {
        if (LITERAL_OR_LAYOUT.matcher(section).replaceAll("").matches(".*[0#].*")) {
            return apply(section, value);
        }
        return Markup.oneLine(LITERAL_OR_LAYOUT
                .matcher(section.replace("General", formatRawCellContents(value, 0, "General", countsFrom1904)))
                .replaceAll("$1$2"));
    }

    private static String apply(String format, double value) {
        return CellFormat.getInstance(Locale.US, format).apply(value).text.strip();
    }
}
