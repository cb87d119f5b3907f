package dev.plumbline.models.calibration;

import dev.plumbline.models.LocalModels;
import dev.plumbline.models.Manifest;
import dev.plumbline.models.ModelRole;
import dev.plumbline.models.Profile;
import dev.plumbline.models.Regression;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Fallback;
import org.springframework.stereotype.Component;

/** Takes each regression from the manifest of the model in use, or where that has none, from the default model's. */
@Fallback
@Component
class ManifestCalibration implements Calibration {
    private final Set<ModelRole> warned = ConcurrentHashMap.newKeySet();
    private final LocalModels models;

    ManifestCalibration(LocalModels models) {
        this.models = models;
    }

    @Override
    public Estimate estimate(Decision decision, Signals signals, Object subject) {
        ModelRole role = signals.role();
        Regression regression = models.manifest(role)
                .flatMap(manifest -> fitting(manifest, decision, signals))
                .orElseGet(() -> {
                    Manifest usual = Profile.LIGHT.manifest(role);
                    if (warned.add(role)) {
                        LoggerFactory.getLogger(ManifestCalibration.class)
                                .warn(
                                        "The {} has no calibration of its own for this release, so that of {} is used. \"plumbline fit\" makes one.",
                                        role.label(),
                                        usual.name());
                    }
                    return fitting(usual, decision, signals)
                            .orElseThrow(() -> new IllegalStateException(usual.name() + " was not fitted for "
                                    + decision + " on " + signals.values().keySet()));
                });
        return Estimate.of(regression, signals);
    }

    private static Optional<Regression> fitting(Manifest manifest, Decision decision, Signals signals) {
        return Optional.ofNullable(manifest.calibration().get(decision.label()))
                .filter(regression ->
                        regression.weights().keySet().equals(signals.values().keySet()));
    }
}
