package dev.plumbline.check.exact;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Evidence;
import dev.plumbline.text.Layout;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Bound;
import dev.plumbline.text.english.Message;
import dev.plumbline.text.english.Quantity;
import dev.plumbline.text.english.Wording;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Holds a claim about a table to the cell that its row and its column name. A list of "label: value" items is a table too. */
final class TableCheck {

    private static final Pattern LABELLED = Pattern.compile("[^:]{1,60}: .{1,160}");

    private record Row(SourceLines.Line line, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }
    }

    /** The rows under one header, from every passage that repeats it. */
    private record Table(List<String> header, List<Row> rows) {}

    private final SourceLines sources;
    private final Wording asked;
    private final List<Table> tables;
    private final Set<SourceLines.Line> rowLines;

    TableCheck(SourceLines sources, Message message) {
        this.sources = sources;
        this.asked = Wording.of(message.text());
        Map<List<Object>, Table> byHeader = new LinkedHashMap<>();
        for (SourceLines.Line line : sources.lines()) {
            Unit header = line.unit().lead();
            if (line.unit().kind() == Unit.Kind.ROW
                    && header != null
                    && line.span().start() == line.unit().span().start()) {
                List<String> names =
                        Layout.cells(header.span().in(line.passage().text()));
                byHeader.computeIfAbsent(
                                List.of(line.passage().source(), line.heading(), names),
                                key -> new Table(names, new ArrayList<>()))
                        .rows()
                        .add(new Row(
                                line,
                                Layout.cells(
                                        line.unit().span().in(line.passage().text()))));
            } else if (line.unit().kind() == Unit.Kind.ITEM
                    && LABELLED.matcher(line.unit().plain()).matches()) {
                byHeader.computeIfAbsent(
                                List.of(line.n(), line.unit().block()),
                                key -> new Table(List.of("", ""), new ArrayList<>()))
                        .rows()
                        .add(new Row(line, List.of(line.unit().plain().split(": ", 2))));
            }
        }
        this.tables = List.copyOf(byHeader.values());
        this.rowLines = tables.stream()
                .flatMap(table -> table.rows().stream())
                .map(Row::line)
                .collect(toSet());
    }

    /** Where several tables have the row, a claim that fits one of them is left to the models. */
    Optional<ClaimVerdict> fault(Claim claim, String answer) {
        Wording said = Wording.of(claim.statement());
        List<Optional<ClaimVerdict>> byTable = tables.stream()
                .flatMap(table -> rowNamed(table, said).stream()
                        .map(row -> claim.unit().kind() == Unit.Kind.ROW
                                ? wrongInRow(table, row, claim.unit(), answer).or(() -> wrongCell(table, row, said))
                                : wrongCell(table, row, said)))
                .toList();
        return byTable.stream().allMatch(Optional::isPresent) && !byTable.isEmpty()
                ? byTable.get(0)
                : countOfRows(said);
    }

    /** The source row that has every cell of an answer's row, each under the same header. */
    Optional<SourceLines.Line> copiedFrom(Claim claim, String answer) {
        Unit header = claim.unit().lead();
        if (claim.unit().kind() != Unit.Kind.ROW || header == null) {
            return Optional.empty();
        }
        List<String> names = Layout.cells(header.span().in(answer));
        List<String> cells = Layout.cells(claim.unit().span().in(answer));
        return tables.stream()
                .filter(table -> names.size() == cells.size() && table.header().containsAll(names))
                .flatMap(table -> table.rows().stream()
                        .filter(row -> IntStream.range(0, cells.size())
                                .allMatch(i -> row.cell(table.header().indexOf(names.get(i)))
                                        .equals(cells.get(i)))))
                .map(Row::line)
                .findFirst();
    }

    /** The one row whose first cell the claim names; or else the question does, by its words or by a figure within its band. */
    private Optional<Row> rowNamed(Table table, Wording said) {
        List<Row> named = rowsNamed(table, said);
        if (named.isEmpty() && !hasKeyWord(table, said)) {
            named = rowsNamed(table, asked);
            if (named.isEmpty()) {
                named = table.rows().stream()
                        .filter(row -> asked.quantities().stream()
                                .anyMatch(figure -> figure.scale() > 0 && Bound.isBandOf(row.cell(0), figure)))
                        .toList();
            }
            // A claim that lists several values, or names a band of its own, is not about the asker's row alone.
            boolean namesOtherBand = asked.quantities().stream().noneMatch(said::has)
                    && table.rows().stream()
                            .flatMap(row -> Wording.of(row.cell(0)).quantities().stream())
                            .anyMatch(said::has);
            long values = said.quantities().stream()
                    .filter(figure -> !asked.has(figure)
                            && table.rows().stream()
                                    .noneMatch(row -> Wording.of(row.cell(0)).has(figure)))
                    .count();
            named = values <= 1 && !namesOtherBand ? named : List.of();
        }
        return named.size() == 1 ? Optional.of(named.get(0)) : Optional.empty();
    }

    /** True when the claim has a word that stands in the first cell of one row alone. */
    private static boolean hasKeyWord(Table table, Wording said) {
        List<Wording> names =
                table.rows().stream().map(row -> Wording.of(row.cell(0))).toList();
        return said.terms().stream()
                .anyMatch(term -> names.stream()
                                .filter(name -> name.terms().contains(term))
                                .count()
                        == 1);
    }

    /** "Senior engineer" names its own row, and not that of "Engineer". A band's figure does not name it, since the next band has it too. */
    private static List<Row> rowsNamed(Table table, Wording text) {
        List<Row> named = table.rows().stream()
                .filter(row -> has(text, row.cell(0)) && Bound.in(row.cell(0)).isEmpty())
                .toList();
        List<String> names = named.stream().map(row -> row.cell(0)).distinct().toList();
        return named.stream()
                .filter(row -> names.stream()
                        .noneMatch(
                                other -> has(Wording.of(other), row.cell(0)) && !has(Wording.of(row.cell(0)), other)))
                .toList();
    }

    private Optional<ClaimVerdict> wrongInRow(Table table, Row row, Unit given, String answer) {
        List<String> names = Layout.cells(requireNonNull(given.lead()).span().in(answer));
        List<String> cells = Layout.cells(given.span().in(answer));
        for (int i = 0; i < Math.min(names.size(), cells.size()); i++) {
            int column = table.header().indexOf(names.get(i));
            String cell = cells.get(i);
            if (column > 0
                    && !cell.isEmpty()
                    && !row.cell(column).isEmpty()
                    && !cell.equalsIgnoreCase(row.cell(column))
                    && !has(Wording.of(row.cell(column)), cell)
                    && table.rows().stream()
                            .anyMatch(other -> other.cells().stream().anyMatch(cell::equalsIgnoreCase))) {
                return Optional.of(wrong(table, row, column, cell));
            }
        }
        return Optional.empty();
    }

    private Optional<ClaimVerdict> wrongCell(Table table, Row row, Wording said) {
        List<Integer> named = columnsNamed(table, said);
        List<Integer> columns = named.isEmpty()
                ? IntStream.range(1, table.header().size()).boxed().toList()
                : named;
        for (int column : columns) {
            List<String> aboveOrBelow = table.rows().stream()
                    .filter(other -> !other.equals(row))
                    .map(other -> other.cell(column))
                    .toList();
            List<String> beside = IntStream.range(1, table.header().size())
                    .filter(other -> !columns.contains(other))
                    .mapToObj(row::cell)
                    .toList();
            List<Wording> own = Stream.concat(Stream.of(0), columns.stream())
                    .map(row::cell)
                    .map(Wording::of)
                    .toList();
            List<Quantity> right = Wording.of(row.cell(column)).quantities();
            Stream<String> figures = Stream.concat(aboveOrBelow.stream(), beside.stream())
                    .flatMap(cell -> Wording.of(cell).quantities().stream())
                    .filter(figure -> own.stream().noneMatch(cell -> cell.has(figure))
                            && right.stream()
                                    .anyMatch(each ->
                                            !said.has(each) && each.measure().equals(figure.measure())))
                    .filter(figure -> !named.isEmpty() || !row.line().wording().has(figure))
                    .map(Quantity::text);
            Stream<String> words = aboveOrBelow.stream()
                    .filter(cell -> !named.isEmpty()
                            && right.isEmpty()
                            && !row.cell(column).isEmpty()
                            && !has(said, row.cell(column))
                            && !has(row.line().wording(), cell));
            Optional<String> taken = Stream.concat(figures, words)
                    .filter(value -> has(said, value) && !isExplained(value, said))
                    .findFirst();
            if (taken.isPresent()) {
                return Optional.of(wrong(table, row, column, taken.get()));
            }
        }
        return Optional.empty();
    }

    /** The value may come from the asker, or from a sentence beside the table. */
    private boolean isExplained(String value, Wording said) {
        return has(asked, value)
                || sources.lines().stream()
                        .anyMatch(line -> !rowLines.contains(line)
                                && has(Wording.of(line.text()), value)
                                && 2 * Premise.shared(line, said) >= said.size());
    }

    /** By the words that only one header has. */
    private static List<Integer> columnsNamed(Table table, Wording text) {
        List<Wording> names = table.header().stream().map(Wording::of).toList();
        return IntStream.range(1, names.size())
                .filter(column -> names.get(column).terms().stream()
                                .anyMatch(term -> text.terms().contains(term)
                                        && names.stream()
                                                        .filter(name ->
                                                                name.terms().contains(term))
                                                        .count()
                                                == 1)
                        || names.get(column).quantities().stream().anyMatch(text::has))
                .boxed()
                .toList();
    }

    private static boolean has(Wording text, String cell) {
        Wording value = Wording.of(cell);
        return value.size() > 0
                && text.terms().containsAll(value.terms())
                && value.quantities().stream().allMatch(text::has);
    }

    private static ClaimVerdict wrong(Table table, Row row, int column, String given) {
        SourceLines.Line line = row.line();
        Unit header = line.unit().kind() == Unit.Kind.ROW ? line.unit().lead() : null;
        return ClaimVerdict.contradicted(
                "the source gives " + row.cell(column).replaceFirst("\\.$", "") + " for \"" + row.cell(0)
                        + (header == null ? "" : "\" under \"" + table.header().get(column)) + "\", not " + given,
                header == null
                        ? List.of(line.evidence())
                        : List.of(
                                new Evidence(
                                        line.n(),
                                        header.span().in(line.passage().text())),
                                line.evidence()));
    }

    /** The passages may hold only a part of a table, so a count of their rows says nothing about the whole. */
    private Optional<ClaimVerdict> countOfRows(Wording said) {
        return said.quantities().stream()
                .filter(count -> count.scale() == 0
                        && !asked.has(count)
                        && tables.stream()
                                .anyMatch(table -> table.rows().size() == count.value()
                                        && !String.join("", table.header()).isEmpty()
                                        && isAbout(table, count, said)))
                .filter(count -> sources.lines().stream()
                        .noneMatch(line -> line.unit().kind() != Unit.Kind.ROW
                                && line.wording().has(count)))
                .findFirst()
                .map(count -> ClaimVerdict.unsupported(
                        "the sources do not give this count: " + count.text()
                                + " is the number of rows in the passages, which may be only a part of the table",
                        1));
    }

    private static boolean isAbout(Table table, Quantity count, Wording said) {
        return table.rows().stream()
                .noneMatch(row -> has(said, row.cell(0)) && row.line().wording().has(count));
    }
}
