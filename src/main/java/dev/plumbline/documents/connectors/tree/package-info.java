/** A drive's files and folders, as its change feed describes them. */
@NullMarked
package dev.plumbline.documents.connectors.tree;

import org.jspecify.annotations.NullMarked;
