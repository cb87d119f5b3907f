/** One sync of one source, and what a connector gives it. */
@NullMarked
package dev.plumbline.documents.connectors.run;

import org.jspecify.annotations.NullMarked;
