package dev.plumbline.check;

import static java.util.stream.Collectors.joining;

import dev.plumbline.models.Entailment;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Priority;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Judges claims without an LLM: a whole repeated sentence is supported, and the entailment model decides the rest. */
@Component
class LocalJudge {
    private final LocalModels models;

    LocalJudge(LocalModels models) {
        this.models = models;
    }

    String name() {
        return models.entailment().isPresent() ? "local:" + models.entailmentName() : "local:quotes-only";
    }

    List<Finding> judge(List<Claim> claims, CheckRequest request, Priority priority) {
        Sources sources = new Sources(request.passages());
        return claims.stream().map(claim -> judge(claim, sources, priority)).toList();
    }

    private Finding judge(Claim claim, Sources sources, Priority priority) {
        if (sources.isEmpty()) {
            return Finding.unsupported("there are no sources to support it", 1);
        }
        Optional<Sources.Line> repeated = sources.repeatedBy(claim.unit());
        if (repeated.isPresent()) {
            return new Finding(
                    Support.SUPPORTED,
                    "the source says this word for word",
                    List.of(repeated.get().evidence()),
                    0.0);
        }
        if (models.entailment().isEmpty()) {
            return Finding.unchecked("it is not a quote, and the entailment model is not loaded");
        }
        List<Sources.Line> lines = sources.covering(claim.statement(), 3);
        if (lines.isEmpty()) {
            return Finding.unsupported("the sources do not mention this", 1);
        }
        String premise = lines.stream()
                .sorted(Comparator.comparingInt(Sources.Line::position))
                .map(line -> line.unit().standalone())
                .collect(joining(" "));
        Optional<Entailment.Odds> odds = models.entailment()
                .get()
                .judge(List.of(new Entailment.Pair(premise, claim.statement())), priority)
                .get(0);
        if (odds.isEmpty()) {
            return Finding.unchecked("it is too long for the entailment model");
        }
        double risk = 1 - odds.get().entailed();
        List<Evidence> evidence = lines.stream().map(Sources.Line::evidence).toList();
        if (risk < 0.5) {
            return new Finding(Support.SUPPORTED, "the source says this in other words", evidence, risk);
        }
        return odds.get().contradicted() > 0.5
                ? new Finding(Support.CONTRADICTED, "the source says otherwise", evidence.subList(0, 1), risk)
                : Finding.unsupported("the sources do not say this", risk);
    }
}
