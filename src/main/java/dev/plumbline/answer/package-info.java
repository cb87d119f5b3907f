/** A question's state on its way through the routes, and the interfaces of the replaceable steps. */
@NullMarked
package dev.plumbline.answer;

import org.jspecify.annotations.NullMarked;
