package dev.plumbline.check.exact;

import dev.plumbline.check.CheckRequest;
import dev.plumbline.check.Claim;
import dev.plumbline.check.ClaimVerdict;
import dev.plumbline.check.Support;
import dev.plumbline.text.Unit;
import dev.plumbline.text.english.Cues;
import dev.plumbline.text.english.Message;
import dev.plumbline.text.english.Wording;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Runs the checks that need no model over one answer: code and addresses, table cells, the order of steps, and figures. */
public final class ExactChecks {
    private final String answer;
    private final SourceLines sources;
    private final Message message;
    private final CodeCheck code;
    private final TableCheck tables;
    private final FigureCheck figures;
    private final Map<Unit, ClaimVerdict> outOfOrder;

    public ExactChecks(CheckRequest request) {
        this.answer = request.answer();
        this.sources = new SourceLines(request.passages());
        this.message = Message.of(request.question());
        this.code = new CodeCheck(sources, message);
        this.tables = new TableCheck(sources, message);
        this.figures = new FigureCheck(sources, message, answer);
        this.outOfOrder = StepOrder.faults(answer, sources);
    }

    public SourceLines sources() {
        return sources;
    }

    public Message message() {
        return message;
    }

    public WordOverlap words(Claim claim) {
        return WordOverlap.of(
                claim.isReply() ? message.text() : claim.statement(), sources, Wording.of(message.text()));
    }

    public Optional<DroppedCondition> dropped(Claim claim, WordOverlap words) {
        return claim.isReply() || claim.isCode()
                ? Optional.empty()
                : DroppedCondition.of(claim.statement(), words, sources, answer);
    }

    /** Ask in the order of the answer, since a claim may build on a figure that an earlier one worked out. */
    public Findings of(Claim claim) {
        if (sources.lines().isEmpty()) {
            return Findings.of(ClaimVerdict.unsupported("there are no sources to support it", 1));
        }
        if (claim.isReply()) {
            return new Findings(null, List.of());
        }
        WordOverlap words = words(claim);
        Optional<ClaimVerdict> fault = code.fault(claim, answer)
                .or(() -> Optional.ofNullable(outOfOrder.get(claim.unit())))
                .or(() -> assertingHeader(claim, words));
        if (claim.isCode()) {
            return new Findings(
                    fault.or(() -> code.reordered(claim, answer))
                            .or(() -> code.copiedFrom(claim, answer)
                                    .filter(lines -> fitsLeadIn(claim, lines))
                                    .map(ExactChecks::copied))
                            .orElse(null),
                    List.of());
        }
        Findings counted = figures.of(claim, words);
        return fault.or(() -> sources.repeatedBy(claim)
                        .or(() -> sources.headedBy(claim, answer))
                        .or(() -> tables.copiedFrom(claim, answer))
                        .map(line -> copied(List.of(line))))
                .or(() -> counted.workings().stream().anyMatch(working -> working.contains("="))
                        ? Optional.empty()
                        : tables.fault(claim, answer))
                .or(counted::fault)
                .or(() -> Optional.ofNullable(words.clash())
                        .filter(clash -> clash.plain()
                                && counted.workings().isEmpty()
                                && !words.asked().has(clash.claimed()))
                        .map(clash -> ClaimVerdict.contradicted(
                                clash.describe(), List.of(clash.line().evidence()))))
                .map(Findings::of)
                .orElse(counted);
    }

    /** The models take a column's name for a label, and do not check it. So it may promise or forbid only in the sources' own words. */
    private static Optional<ClaimVerdict> assertingHeader(Claim claim, WordOverlap words) {
        return Optional.ofNullable(claim.unit().lead())
                .filter(lead -> lead.kind() == Unit.Kind.HEADER)
                .flatMap(header -> Cues.ASSERTING_WORD
                        .matcher(header.plain())
                        .results()
                        .map(word -> word.group().toLowerCase(Locale.ROOT))
                        .filter(words.newWords()::contains)
                        .findFirst())
                .map(word -> ClaimVerdict.unsupported(
                        "the table's header says \"" + word + "\", and the sources do not", 1));
    }

    /** False when the words before a copied command are those that the source puts before another command. */
    private boolean fitsLeadIn(Claim claim, List<SourceLines.Line> copied) {
        Unit lead = claim.unit().lead();
        if (lead == null) {
            return true;
        }
        Wording purpose = Wording.of(lead.plain());
        long own = copied.stream()
                .mapToLong(line -> Premise.shared(line, purpose))
                .max()
                .orElse(0);
        return sources.lines().stream()
                .filter(line -> line.unit().kind() == Unit.Kind.CODE)
                .allMatch(line -> Premise.shared(line, purpose) <= own + 1);
    }

    private static ClaimVerdict copied(List<SourceLines.Line> lines) {
        return new ClaimVerdict(
                Support.SUPPORTED,
                "the source says this word for word",
                lines.stream().map(SourceLines.Line::evidence).toList(),
                0.0);
    }
}
