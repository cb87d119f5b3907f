package dev.plumbline.check.local;

import dev.plumbline.check.Claim;
import dev.plumbline.check.Draft;
import dev.plumbline.check.Support;
import dev.plumbline.check.Verdict;
import dev.plumbline.models.Entailment;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Priority;
import dev.plumbline.models.Similarity;
import dev.plumbline.text.Question;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Component;

/** What the screen and the local judge share. */
@Component
public class LocalParts {
    final LocalModels models;
    final SentenceKinds kinds;

    private final Similarity similarity;
    private final Caveats caveats;

    LocalParts(LocalModels models, Similarity similarity, SentenceKinds kinds, Caveats caveats) {
        this.models = models;
        this.similarity = similarity;
        this.kinds = kinds;
        this.caveats = caveats;
    }

    String name() {
        return "local:"
                + (models.entailment().isPresent() ? models.loaded().get(ModelRole.ENTAILMENT.label()) : "quotes-only");
    }

    Comparison compare(Question question, Draft draft, Priority priority) {
        return new Comparison(question, draft, caveats, similarity, priority);
    }

    /** True when every local model can read the text, that which finds orders and caveats among them. */
    boolean canRead(String text) {
        return similarity.reads(text);
    }

    boolean knowsWordsOf(String text) {
        return similarity.knowsWordsOf(text);
    }

    /** Reads each claim against its premise. One that is too long for the model, or in a language that it does not read, is left out, as all are without the model. */
    Map<Claim, Entailment.Chances> entail(List<Claim> claims, Comparison comparison) {
        Map<Claim, Entailment.Chances> chances = new LinkedHashMap<>();
        models.entailment().ifPresent(model -> {
            List<Claim> readable = claims.stream()
                    .filter(claim -> comparison.pair(claim, comparison.premise(claim)).texts().stream()
                            .allMatch(model::reads))
                    .toList();
            Iterator<Claim> each = readable.iterator();
            model.judge(
                            readable.stream()
                                    .map(claim -> comparison.pair(claim, comparison.premise(claim)))
                                    .toList(),
                            comparison.priority)
                    .forEach(result -> {
                        Claim claim = each.next();
                        result.ifPresent(read -> chances.put(claim, read));
                    });
        });
        return chances;
    }

    static Verdict entailed(Premise premise, double risk) {
        return new Verdict(
                Support.SUPPORTED,
                "the source says this in other words",
                premise.lines(),
                List.of(),
                risk,
                Verdict.By.MODEL);
    }
}
