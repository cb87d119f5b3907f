/** Finding a model by its name or folder, downloading it, and the cache. */
@NullMarked
package dev.plumbline.models.hub;

import org.jspecify.annotations.NullMarked;
