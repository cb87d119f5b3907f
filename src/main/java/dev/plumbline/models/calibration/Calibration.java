package dev.plumbline.models.calibration;

/** Weighs the signals for a decision. */
@FunctionalInterface
public interface Calibration {
    /** The subject is the passage, quote or claim that is being decided on. Only a fit looks at it, to label the signals. */
    Estimate estimate(Decision decision, Signals signals, Object subject);
}
