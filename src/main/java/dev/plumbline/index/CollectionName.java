package dev.plumbline.index;

/** A collection's name in a vector store: the family is this database's, and the rest is the fingerprint. */
public record CollectionName(String family, String fingerprint) {

    public String value() {
        return family + fingerprint;
    }

    public boolean replaces(String other) {
        return other.startsWith(family) && !other.equals(value());
    }
}
