/** An embedder or a reranker behind an HTTP API. */
@NullMarked
package dev.plumbline.models.remote;

import org.jspecify.annotations.NullMarked;
