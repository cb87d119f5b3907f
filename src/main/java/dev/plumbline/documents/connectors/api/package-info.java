/** Calls to Microsoft's and Google's APIs, with their tokens. */
@NullMarked
package dev.plumbline.documents.connectors.api;

import org.jspecify.annotations.NullMarked;
