/** Planning, grading and quoting with the local models. */
@NullMarked
package dev.plumbline.answer.quote;

import org.jspecify.annotations.NullMarked;
