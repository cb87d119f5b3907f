/** The HTTP door, and the addresses of the web app, which is static files under resources/static. */
@NullMarked
package dev.plumbline.doors.http;

import org.jspecify.annotations.NullMarked;
