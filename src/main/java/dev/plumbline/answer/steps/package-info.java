/** The beans that the routes call to answer, search and check. A step's bean has the name that it has in the trace. */
@NullMarked
package dev.plumbline.answer.steps;

import org.jspecify.annotations.NullMarked;
