/** Answers that owners wrote, which are served before any search. */
@NullMarked
package dev.plumbline.desk.verified;

import org.jspecify.annotations.NullMarked;
