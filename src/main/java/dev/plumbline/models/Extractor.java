package dev.plumbline.models;

import java.util.List;

/** Finds the words of a text that answer a question. */
public interface Extractor {
    /**
     * Reads each text whole. Returns, for each of its pieces, the log-odds of the piece's likeliest answer against there
     * being no answer in the text.
     *
     * @param texts each as its pieces in order, such as a heading and the sentences under it
     */
    List<List<Double>> locate(String question, List<List<String>> texts, Priority priority);
}
