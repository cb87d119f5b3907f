/** Which requests are worked on, in what order, and for how long. */
@NullMarked
package dev.plumbline.endpoints.http.load;

import org.jspecify.annotations.NullMarked;
