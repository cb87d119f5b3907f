/** Keeps documents in step with Git, S3, web sites and Confluence. Their routes are in routes/sources. */
@NullMarked
package dev.plumbline.documents.connectors;

import org.jspecify.annotations.NullMarked;
