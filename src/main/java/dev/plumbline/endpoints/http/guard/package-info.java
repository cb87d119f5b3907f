/** Who may come in by HTTP: keys, sign-on, sessions and roles. */
@NullMarked
package dev.plumbline.endpoints.http.guard;

import org.jspecify.annotations.NullMarked;
