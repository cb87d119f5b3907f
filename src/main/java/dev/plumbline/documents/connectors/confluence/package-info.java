/** The source that reads Confluence. */
@NullMarked
package dev.plumbline.documents.connectors.confluence;

import org.jspecify.annotations.NullMarked;
