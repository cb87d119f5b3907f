/** The web app. It is static files under resources/static, which call the HTTP API like any client. */
@NullMarked
package dev.plumbline.web;

import org.jspecify.annotations.NullMarked;
