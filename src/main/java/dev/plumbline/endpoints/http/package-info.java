/** The HTTP endpoint, and the addresses of the web app, which is static files under resources/static. */
@NullMarked
package dev.plumbline.endpoints.http;

import org.jspecify.annotations.NullMarked;
