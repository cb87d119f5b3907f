/** The steps between a draft and its delivery: check, repair, and cut what is not supported. */
@NullMarked
package dev.plumbline.answer.gate;

import org.jspecify.annotations.NullMarked;
