package dev.plumbline.models;

/** Which local models the chosen parts use. No other is downloaded. */
public record ModelNeeds(boolean reader) {

    public boolean includes(ModelRole role) {
        return reader || role != ModelRole.READER;
    }
}
