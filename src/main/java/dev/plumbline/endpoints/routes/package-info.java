/** The endpoint for the Camel routes that users write. */
@NullMarked
package dev.plumbline.endpoints.routes;

import org.jspecify.annotations.NullMarked;
