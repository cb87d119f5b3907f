/** What owners have taken out of the answers. */
@NullMarked
package dev.plumbline.index.outdated;

import org.jspecify.annotations.NullMarked;
