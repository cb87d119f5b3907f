package dev.plumbline.models;

/** What all the models have in common. */
public interface Model {
    /** False for text in a language that the model was not trained on. Its output for such text means nothing. */
    default boolean reads(String text) {
        return true;
    }
}
