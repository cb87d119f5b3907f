/** What every feature shares: the one exception that users see, JSON, hashes and proxies. */
@NullMarked
package dev.plumbline.base;

import org.jspecify.annotations.NullMarked;
