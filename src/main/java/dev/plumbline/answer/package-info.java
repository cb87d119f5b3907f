/** A question's state, and the steps that the routes take it through. */
@NullMarked
package dev.plumbline.answer;

import org.jspecify.annotations.NullMarked;
