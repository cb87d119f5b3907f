/** Keeps documents in step with the sources, by the routes in routes/sources. Git, S3 and sites are read here. */
@NullMarked
package dev.plumbline.documents.connectors;

import org.jspecify.annotations.NullMarked;
