/** The steps from a draft to the text that is delivered. */
@NullMarked
package dev.plumbline.answer.gate;

import org.jspecify.annotations.NullMarked;
