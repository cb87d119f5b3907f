package dev.plumbline.knowledge;

import java.util.List;

/**
 * A document once read.
 *
 * @param title the one that the document declares, or empty
 */
record Outline(String title, List<String> tags, List<Block> blocks) {}
