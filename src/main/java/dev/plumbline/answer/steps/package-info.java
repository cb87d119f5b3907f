/** The steps of the correction loop, one bean each. A bean has the name that its step has in the trace. */
@NullMarked
package dev.plumbline.answer.steps;

import org.jspecify.annotations.NullMarked;
