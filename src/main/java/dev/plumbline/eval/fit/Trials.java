package dev.plumbline.eval.fit;

import dev.plumbline.models.Entailment;
import dev.plumbline.models.Extractor;
import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Manifest;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Reader;
import dev.plumbline.models.Regression;
import dev.plumbline.models.Reranker;
import dev.plumbline.models.calibration.Calibration;
import dev.plumbline.models.calibration.Decision;
import dev.plumbline.models.calibration.Estimate;
import dev.plumbline.models.calibration.Signals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Runs the product's own code under trial regressions, and records the signals of each decision that has none yet.
 * Such a decision says no. It stands in for the product's calibration and for its models, and a trial stays on one thread.
 */
public final class Trials {
    private static final Estimate UNFITTED = new Estimate(0.5, 0.99);

    /** A decision as it is made when this is the dearest model that is loaded. */
    record Key(Decision decision, ModelRole role) {
        String label() {
            return decision.label() + "." + role.label();
        }
    }

    record Observation(Key key, Signals signals, Object subject) {}

    record Recorded<R>(R result, List<Observation> unfitted) {}

    private record Trial(ModelRole dearest, Map<Key, Regression> regressions, List<Observation> unfitted) {}

    private static final ThreadLocal<Trial> CURRENT = new ThreadLocal<>();
    private final LocalModels models;

    public Trials(LocalModels models) {
        this.models = models;
    }

    /** Models dearer than {@code dearest} seem to be missing. */
    <R> Recorded<R> run(ModelRole dearest, Map<Key, Regression> regressions, Supplier<R> work) {
        Trial trial = new Trial(dearest, regressions, new ArrayList<>());
        CURRENT.set(trial);
        try {
            return new Recorded<>(work.get(), trial.unfitted());
        } finally {
            CURRENT.remove();
        }
    }

    public Calibration calibration() {
        return (decision, signals, subject) -> {
            Key key = new Key(decision, signals.role());
            Regression regression = CURRENT.get().regressions().get(key);
            if (regression != null) {
                return Estimate.of(regression, signals);
            }
            CURRENT.get().unfitted().add(new Observation(key, signals, subject));
            return UNFITTED;
        };
    }

    public LocalModels models() {
        return new LocalModels() {
            @Override
            public Optional<Reranker> reranker() {
                return models.reranker().filter(model -> shows(ModelRole.RERANKER));
            }

            @Override
            public Optional<Extractor> extractor() {
                return models.extractor().filter(model -> shows(ModelRole.EXTRACTOR));
            }

            @Override
            public Optional<Reader> reader() {
                return models.reader().filter(model -> shows(ModelRole.READER));
            }

            @Override
            public Optional<Entailment> entailment() {
                return models.entailment().filter(model -> shows(ModelRole.ENTAILMENT));
            }

            @Override
            public Optional<Manifest> manifest(ModelRole role) {
                return models.manifest(role);
            }

            @Override
            public Optional<String> shortfall() {
                return models.shortfall();
            }

            @Override
            public boolean isSettled() {
                return models.isSettled();
            }

            @Override
            public Map<String, String> loaded() {
                return models.loaded();
            }
        };
    }

    private boolean shows(ModelRole role) {
        return role.compareTo(CURRENT.get().dearest()) <= 0;
    }
}
